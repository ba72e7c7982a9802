package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// SlipsOf guesses why a step fails, given the objects before it. There is at least one, and the likeliest comes first.
func (p *Plan) SlipsOf(step Step, before []*Object, failure error) []Slip {
	patch := p.PatchOf(step)
	kustomization, entry := p.Entry(step)
	reason := failure.Error()
	vague := Slip{Cause: Failed, Place: p.PlaceOf(step), Message: "kustomize fails here: " + Reason(reason)}
	var slips []Slip
	_, id, isTwice := strings.Cut(reason, "already registered id: ")
	switch {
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

// wantedNames returns the name of a ConfigMap or a Secret that some objects use and none has, if there is only one.
func wantedNames(objects []*Object, kind string) []string {
	holders := map[string][]string{
		"ConfigMap": {"configMap", "configMapRef", "configMapKeyRef"},
		"Secret":    {"secret", "secretRef", "secretKeyRef"},
	}[kind]
	var wanted []string
	for _, o := range objects {
		for _, n := range o.Tree().Nodes {
			if name := cmp.Or(n.Get("name"), n.Get("secretName")).Text(); name != "" && slices.Contains(holders, n.Name()) {
				wanted = append(wanted, name)
			}
		}
	}
	wanted = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(wanted))), func(name string) bool {
		return slices.ContainsFunc(objects, func(o *Object) bool { return o.Kind == kind && o.Name == name })
	})
	if len(wanted) != 1 {
		return nil
	}
	return wanted
}
