package kustomize

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// DeprecatedField finds the old spellings of a kustomization's fields.
var DeprecatedField = &rule.Rule{
	Name:    "deprecated-kustomize-field",
	Summary: "A kustomization uses a field that kustomize 5 warns of, or refuses.",
	Explanation: "`bases` is `resources`, `imageTags` is `images`, " +
		"`commonLabels` is `labels` with `includeSelectors`, and both older patch lists are `patches`, " +
		"whose items must be maps. Unlike `kustomize edit fix`, the fix keeps comments and order.",
	Effects: []rule.Effect{
		rule.Tolerates(model.Kustomize, "'…' is deprecated", patchIsNoMap).Between(firstWithWarnings, 0),
	},
	Example: rule.Example{
		Path: "kustomization.yaml",
		For:  "kustomize@5.8",
		Bad: `bases:
- base
`,
		Was:     "bases",
		Becomes: "resources",
		Beside:  map[string]string{"base/kustomization.yaml": "resources: []\n"},
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Form, Run: findDeprecatedFields}},
	SelfContained: true,
	Respells:      true,
}

const (
	lastWithStringPatches = 405
	firstWithWarnings     = 500
	patchIsNoMap          = "Kustomization.patches of type types.Patch"
)

func findDeprecatedFields(d *rule.Shape) {
	if d.Reader() != model.Kustomize {
		return
	}
	for _, entry := range d.Root.Entries() {
		if entry.IsEmpty() || !entry.Fits(entry.Type) {
			continue
		}
		switch entry.Name() {
		case "bases":
			reportRenamedList(d, entry, "resources", true)
		case "imageTags":
			reportRenamedList(d, entry, "images", true)
		case "patchesJson6902":
			// Both fixes would make the list, so this one waits for the other.
			if d.Root.Own("patches") == nil && !d.Root.Own("patchesStrategicMerge").IsEmpty() {
				reportDeprecated(d, entry, "patches", nil)
			} else {
				reportRenamedList(d, entry, "patches", false)
			}
		case "patchesStrategicMerge":
			reportStrategicMerges(d, entry)
		case "commonLabels":
			reportCommonLabels(d, entry)
		case "patches":
			reportStringPatches(d, entry)
		}
	}
}

// reportRenamedList offers to rename a list, or to add its items to the successor where that exists.
func reportRenamedList(d *rule.Shape, entry *tree.Node, successor string, safe bool) {
	change := d.Rename(entry, successor)
	list := d.Root.Own(successor)
	if list != nil {
		var items []tree.Draft
		for _, item := range entry.Items() {
			items = append(items, d.Move("", item))
		}
		change = tree.Join(d.RemoveMoved(entry, items...), d.Append(list, items...))
	}
	reportDeprecated(d, entry, successor, rule.Offer(safe, "use "+rule.Show(successor), change))
}

// reportStrategicMerges offers to turn each item into one of `patches`.
func reportStrategicMerges(d *rule.Shape, entry *tree.Node) {
	var items []tree.Draft
	for _, item := range entry.Items() {
		items = append(items, asPatch(d, item))
	}
	var changes []tree.Change
	patches := d.Root.Own("patches")
	switch {
	case patches == nil:
		changes = append(changes, d.Rename(entry, "patches"))
		for i, item := range entry.Items() {
			changes = append(changes, d.Replace(item, items[i]))
		}
	case len(patches.Children) > 0:
		// kustomize applies the strategic merges before the other patches.
		changes = append(changes, d.RemoveMoved(entry, items...), d.InsertBefore(patches.Children[0], items...))
	default:
		changes = append(changes, d.RemoveMoved(entry, items...), d.Append(patches, items...))
	}
	reportDeprecated(d, entry, "patches", rule.Review("use `patches`", tree.Join(changes...)))
}

// asPatch writes a patch, or the name of its file, as an item of `patches`.
func asPatch(d *rule.Shape, item *tree.Node) tree.Draft {
	if strings.Contains(item.Text(), "\n") || strings.HasPrefix(item.Text(), "{") {
		return tree.Nest("", d.Carry("patch", item))
	}
	return tree.Nest("", d.Carry("path", item))
}

func reportCommonLabels(d *rule.Shape, entry *tree.Node) {
	item := tree.Nest("", tree.Pair("includeSelectors", "true"), d.Carry("pairs", entry))
	change := d.Replace(entry, tree.Sequence("labels", item))
	labels := d.Root.Own("labels")
	if labels != nil {
		change = tree.Join(d.RemoveMoved(entry, item), d.Append(labels, item))
	}
	reportDeprecated(d, entry, "labels", rule.Review("use `labels`, with `includeSelectors`", change))
}

func reportDeprecated(d *rule.Shape, entry *tree.Node, successor string, fixes []*rule.Fix) {
	d.Report(rule.Problem{
		Span:    d.Head(entry),
		Message: rule.Show(entry.Name()) + " is deprecated in favour of " + rule.Show(successor),
		Fixes:   fixes,
	})
}

func reportStringPatches(d *rule.Shape, patches *tree.Node) {
	for _, item := range patches.Items() {
		if !item.IsString() || hasLostItsSpace(item) {
			continue
		}
		d.Claim(item)
		d.Report(rule.Problem{
			Span:    d.Place(item),
			Message: "an item of `patches` must be a map with `path` or `patch`",
			Effects: []rule.Effect{rule.Rejects(model.Kustomize, patchIsNoMap).Between(lastWithStringPatches+1, 0)},
			Fixes:   rule.Offer(isPatchOrItsFile(item), "write it as a map", d.Replace(item, asPatch(d, item))),
		})
	}
}

// hasLostItsSpace reports whether an item is a field and its value with only a colon between them. The repair search
// mends that. A lost colon is not left to it, since `patch web.yaml` may be the name of a file.
func hasLostItsSpace(item *tree.Node) bool {
	key, _, hasColon := strings.Cut(item.Text(), ":")
	return hasColon && item.Style == tree.Plain && item.Type.Field(key) != nil
}

// isPatchOrItsFile tells a patch, or the name of its file, from an entry that has lost its colon or the space after it.
func isPatchOrItsFile(item *tree.Node) bool {
	if item.Style == tree.Literal {
		return true
	}
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(item.Text()))
	return isFile && !strings.ContainsAny(item.Text(), ": \n")
}
