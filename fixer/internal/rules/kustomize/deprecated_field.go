package kustomize

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const lastWithStringPatches = 405

// DeprecatedField finds the old spellings of a kustomization's fields.
var DeprecatedField = &rule.Rule{
	Name:    "deprecated-kustomize-field",
	Summary: "A kustomization uses a field that kustomize 5 warns of, or refuses.",
	Explanation: "`bases` is `resources`, `imageTags` is `images`, `commonLabels` is `labels` with `includeSelectors`, and both older patch lists are `patches`, " +
		"whose items must be maps. Unlike `kustomize edit fix`, the fix keeps comments and order.",
	Effects: []rule.Effect{rule.Tolerates(model.Kustomize, "'…' is deprecated", "Kustomization.patches of type types.Patch").Between(500, 0)},
	Example: rule.Example{Path: "kustomization.yaml", For: "kustomize@5.8", Bad: "bases:\n- base\n", Was: "bases", Becomes: "resources",
		Beside: map[string]string{"base/kustomization.yaml": "resources: []\n"}},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Form, Run: findDeprecatedField}},
	SelfContained: true,
}

func findDeprecatedField(d *rule.Shape) {
	if d.Reader() != model.Kustomize {
		return
	}
	for _, entry := range d.Root.Entries() {
		if entry.IsEmpty() || !entry.Fits(entry.Type) {
			continue
		}
		switch entry.Name() {
		case "bases":
			replace(d, entry, "resources", true, nil)
		case "imageTags":
			replace(d, entry, "images", true, nil)
		case "patchesJson6902":
			replace(d, entry, "patches", false, nil)
		case "patchesStrategicMerge":
			replace(d, entry, "patches", false, func(item *tree.Node) tree.Draft { return asPatch(d, item) })
		case "commonLabels":
			replaceLabels(d, entry)
		case "patches":
			reportStringPatches(d, entry)
		}
	}
}

func deprecated(d *rule.Shape, entry *tree.Node, successor string) rule.Problem {
	return rule.Problem{Span: d.Head(entry), Message: rule.Show(entry.Name()) + " is deprecated in favour of " + rule.Show(successor)}
}

// replace renames a list, or adds its items to the successor where that exists. Each item may get a new form.
func replace(d *rule.Shape, entry *tree.Node, successor string, safe bool, reform func(*tree.Node) tree.Draft) {
	change := d.Rename(entry, successor)
	var items []tree.Draft
	for _, item := range entry.Items() {
		if reform == nil {
			items = append(items, d.Move("", item))
		} else {
			items, change = append(items, reform(item)), tree.Join(change, d.Replace(item, reform(item)))
		}
	}
	if list := d.Root.Own(successor); list != nil {
		// kustomize applies the strategic merges before the other patches, and the rest after.
		addition := d.Append(list, items...)
		if reform != nil && len(list.Children) > 0 {
			addition = d.InsertBefore(list.Children[0], items...)
		}
		change = tree.Join(d.RemoveMoved(entry, items...), addition)
	}
	problem := deprecated(d, entry, successor)
	problem.Fixes = rule.Offer(safe, "use "+rule.Show(successor), change)
	d.Report(problem)
}

func asPatch(d *rule.Shape, item *tree.Node) tree.Draft {
	if strings.Contains(item.Text(), "\n") {
		return tree.Nest("", d.Carry("patch", item))
	}
	return tree.Nest("", d.Carry("path", item))
}

func replaceLabels(d *rule.Shape, entry *tree.Node) {
	item := tree.Nest("", tree.Pair("includeSelectors", "true"), d.Carry("pairs", entry))
	change := d.Replace(entry, tree.Sequence("labels", item))
	if labels := d.Root.Own("labels"); labels != nil {
		change = tree.Join(d.RemoveMoved(entry, item), d.Append(labels, item))
	}
	problem := deprecated(d, entry, "labels")
	problem.Fixes = rule.Review("use `labels`, with `includeSelectors`", change)
	d.Report(problem)
}

func reportStringPatches(d *rule.Shape, patches *tree.Node) {
	for _, item := range patches.Items() {
		if item.IsString() {
			d.Claim(item)
			d.Report(rule.Problem{Span: d.Place(item), Message: "an item of `patches` must be a map with `path` or `patch`",
				Effects: []rule.Effect{rule.Rejects(model.Kustomize, "Kustomization.patches of type types.Patch").Between(lastWithStringPatches+1, 0)},
				Fixes:   rule.Offer(isPatchOrItsFile(item), "write it as a map", d.Replace(item, asPatch(d, item)))})
		}
	}
}

// isPatchOrItsFile tells a patch, or the name of its file, from an entry that has lost its colon or the space after it.
func isPatchOrItsFile(item *tree.Node) bool {
	if item.Style == tree.Literal {
		return true
	}
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(item.Text()))
	return isFile && !strings.ContainsAny(item.Text(), ": \n")
}
