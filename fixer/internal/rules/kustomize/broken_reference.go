package kustomize

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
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
	Explanation: "A file must lie in or below the kustomization's folder, and a folder must have a kustomization of its own. " +
		"Two resources may not define the same object. The fix offers the file with the nearest name.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize, "no such file or directory", "unable to find one of 'kustomization.yaml'", "is not in or below", "cycle detected", "may not add resource with an already registered id")},
	Example: rule.Example{Path: "kustomization.yaml", Bad: "resources:\n- namespace.yml\n", Was: ".yml", Becomes: ".yaml", Beside: map[string]string{"namespace.yaml": sample.Namespace}},
	Checks:  []rule.Check{rule.ProjectCheck{Run: findBrokenReference}},
}

func findBrokenReference(f *rule.Project) {
	if !f.Kustomization || !f.Others.OnDisk() || len(f.Filled()) == 0 {
		return
	}
	c := references{Project: f, piece: f.Filled()[0], listed: map[string]bool{}, defined: map[string]string{}}
	for _, reference := range index.References(f.Open(c.piece).Root) {
		if !reference.Remote() {
			c.check(reference)
		}
	}
}

type references struct {
	*rule.Project
	piece *rule.Piece
	// listed holds the resources so far, and defined the file that defines each of their objects.
	listed  map[string]bool
	defined map[string]string
}

func (c references) check(reference index.Reference) {
	d, folder := c.Open(c.piece), path.Dir(c.Name)
	target, shown := path.Join(folder, reference.Path), rule.Show(reference.Path)
	if path.IsAbs(reference.Path) {
		target = reference.Path[1:]
	}
	problem := rule.Problem{Span: c.piece.At(d.Place(reference.Node))}
	offer := func(safe bool, title string, change tree.Change) {
		problem.Fixes = append(problem.Fixes, &rule.Fix{Title: title, Safe: safe, Parts: []rule.Part{c.piece.Change(change)}})
	}
	entry, repeated := c.Others.Stat(target), reference.Part == classify.Resource && c.listed[target]
	c.listed[target] = c.listed[target] || reference.Part == classify.Resource
	switch {
	case entry == source.Missing:
		problem.Message, problem.Askable = shown+" does not exist", true
		// A secret's source is often kept out of the repository on purpose.
		problem.Tentative = reference.Node.Within("secretGenerator")
		for _, near := range spell.Near(target, c.Others.List(path.Dir(target))) {
			if name := path.Base(near); spell.Distance(path.Base(target), name, 2) <= 2 && !strings.Contains(c.Text, name) {
				better := strings.Replace(reference.Node.Value, path.Base(target), name, 1)
				offer(false, "write "+rule.Show(better), d.SetString(reference.Node, better))
			}
		}
	case repeated:
		problem.Message = shown + " is listed a second time"
		offer(true, "remove the repeat", d.Remove(reference.Node))
	case entry == source.Folder:
		inner := c.Others.KustomizationIn(target)
		if inner == "" {
			problem.Message, problem.Help = "the folder "+shown+" has no kustomization.yaml", "add one, or list its files"
		} else if c.Others.LeadsBack(inner) {
			problem.Message = shown + " leads back to this kustomization"
		}
	case folder != "." && !strings.HasPrefix(target, folder+"/"):
		problem.Message, problem.Help = shown+" is a file outside this kustomization's folder", "name a folder that has its own kustomization, or build with --load-restrictor LoadRestrictionsNone"
		problem.Tentative = true
	case reference.Part == classify.Resource:
		problem.Message = c.redefines(target, shown)
	}
	if problem.Message != "" {
		c.Report(problem)
	}
}

// redefines says which object of a resource an earlier resource already defines, if any.
func (c references) redefines(target, shown string) string {
	message := ""
	for _, id := range c.Others.Objects(target) {
		if earlier := c.defined[id]; earlier != "" && earlier != shown {
			message = shown + " defines " + rule.Show(id) + ", and so does " + earlier
		}
		c.defined[id] = shown
	}
	return message
}
