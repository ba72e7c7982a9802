package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file has what the checks of all that is built have in common. Such a check is made once for a whole project,
// and each file of that then takes its own part.

// built is the check of one project. It never changes, and its offsets are those of each file's own text.
type built struct {
	files map[string]*builtFile
}

// builtFile is what the check of a project has to say of one of its files.
type builtFile struct {
	// findings name their related places as the workspace does.
	findings []finding
	// unchecked says what was left out.
	unchecked []string
	// unreached lists the lines that nothing was built from.
	unreached []model.Span
	// needs says what a person can supply, so that less is left out.
	needs []string
	// objects are those that the file gives.
	objects []rule.Summary
	// isBuilt is true for a file that was read as its consumer reads it.
	isBuilt bool
	// blamed names the other files that hold the cause of a fault in what this one gives.
	blamed []string
}

func (b *built) of(name string) *builtFile {
	if b.files[name] == nil {
		b.files[name] = &builtFile{}
	}
	return b.files[name]
}

// add keeps a finding, unless its rule has one in the same place: one slip may spoil several objects.
func (f *builtFile) add(found finding) {
	isKnown := slices.ContainsFunc(f.findings, func(other finding) bool {
		return other.Rule == found.Rule && other.Span == found.Span
	})
	if !isKnown {
		f.findings = append(f.findings, found)
	}
}

func (f *builtFile) leaveOut(what string) {
	if what != "" && !slices.Contains(f.unchecked, what) {
		f.unchecked = append(f.unchecked, what)
	}
}

// await leaves something out for want of what a person can supply.
func (f *builtFile) await(what, need string) {
	f.leaveOut(what + ": " + need)
	if !slices.Contains(f.needs, need) {
		f.needs = append(f.needs, need)
	}
}

// objectChecker takes built documents through the ordinary stages, for the cluster that they go to.
// It remembers each by its text, since a trial of a fix changes few of them.
type objectChecker struct {
	*run
	states map[string]proof.State
}

func (s *setup) newObjectChecker(others *index.View, name string, asked model.Target) *objectChecker {
	setting := classify.Setting{Target: consumer.Everything(consumer.Cluster), Manifest: true}
	if asked.Consumer == consumer.Cluster {
		setting.Asked, setting.Exact = true, asked.To != 0
	}
	if setting.Exact {
		setting.Target = asked
	}
	r := &run{setup: s, others: others, learnt: map[string]*documentResult{}}
	r.context = rule.NewContext(name, setting, others.Kinds())
	return &objectChecker{r, map[string]proof.State{}}
}

// check returns the findings of a document with their fixes, and looks behind any damage.
func (c *objectChecker) check(text string) *documentResult {
	if c.learnt[text] == nil {
		c.learnt[text] = c.checkDocument(text+"\n", true)
	}
	return c.learnt[text]
}

// checkData is check for a text that a program has laid out, and so has no damage to look for.
func (c *objectChecker) checkData(text string) *documentResult {
	if c.learnt[text] == nil {
		d, err := c.context.Read(text)
		c.learnt[text] = &documentResult{err: err}
		if err == nil {
			c.learnt[text] = c.conclude(c.pass(d, false), 0)
		}
	}
	return c.learnt[text]
}

// hasRule reports whether a document has a finding of some rule.
func (c *objectChecker) hasRule(text, name string) bool {
	return slices.ContainsFunc(c.state(text).Findings, func(found finding) bool { return found.Rule == name })
}

// state is a quicker check, which looks for no repair. It is enough to weigh a document.
func (c *objectChecker) state(text string) proof.State {
	state, isKnown := c.states[text]
	if isKnown {
		return state
	}
	if catch(func() { state = c.checkDocumentCopy(text+"\n", false) }) != nil {
		state = overLimit
	}
	for i := range state.Documents {
		state.Documents[i].Tree = nil // so that the tree can be let go
	}
	c.states[text] = state
	return state
}

// takeBuilt adds to a file's outcome what the check of its project has found in it.
func (r *run) takeBuilt(out *outcome) {
	if r.built == nil {
		return
	}
	own := len(out.findings)
	for _, found := range mapFindings(r.built.findings, func(span model.Span) (model.Span, bool) { return span, true }) {
		found.Related = slices.Clone(found.Related)
		for i, other := range found.Related {
			found.Related[i].Path = beside(r.source.Path, r.context.Name, other.Path)
		}
		twin := slices.IndexFunc(out.findings[:own], func(other finding) bool { return r.isSameFault(other, found) })
		switch {
		case twin < 0:
			found.Joint = r.spelt(found.Joint)
			out.findings = append(out.findings, found)
		case found.Joint != nil:
			setJoint(&out.findings[twin], r.spelt(found.Joint))
		case len(out.findings[twin].Fixes) == 0 && len(found.Fixes) > 0 && out.findings[twin].Joint == nil:
			out.findings[twin] = found
		case found.Severity > out.findings[twin].Severity:
			// The file's own check knows the cause, and the build knows what comes of it.
			known := &out.findings[twin]
			known.Severity, known.Refused, known.Says = found.Severity, found.Refused, found.Says
			known.Affects, known.Built, known.Pattern = found.Affects, found.Built, found.Pattern
		}
	}
	out.blamed, out.needs = r.built.blamed, r.built.needs
	unchecked := strings.Join(r.built.unchecked, "; ")
	if r.built.isBuilt && r.identity.Language != classify.YAML {
		out.unchecked[0], out.unreached = unchecked, r.built.unreached
		out.pieces[0].Summary = summaryOfAll(r.built.objects)
		return
	}
	for i := range out.unchecked {
		// A file of values or a Chart.yaml is no manifest, and has been checked by what is built from it.
		if r.built.isBuilt && !r.context.Manifest && !out.pieces[i].Broken {
			out.unchecked[i] = ""
		}
		out.unchecked[i] = cmp.Or(unchecked, out.unchecked[i])
	}
}

// isSameFault reports whether the file's own check has found, on the same line, what the build has.
func (r *run) isSameFault(own, fromBuild finding) bool {
	if own.Severity == model.Note || own.Start > len(r.text) || fromBuild.Start > len(r.text) {
		return false
	}
	// One line of a kustomization may well hold several entries.
	if r.context.Kustomization && own.Rule != fromBuild.Rule && !own.Refused {
		return false
	}
	return tree.LineStart(r.text, own.Start) == tree.LineStart(r.text, fromBuild.Start)
}

// summaryOfAll names the kinds of some objects, and the object itself where there is only one.
func summaryOfAll(objects []rule.Summary) rule.Summary {
	if len(objects) == 1 {
		return objects[0]
	}
	var kinds []string
	for _, object := range objects {
		if !slices.Contains(kinds, object.Kind) {
			kinds = append(kinds, object.Kind)
		}
	}
	return rule.Summary{Kind: strings.Join(kinds, ", ")}
}
