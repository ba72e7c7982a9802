package fields

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownField finds a key that its map does not have in any release.
var UnknownField = &rule.Rule{
	Name:    "unknown-field",
	Summary: "A key is miscased, misspelt, or in a map that has no such field.",
	Explanation: "The fix writes the nearest field that also fits the value, or moves the entry with its comments " +
		"to the map above or beside it that has the field. A half-remembered name, such as `pullPolicy`, gets the " +
		"fields that share its words. Only a change of case is safe. `kubeadm init` merely warns and drops the " +
		"field, as do the readers of an audit policy and a kubeconfig. There every repair changes what runs, " +
		"and is for review.",
	Effects: decoders(anUnknownField, "field not declared in schema"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Container + "    imagePulPolicy: Always\n",
		Was:     "imagePulPolicy",
		Becomes: "imagePullPolicy",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Keys, Run: findUnknownFields}},
	SelfContained: true,
}

const anUnknownField = `unknown field "…"`

func findUnknownFields(d *rule.Shape) {
	keys := unknownKeys{Shape: d}
	for _, n := range d.Nodes {
		isUnknown := n.Field == nil && n.Key != nil && n.Parent.Type.Closed()
		if isUnknown && !n.IsMerge() && !isPatchDirective(d, n) && !d.Claimed(n) {
			keys.report(n)
		}
		// Where any key will do, as in `limits`, a directive would be taken for data.
		if d.Patch && n.Name() == "$patch" && !isUnknown {
			d.Claim(n)
		}
	}
}

// isPatchDirective reports whether a key such as `$patch` may be meant for a strategic merge.
func isPatchDirective(d *rule.Shape, n *tree.Node) bool {
	return strings.HasPrefix(n.Name(), "$") && (d.Partial || !d.Asked)
}

// unknownKeys reports the unknown keys of a document, and gives no two of a map the same field.
type unknownKeys struct {
	*rule.Shape
	// given holds the fields that earlier keys were taken for.
	given map[slot]bool
	// spellings counts the keys of a map by their lower case. A map is counted on first use.
	spellings map[*tree.Node]map[string]int
}

// slot is a field of one map.
type slot struct {
	in   *tree.Node
	name string
}

func (u *unknownKeys) isFree(in *tree.Node, name string) bool {
	return in.Own(name) == nil && !u.given[slot{in, name}]
}

// give checks an entry from here on as a field, unless its value has yet to take that field's shape.
func (u *unknownKeys) give(n *tree.Node, field *schema.Field) {
	if u.given == nil {
		u.given = map[slot]bool{}
	}
	u.given[slot{n.Parent, field.Name}] = true
	if roughlyFits(n, field.Type()) {
		u.Assume(n, field)
	}
}

// hasTwin reports whether another key of the map differs only in case, so that either may be the one meant.
func (u *unknownKeys) hasTwin(n *tree.Node) bool {
	if u.spellings == nil {
		u.spellings = map[*tree.Node]map[string]int{}
	}
	if u.spellings[n.Parent] == nil {
		counts := map[string]int{}
		for _, entry := range n.Parent.Entries() {
			counts[strings.ToLower(entry.Name())]++
		}
		u.spellings[n.Parent] = counts
	}
	return u.spellings[n.Parent][strings.ToLower(n.Name())] > 1
}

func (u *unknownKeys) report(n *tree.Node) {
	owner, reader := n.Parent.Type, u.Reader()
	problem := rule.Problem{
		Span:    u.Head(n),
		Message: "unknown field " + rule.Show(n.Name()) + where(n.Parent),
		Effects: decoders("unknown field " + strconv.Quote(n.Path())),
	}
	// A reader that drops the key does something else once the key is known.
	isDropped := reader == model.Kubeadm
	if u.IsProgramFile() {
		problem.Effects = u.StrictEffects(n, "unknown field "+strconv.Quote(n.Path()))
		isDropped = !rule.Weigh(problem.Effects, u.Range(reader)).IsRefusedByAll()
	}
	if owner.ID == "kustomize.PatchArgs" {
		const firstStrict = 500 // in kustomize 4 these were a plain map
		refusal := rule.Rejects(reader, anUnknownField).Between(firstStrict, 0)
		problem.Effects = []rule.Effect{rule.Tolerates(reader), refusal}
	}
	near := spell.Near(n.Name(), fittingFields(n))
	miscased := len(near) > 0 && strings.EqualFold(near[0], n.Name())
	if miscased && reader == model.Kustomize {
		u.Assume(n, owner.Field(near[0])) // kustomize matches names without regard to case
		return
	}
	free := slices.DeleteFunc(slices.Clone(near), func(name string) bool { return !u.isFree(n.Parent, name) })
	switch {
	case len(free) > 0:
		// An unknown key that is null does nothing, while a known one deletes the field from what it is laid over.
		safe := miscased && len(near) == 1 && !isDropped && !u.hasTwin(n) && !n.IsNull()
		for _, name := range free {
			rename := rule.Offer(safe, "write "+rule.Show(name), u.Rename(n, name))
			problem.Fixes = append(problem.Fixes, rename...)
		}
		problem.Message += "; the nearest is " + rule.Show(free[0])
		u.give(n, owner.Field(free[0]))
	case reader == model.Kubeadm && n.Name() == "metadata" && n.Parent.Parent == nil:
		problem.Message = "kubeadm's kinds have no `metadata`"
		problem.Fixes = rule.Offer(holdsNoSetting(n), "remove it", u.Remove(n))
	case n.Anchor() != "" && n.Parent.Parent == nil:
		problem.Help = "a key that only holds an anchor is still a field; put the anchor where it is first used"
	default:
		u.lookFurther(n, &problem, len(near) > 0)
	}
	if n.IsNull() && reader == model.Kubectl {
		// apply drops a null before the server sees it.
		problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl, anUnknownField)}
	}
	u.Report(problem)
}

// fittingFields lists the present fields of an entry's map that could hold its value.
func fittingFields(n *tree.Node) []string {
	var fitting []string
	for _, field := range n.Parent.Type.Fields {
		if roughlyFits(n, field.Type()) && field.To == 0 {
			fitting = append(fitting, field.Name)
		}
	}
	return fitting
}

// lookFurther explains a key that is no misspelling of a field that its map lacks. It may belong in another map
// or version, or be half remembered. A key that repeats a field of its map is not taken for some third field.
func (u *unknownKeys) lookFurther(n *tree.Node, problem *rule.Problem, repeats bool) {
	home, moves := relocate(u.Shape, n)
	other := otherVersion(u.Shape, n)
	var recalled []*schema.Field
	if !repeats && other == "" {
		recalled = recalledFields(u.Shape, n, func(name string) bool { return u.isFree(n.Parent, name) })
	}
	var renames []*rule.Fix
	for _, field := range recalled {
		renames = append(renames, writeAs(u.Shape, n, field)...)
	}
	// The very name in another map is the better evidence, unless this map cannot do without the field.
	switch {
	case len(recalled) > 0 && (moves == nil || recalled[0].Need == schema.Demanded):
		problem.Message += "; the nearest is " + rule.Show(recalled[0].Name)
		problem.Fixes = append(renames, moves...)
		u.give(n, recalled[0])
	case moves != nil:
		problem.Message = rule.Show(n.Name()) + " belongs " + home + ", not" + where(n.Parent)
		problem.Fixes = append(moves, renames...)
	case other != "":
		problem.Help = rule.Show(other) + " has this field"
	default:
		var all []string
		for _, field := range n.Parent.Type.Fields {
			all = append(all, field.Name)
		}
		problem.Help = "the schema has no fields here"
		if len(all) > 0 {
			problem.Help = "the fields here are " + rule.OneOf(all)
		}
		// A kind with no schema may be some other program's file, with a `metadata` of its own.
		problem.Tentative = n.Parent.Parent != nil && n.Parent.Parent.Type == schema.Generic()
	}
}

// holdsNoSetting reports whether a `metadata` has only what people and tools write there out of habit.
func holdsNoSetting(metadata *tree.Node) bool {
	isMore := func(entry *tree.Node) bool { return entry.Name() != "name" && entry.Name() != "creationTimestamp" }
	return metadata.IsNull() || metadata.Kind == tree.Map && !slices.ContainsFunc(metadata.Children, isMore)
}

func where(n *tree.Node) string {
	switch {
	case n.Parent == nil:
		return " at the top level"
	case n.Key == nil:
		return " in an item of " + rule.Show(n.Label())
	}
	return " in " + rule.Show(n.Name())
}

// roughlyFits allows for a scalar of the wrong type, which another rule mends.
func roughlyFits(n *tree.Node, typ *schema.Type) bool {
	if n.Fits(typ) {
		return true
	}
	if !n.Is(tree.Scalar) || !typ.Shape.IsScalar() {
		return false
	}
	return typ.Shape.IsText() || !tree.Classify(n.Text()).IsString()
}

// otherVersion returns a version of the document's kind that has a field at the node's path.
func otherVersion(d *rule.Shape, n *tree.Node) string {
	for _, kind := range slices.Backward(schema.Versions(d.Root.Get("kind").Text())) {
		if typeAt(n, kind.Type()) != nil {
			return kind.APIVersion
		}
	}
	return ""
}

// typeAt returns what a document's type expects at a node's path, or nil.
func typeAt(n *tree.Node, root *schema.Type) *schema.Type {
	if n.Parent == nil {
		return root
	}
	parent := typeAt(n.Parent, root)
	if parent.Is(schema.List) {
		return parent.Elem
	}
	return parent.Child(n.Name())
}
