package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Cause is a kind of fault that only a build shows.
type Cause uint8

// The causes.
const (
	// Failed is any failure that has no name of its own.
	Failed Cause = iota + 1
	// NoTarget is a patch for an object that is not there.
	NoTarget
	// BadOperation is a fault in a JSON patch.
	BadOperation
	// NoMergeKey is an item of a patch that does not say which item it changes.
	NoMergeKey
	// Idle is an entry that selects nothing, and so does nothing.
	Idle
	// Twice is an object that two resources define.
	Twice
	// NoKustomization is a folder that is named as a resource, and has none.
	NoKustomization
)

// Slip is what may be wrong with a step. It is a guess until a build has tried one of its repairs.
type Slip struct {
	Cause Cause
	Place
	Message string
	// Repairs are alternatives, the likeliest first.
	Repairs []Repair
	// Other is a second place that bears on it, where it has a file.
	Other Place
	// IsCertain is true where it is a fault whatever the build lacks.
	IsCertain bool
}

// Repair is some edits of a slip's file.
type Repair struct {
	Title string
	Edits []model.Edit
}

func (s *Slip) offer(d *Document, title string, change tree.Change) {
	if edits := d.InFile(change.Edits); edits != nil {
		s.Repairs = append(s.Repairs, Repair{title, edits})
	}
}

// mostOffers is how many near names are worth a build each.
const mostOffers = 3

// offerNear offers the names that a scalar may have been meant to be.
func (s *Slip) offerNear(d *Document, n *tree.Node, names []string) {
	if !n.Is(tree.Scalar) {
		return
	}
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool {
		return name == n.Text() || name == ""
	})
	near := nearest(n.Text(), names)
	if near == nil && len(names) == 1 {
		near = names
	}
	for _, name := range near[:min(len(near), mostOffers)] {
		s.offer(d, "write "+show(name), d.SetString(n, name))
	}
}

// nearest is spell.Near, but takes one slip in a short name too.
func nearest(word string, names []string) []string {
	near := spell.Near(word, names)
	for _, name := range names {
		if !slices.Contains(near, name) && spell.Distance(word, name, 1) <= 1 {
			near = append(near, name)
		}
	}
	return near
}

func show(text string) string {
	const mostShown = 80
	if runes := []rune(text); len(runes) > mostShown {
		text = string(runes[:mostShown]) + "…"
	}
	return "`" + text + "`"
}

// mostReasonBytes is enough for the library's own words. What follows those is often a whole object.
const mostReasonBytes = 240

// wrappers matches what the library puts before a reason, with the sandbox's paths.
var wrappers = lazily(`^.*(accumulating (resources|components)( from '[^']*')?|` +
	`merging resources from '[^']*'|recursed \w+ of path '[^']*'|` +
	`trouble configuring builtin \w+ with config: .*?` + "`" + `|accumulateDirectory|plugin \S+ fails configuration): `)

// dataOpenings are the words after which the library quotes data. The first stands for a line end.
var dataOpenings = []string{
	"\x00", " literal source", " invalid utf8", " from [pat", ": [pat", " [patch:", "map[string]", " for value ",
}

// taggedValue matches how the YAML parser quotes a value that is not of its tag. A replacement makes such a one
// where it writes a word over a number.
var taggedValue = lazily("(!!\\w+) `.*`")

// Reason shortens a failure to its cause, without the text of any patch or object: that may hold a secret.
func Reason(failure string) string {
	reason := strings.ReplaceAll(failure, "\n", "\x00")
	// A resource that fails as a file is then tried as a folder.
	reason, _, _ = strings.Cut(reason, "': must build at directory")
	reason = wrappers().ReplaceAllString(reason, "")
	reason = taggedValue().ReplaceAllString(reason, "$1")
	for _, opening := range dataOpenings {
		reason, _, _ = strings.Cut(reason, opening)
	}
	if len(reason) > mostReasonBytes {
		reason = strings.ToValidUTF8(reason[:mostReasonBytes], "") + "…"
	}
	return strings.Trim(reason, `": `)
}

// SlipsOf guesses why a step fails, given the objects before it. There is at least one, and the likeliest comes first.
func (p *Plan) SlipsOf(step Step, before []*Object, failure error) []Slip {
	patch := p.PatchOf(step)
	kustomization, entry := p.Entry(step)
	reason := failure.Error()
	vague := Slip{Cause: Failed, Place: p.PlaceOf(step), Message: "kustomize fails here: " + Reason(reason)}
	var slips []Slip
	switch _, id, isTwice := strings.Cut(reason, "already registered id: "); {
	case patch != nil:
		return patch.slips(before, reason, vague)
	case entry == nil:
	case strings.Contains(reason, "expected kind"):
		vague.Message, vague.IsCertain = misplaced(entry, step), true
	case isTwice && p.Named[step] != "":
		slips = p.twiceSlips(step, before, id)
	case p.texts[p.Named[step]] != "":
		vague.Place = p.PlaceIn(p.Named[step])
	case step.Field == "replicas":
		name := cmp.Or(entry.Get("name"), entry)
		slip := Slip{Cause: Failed, Place: kustomization.At(name), Message: "no workload is named " + show(name.Text())}
		slip.offerNear(kustomization, name, namesOf(before, "Deployment", "StatefulSet", "ReplicaSet"))
		slips = []Slip{slip}
	case strings.HasSuffix(step.Field, "Generator"):
		slips = generatorSlips(kustomization, entry, before, reason)
	case step.Field == "replacements":
		slips = replacementSlips(p.replacementsAt(step), before)
	}
	return append(slips, vague)
}

func misplaced(entry *tree.Node, step Step) string {
	if step.Field == "components" {
		return show(entry.Text()) + " is no component, and belongs under `resources`"
	}
	return show(entry.Text()) + " is a component, and belongs under `components`"
}

// twiceSlips names the object that a resource defines a second time. The id is as in "Service.v1.[noGrp]/web.shop".
func (p *Plan) twiceSlips(step Step, before []*Object, id string) []Slip {
	_, entry := p.Entry(step)
	id = id[:strings.IndexAny(id+"'", `"'`)]
	kind, _, _ := strings.Cut(id, ".")
	_, name, _ := strings.Cut(id, "/")
	name = name[:max(0, strings.LastIndexByte(name, '.'))]
	slip := Slip{Cause: Twice, Place: p.PlaceOf(step)}
	slip.Message = show(entry.Text()) + " defines the " + kind + " " + show(name) + " a second time"
	for _, o := range before {
		if source := o.Source(); source != nil && o.Kind == kind && o.Name == name {
			slip.Other = source.At(source.Root.Get("metadata", "name"))
			return []Slip{slip}
		}
	}
	// A file that holds it twice has its own finding.
	if p.texts[p.Named[step]] != "" {
		slip.Cause, slip.Place = Failed, p.PlaceIn(p.Named[step])
	}
	return []Slip{slip}
}

func namesOf(objects []*Object, kinds ...string) []string {
	var names []string
	for _, o := range objects {
		if kinds == nil || slices.Contains(kinds, o.Kind) {
			// A generated object has the name as it was written until the build's very end.
			if o.written() != nil {
				names = append(names, o.Name)
			}
			names = append(names, o.writtenName())
		}
	}
	return names
}

func generatorSlips(d *Document, entry *tree.Node, before []*Object, reason string) []Slip {
	kind := "ConfigMap"
	if entry.Label() == "secretGenerator" {
		kind = "Secret"
	}
	name, behavior := entry.Get("name"), entry.Get("behavior")
	slip := Slip{Cause: Failed, Place: d.At(name)}
	switch {
	case strings.Contains(reason, "cannot merge or replace") && name != nil:
		slip.Message = fmt.Sprintf("there is no %s %s to %s", kind, show(name.Text()), behavior.Text())
		for _, o := range before {
			isElsewhere := o.Kind == kind && slices.Contains(o.names(), name.Text()) && o.Namespace != ""
			if isElsewhere && entry.Get("namespace") == nil {
				added := tree.Pair("namespace", tree.Spell(o.Namespace))
				slip.offer(d, "add its namespace, "+show(o.Namespace), d.InsertAfter(name, added))
			}
		}
		slip.offerNear(d, name, namesOf(before, kind))
		slip.offer(d, "create it instead", d.SetString(behavior, "create"))
	case strings.Contains(reason, "must be merge or replace") && name != nil:
		slip.Message = fmt.Sprintf("the %s %s exists already", kind, show(name.Text()))
		if behavior == nil {
			slip.offer(d, "merge into it", d.InsertAfter(name, tree.Pair("behavior", "merge")))
		} else {
			slip.Place = d.At(behavior)
			slip.offerNear(d, behavior, []string{"merge", "replace"})
		}
	case name == nil && entry.Is(tree.Map):
		slip.Place, slip.Message, slip.IsCertain = d.At(entry), "this generator has no `name`", true
		for _, wanted := range wantedNames(before, kind) {
			slip.offer(d, "name it "+show(wanted), addName(d, entry, wanted))
		}
	case kind == "Secret":
		// The library's words would quote the secret.
		slip.Message = "the sources of this Secret cannot be read: each literal is `key=value`, and no key comes twice"
		slip.IsCertain = true
	default:
		return nil
	}
	return []Slip{slip}
}

func (p *Patch) slips(before []*Object, reason string, vague Slip) []Slip {
	var slips, shifts []Slip
	switch {
	case strings.Contains(reason, "must specify one of patch and path"):
		vague.Message, vague.IsCertain = "this entry has neither a `patch` nor a `path`", true
	case strings.Contains(reason, "must specify a target"):
		vague.Message, vague.IsCertain = "a JSON patch needs a `target`", true
	}
	isUnreadable := strings.Contains(reason, "unable to parse")
	for _, d := range p.Documents() {
		targets := slices.DeleteFunc(slices.Clone(before), func(o *Object) bool {
			return !slices.Contains(o.documentsIn(p), d)
		})
		switch {
		case d.Root.Is(tree.List) && p.Target != nil:
			slips = append(slips, operationSlips(d, targets)...)
		case p.Target == nil && strings.Contains(reason, "unique target"):
			slips = append(slips, headerSlips(d, before)...)
			continue
		default:
			for _, o := range targets {
				slips = append(slips, MergeKeySlips(d, o)...)
			}
		}
		if slip, isLost := lostDashSlip(d); isLost {
			slips = append(slips, slip)
		}
		shifts = append(shifts, ShiftSlips(d)...)
		if isUnreadable && !d.isObject() {
			vague.Place, vague.IsCertain = d.At(d.Root), true
			vague.Message = "this is neither a list of operations, nor an object with a `kind` and a name"
		}
		if isUnreadable && strings.HasPrefix(d.Text, "[") {
			vague.Message = "a patch that starts with `[` must be strict JSON, with every word in double quotes"
		}
	}
	return slices.Concat(slips, []Slip{vague}, shifts)
}

// headerSlips says which part of a patch's header keeps it from matching an object.
func headerSlips(d *Document, objects []*Object) []Slip {
	kind, name := d.Root.Get("kind"), d.Root.Get("metadata", "name")
	version, namespace := d.Root.Get("apiVersion"), d.Root.Get("metadata", "namespace")
	subject := "the " + kind.Text() + " " + show(name.Text())
	var namesakes, otherKinds []*Object
	for _, o := range objects {
		if slices.Contains(o.names(), name.Text()) && o.Kind == kind.Text() {
			namesakes = append(namesakes, o)
		} else if slices.Contains(o.names(), name.Text()) {
			otherKinds = append(otherKinds, o)
		}
	}
	if namesakes == nil {
		byName := Slip{Cause: NoTarget, Place: d.At(name), Message: "no resource defines " + subject + " to patch"}
		byName.offerNear(d, name, namesOf(objects, kind.Text()))
		byKind := Slip{Cause: NoTarget, Place: d.At(kind), Message: byName.Message}
		for _, o := range otherKinds {
			byKind.offerNear(d, kind, []string{o.Kind})
		}
		if namesOf(objects, kind.Text()) == nil && otherKinds != nil {
			return []Slip{byKind, byName}
		}
		return []Slip{byName}
	}
	var slips []Slip
	for _, o := range namesakes {
		slip := Slip{Cause: NoTarget, Place: d.At(name)}
		switch {
		case o.APIVersion != version.Text():
			slip.Message = subject + " is of " + show(o.APIVersion) + ", so this patch misses it"
			if version != nil {
				slip.Place = d.At(version)
				slip.offerNear(d, version, []string{o.APIVersion})
			}
		case o.Namespace == namespace.Text():
			return nil
		case o.Namespace == "":
			slip.Place, slip.Message = d.At(namespace), subject+" has no namespace yet, so this patch misses it"
			slip.offer(d, "remove the namespace", d.Remove(namespace))
		case namespace != nil:
			slip.Place, slip.Message = d.At(namespace), subject+" is in "+show(o.Namespace)+", so this patch misses it"
			slip.offerNear(d, namespace, []string{o.Namespace})
		default:
			slip.Message = subject + " is in " + show(o.Namespace) + ", and a patch must name that too"
			added := tree.Pair("namespace", tree.Spell(o.Namespace))
			slip.offer(d, "add its namespace", d.InsertAfter(name, added))
		}
		slips = append(slips, slip)
	}
	return slips
}
