package overlay

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file guesses why a patch fails. operations.go and merge_keys.go look into its body.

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
		switch {
		case !slices.Contains(o.names(), name.Text()):
		case o.Kind == kind.Text():
			namesakes = append(namesakes, o)
		default:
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

// ShiftSlips lists the ways to move one line of a patch by a column or two after which it parses to other data.
// They are for a patch whose fields no schema knows, or whose fault shows only in the object.
func ShiftSlips(d *Document) []Slip {
	const longestPatch = 8 << 10
	if len(d.Text) > longestPatch || d.Root == nil {
		return nil
	}
	var slips []Slip
	for start := 0; start < len(d.Text); start = tree.NextLine(d.Text, start) {
		line := d.Text[start:tree.LineEnd(d.Text, start)]
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if content == "" || content[0] == '#' {
			continue
		}
		slip := Slip{Cause: Failed, Place: d.PlaceOf(model.Span{Start: start + indent, End: start + len(line)})}
		slip.Message = "this line of the patch is wrongly indented"
		for _, by := range []int{-1, 1, -2, 2} {
			if indent+by < 0 {
				continue
			}
			margin := strings.Repeat(" ", indent+by)
			moved, err := tree.Parse(d.Text[:start] + margin + d.Text[start+indent:])
			if err == nil && !moved.Dropped && tree.Digest(moved.Root) != tree.Digest(d.Root) {
				slip.offer(d, "move it into line", tree.Splice(start, start+indent, margin))
			}
		}
		if slip.Repairs != nil {
			slips = append(slips, slip)
		}
	}
	return slips
}
