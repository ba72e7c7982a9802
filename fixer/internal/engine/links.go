package engine

import (
	"fmt"
	"path"
	"slices"
	"sort"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file is the link stage: it holds a file's objects against those of the other files in its folder.

// linkFault is what a link check has reported, with its rule.
type linkFault struct {
	owner *rule.Rule
	rule.LinkProblem
}

// runLinkChecks returns the faults of a group's own objects, and a finding for each check that has panicked.
func (r *run) runLinkChecks(group link.Group) (faults []linkFault, failures []finding) {
	for _, each := range r.plan.link {
		links := &rule.Links{Group: group}
		if cause := catch(func() { each.check.Run(links) }); cause != nil {
			failures = append(failures, r.judgeAll(each.rule, rule.ProjectStage, nil, nil, cause)...)
		}
		for _, problem := range links.Problems {
			faults = append(faults, linkFault{each.rule, problem})
		}
	}
	return faults, failures
}

// checkLinks is the link stage of a file.
func (r *run) checkLinks(file *rule.File) []finding {
	needsOthers := func(o *link.Object) bool { return o.Selector != nil || o.References != nil || o.Kind == "Endpoints" }
	hasSuch := func(piece *rule.Piece) bool { return slices.ContainsFunc(piece.Objects, needsOthers) }
	if !slices.ContainsFunc(file.Pieces, hasSuch) {
		return nil
	}
	own := link.NewSet(placedObjects(r.context.Name, file.Pieces))
	faults, found := r.runLinkChecks(link.Group{Own: own, Others: r.neighbours(), Source: r.context.Name})
	if len(faults) == 0 {
		return found
	}
	lines := map[string]*model.Lines{r.context.Name: model.IndexLines(file.Text)}
	for _, fault := range faults {
		problem := rule.Problem{Span: fault.At.InSource(), Message: fault.Message, Help: fault.Help}
		for _, rewrite := range fault.Rewrites {
			problem.Fixes = append(problem.Fixes, r.fixOfRewrite(file, fault, rewrite)...)
		}
		for _, each := range r.judgeAll(fault.owner, rule.ProjectStage, nil, []rule.Problem{problem}, nil) {
			if other := fault.Other; other.Object != nil {
				if lines[other.Source] == nil {
					lines[other.Source] = model.IndexLines(r.others.Text(other.Source))
				}
				each.Related = []model.Related{{
					Path:    beside(r.source.Path, r.context.Name, other.Source),
					Line:    lines[other.Source].At(other.InSource().Start),
					Message: fault.OtherIs,
				}}
			}
			found = append(found, each)
		}
	}
	return found
}

func placedObjects(source string, pieces []*rule.Piece) []link.Placed {
	placed := make([]link.Placed, 0, len(pieces))
	for _, piece := range pieces {
		for _, object := range piece.Objects {
			placed = append(placed, link.Placed{Object: object, Source: source, Base: piece.Start})
		}
	}
	return placed
}

func (r *run) fixOfRewrite(file *rule.File, fault linkFault, rewrite rule.Rewrite) []*rule.Fix {
	if rewrite.At.Source != r.context.Name {
		return nil
	}
	piece := file.Pieces[sort.Search(len(file.Pieces), func(i int) bool { return file.Pieces[i].Start >= rewrite.At.Base })]
	change, isPossible := changeOf(file.Open(piece).Tree, rewrite)
	if !isPossible {
		return nil
	}
	return []*rule.Fix{{Title: titleOf(fault, rewrite), Parts: []rule.Part{piece.Change(change)}}}
}

func titleOf(fault linkFault, rewrite rule.Rewrite) string {
	if rewrite.At == fault.At {
		return "write " + rule.Show(rewrite.Text)
	}
	return fmt.Sprintf("write %s for %s in the %s instead", rule.Show(rewrite.Text), rule.Show(rewrite.At.Text), rewrite.At.Kind)
}

// changeOf makes a rewrite in the document that has its word. It fails for a word that an alias gives.
func changeOf(parsed *tree.Tree, rewrite rule.Rewrite) (tree.Change, bool) {
	switch n := parsed.LastBegunBy(rewrite.At.Start); {
	case n == nil || rewrite.At.IsUnsure:
		return tree.Change{}, false
	case n.Key != nil && parsed.Span(n.Key) == rewrite.At.Span:
		return parsed.Rename(n, rewrite.Text), true
	case n.Kind != tree.Scalar || parsed.Span(n) != rewrite.At.Span:
		return tree.Change{}, false
	case rewrite.IsNumber:
		return parsed.SetRaw(n, rewrite.Text), true
	default:
		return parsed.SetString(n, rewrite.Text), true
	}
}

// neighboursOf returns the objects of the workspace's files in one folder, or nil where there is only one file.
// All of those files share one result.
func (w *Workspace) neighboursOf(name string, others *index.View) *link.Set {
	names := w.byFolder[path.Dir(name)]
	if len(names) < 2 {
		return nil
	}
	return index.Built(others, w.keyOf("links", path.Dir(name)), name, func(view *index.View) *link.Set {
		objects := make([][]link.Placed, len(names))
		each(largestFirst(names, view), len(names), func(_, i int) { objects[i] = w.firstPassOf(names[i], view).objects })
		return link.NewSet(slices.Concat(objects...))
	})
}

// largestFirst returns the indexes of some files by their size. A large file that came last would leave
// all the other cores idle.
func largestFirst(names []string, view *index.View) []int {
	order, sizes := make([]int, len(names)), make([]int, len(names))
	each(names, len(names), func(i int, name string) { order[i], sizes[i] = i, len(view.Text(name)) })
	slices.SortFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	return order
}

// firstPass is the check of a file's documents, each by itself. A neighbour needs that for the file's objects,
// and so it is kept apart: the file's own check then finds it done, whichever of the two comes first.
type firstPass struct {
	*run
	objects []link.Placed
}

func (w *Workspace) firstPassOf(name string, others *index.View) *firstPass {
	return index.Built(others, w.keyOf("documents", name), name, func(view *index.View) *firstPass {
		pass := &firstPass{run: w.newRun(model.File{Text: view.Text(name)}, view)}
		pass.identify(name, w.target)
		pass.reuse(w.resultKeyOf(w.listed[name]))
		if pass.identity.Language == classify.YAML && pass.context.Manifest {
			out, _ := pass.checkDocuments(pass.text) // the file's own check names the limit
			pass.objects = placedObjects(name, out.pieces)
		}
		pass.known = nil
		return pass
	})
}

// keyOf names something that is built of several files for this workspace's target.
func (w *Workspace) keyOf(what, name string) string {
	return fmt.Sprintf("%s %s %d %d %s", what, w.target.Consumer, int(w.target.From), int(w.target.To), name)
}
