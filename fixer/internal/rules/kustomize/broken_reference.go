package kustomize

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// BrokenReference finds a path in a kustomization that leads nowhere.
var BrokenReference = &rule.Rule{
	Name:    "broken-reference",
	Summary: "A kustomization names a file that is missing, out of reach, listed twice, or leads back to itself.",
	Explanation: "A file must lie in or below the kustomization's folder, " +
		"and a folder must have a kustomization of its own. " +
		"Two resources may not define the same object. The fix offers the file with the nearest name, " +
		"removes a resource that is gone, or writes the kustomization that a folder lacks.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize,
			"no such file or directory",
			"unable to find one of 'kustomization.yaml'",
			"is not in or below",
			"cycle detected",
			"may not add resource with an already registered id",
		),
	},
	Example: rule.Example{
		Path: "kustomization.yaml",
		Bad: `resources:
- namespace.yml
`,
		Was:     ".yml",
		Becomes: ".yaml",
		Beside:  map[string]string{"namespace.yaml": sample.Namespace},
	},
	Checks: []rule.Check{
		rule.ProjectCheck{Run: checkReferences},
		rule.ShapeCheck{Step: rule.Form, Run: findSwallowedItems},
		rule.BuildCheck{Cause: overlay.Twice},
		rule.BuildCheck{Cause: overlay.NoKustomization},
	},
}

const (
	// suggestionBudget limits only the suggestions: the missing files beyond it are reported all the same.
	// It is how many names may be compared in all, so that the time stays linear.
	suggestionBudget = 10_000
	// leastSearchCost is charged even in a small folder, since a search also reads the kustomization's text.
	leastSearchCost = 100
	// mostSlips is by how many characters a suggested name may differ.
	mostSlips = 2
)

func checkReferences(f *rule.Project) {
	if !f.Kustomization || !f.Others.OnDisk() || len(f.Filled()) == 0 {
		return
	}
	piece := f.Filled()[0]
	c := &referenceChecker{
		Project:   f,
		piece:     piece,
		document:  f.Open(piece),
		named:     map[string]bool{},
		listed:    map[string]bool{},
		definedBy: map[string]string{},
	}
	references := index.References(c.document.Root)
	for _, reference := range references {
		// One patch often serves several targets.
		if reference.Part == classify.Resource {
			c.named[path.Join(path.Dir(f.Name), reference.Path)] = true
		}
	}
	for _, reference := range references {
		// A path that has swallowed the next item has its own finding.
		isSwollen := strings.Contains(reference.Path, " - ") && strings.Contains(c.document.Raw(reference.Node), "\n")
		if !reference.Remote() && !isSwollen {
			c.check(reference)
		}
	}
}

// referenceChecker goes through the references of one kustomization, in order.
type referenceChecker struct {
	*rule.Project
	piece    *rule.Piece
	document *rule.Document
	// named holds all the resources, and listed those so far.
	named, listed map[string]bool
	// definedBy holds, for each of their objects, the resource that defines it, as a message shows that.
	definedBy map[string]string
	// spent is the part of suggestionBudget that has been used.
	spent int
}

func (c *referenceChecker) check(reference index.Reference) {
	folder := path.Dir(c.Name)
	target := path.Join(folder, reference.Path)
	if path.IsAbs(reference.Path) {
		target = reference.Path[1:]
	}
	isResource := reference.Part == classify.Resource
	// A component does its work again each time that it is named.
	isRepeat := isResource && c.listed[target] && !reference.Node.Within("components")
	if isResource {
		c.listed[target] = true
	}
	isOutside := folder != "." && !strings.HasPrefix(target, folder+"/")
	entry := c.Others.Stat(target)
	shown := rule.Show(reference.Path)
	switch {
	case entry == source.Missing:
		c.report(reference, rule.Problem{
			Message: shown + " does not exist",
			Askable: true,
			// A secret's source is often kept out of the repository on purpose, and envsubst may yet complete a path.
			Tentative: reference.Node.Within("secretGenerator") || rule.HasVariable(reference.Path),
			Fixes:     c.mendMissing(reference, target),
		})
	case isRepeat:
		c.report(reference, rule.Problem{
			Message: shown + " is listed a second time",
			Fixes:   []*rule.Fix{c.fix(true, "remove the repeat", c.document.Remove(reference.Node))},
		})
	case entry == source.Folder:
		c.checkFolder(reference, target)
	// Flux builds with no such restriction.
	case isOutside && c.Others.Flux().By == "":
		c.report(reference, rule.Problem{
			Message: shown + " is a file outside this kustomization's folder",
			Help: "name a folder that has its own kustomization, " +
				"or build with --load-restrictor LoadRestrictionsNone",
			Tentative: true,
		})
	case isResource:
		c.checkObjects(reference, target)
	}
}

// mendMissing offers a near file. A resource that has none, and no file that it could have been renamed to, is gone.
func (c *referenceChecker) mendMissing(reference index.Reference, target string) []*rule.Fix {
	fixes := c.suggestFiles(reference.Node, target)
	isManifest := func(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }
	isOwn := reference.Part == classify.Resource && isManifest(target) && path.Dir(target) == path.Dir(c.Name)
	if fixes != nil || !isOwn || c.spent >= suggestionBudget || len(reference.Node.Parent.Children) == 1 {
		return fixes
	}
	for _, name := range c.Others.List(path.Dir(target)) {
		if isManifest(name) && name != c.Name && !strings.Contains(c.Text, path.Base(name)) {
			return nil
		}
	}
	return []*rule.Fix{c.fix(false, "remove it from the list", c.document.Remove(reference.Node))}
}

// suggestFiles offers the files whose names are near that of a missing one, and that are not named already.
func (c *referenceChecker) suggestFiles(n *tree.Node, target string) []*rule.Fix {
	if c.spent >= suggestionBudget {
		return nil
	}
	// The slip is in the first part of the path that is missing.
	below := ""
	for path.Dir(target) != target && c.Others.Stat(path.Dir(target)) == source.Missing {
		target, below = path.Dir(target), "/"+path.Base(target)+below
	}
	neighbours := c.Others.List(path.Dir(target))
	c.spent += max(len(neighbours), leastSearchCost)
	written := path.Base(target)
	var fixes []*rule.Fix
	var names []string
	for _, neighbour := range neighbours {
		if !c.named[neighbour] {
			names = append(names, path.Base(neighbour))
		}
	}
	for _, name := range spell.Near(written, names) {
		at := strings.LastIndex(n.Value, written+below)
		exists := c.Others.Stat(path.Join(path.Dir(target), name)+below) != source.Missing
		if at >= 0 && exists && spell.Distance(written, name, mostSlips) <= mostSlips {
			better := n.Value[:at] + name + n.Value[at+len(written):]
			fixes = append(fixes, c.fix(false, "write "+rule.Show(better), c.document.SetString(n, better)))
		}
	}
	return fixes
}

func (c *referenceChecker) checkFolder(reference index.Reference, folder string) {
	shown := rule.Show(reference.Path)
	inner := c.Others.KustomizationIn(folder)
	if inner == "" {
		c.report(reference, rule.Problem{
			Message: "the folder " + shown + " has no kustomization.yaml",
			Help:    "add one, or list its files",
			Effects: []rule.Effect{rule.Refuses(model.Kustomize, "unable to find one of 'kustomization.yaml'")},
		})
	} else if c.Others.LeadsBack(inner) {
		c.report(reference, rule.Problem{Message: shown + " leads back to this kustomization"})
	}
}

// checkObjects reports the last object of a resource that an earlier resource already defines.
func (c *referenceChecker) checkObjects(reference index.Reference, file string) {
	shown := rule.Show(reference.Path)
	message := ""
	for _, id := range c.Others.Objects(file) {
		earlier := c.definedBy[id]
		if earlier != "" && earlier != shown {
			message = shown + " defines " + rule.Show(id) + ", and so does " + earlier
		}
		c.definedBy[id] = shown
	}
	if message != "" {
		c.report(reference, rule.Problem{Message: message})
	}
}

func (c *referenceChecker) report(reference index.Reference, problem rule.Problem) {
	problem.Span = c.piece.At(c.document.Place(reference.Node))
	c.Report(problem)
}

func (c *referenceChecker) fix(safe bool, title string, change tree.Change) *rule.Fix {
	return &rule.Fix{
		Title: title,
		Safe:  safe,
		Parts: []rule.Part{c.piece.Change(change)},
	}
}
