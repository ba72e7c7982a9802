// Package engine takes a workspace's files through the stages, judges what the rules report, and has
// their fixes proved. It is given its rules as an argument, and knows none of them by name.
//
// To follow one check, read workspace.go, then run.go, then the stages in their order:
// text.go, documents.go, document.go with damage.go and values.go, file.go and links.go.
// A chart or a kustomization is also checked as a whole, in chart.go and overlay.go, and built.go gives each of its
// files its part of that.
// verdict.go decides how grave each problem is, and result.go places the findings in the file.
package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// run is one check of one file.
type run struct {
	*setup
	source model.File
	// text is the file's text with a final line end, as kubectl and kubeadm would add one.
	text string
	// pieces are the documents of that text.
	pieces   []split.Piece
	identity classify.Identity
	context  *rule.Context
	// others is the file's view of the workspace. It records what the check has read there.
	others *index.View
	// machine is nil unless the file is held against one.
	machine model.Machine
	// built is what the check of the file's whole project says of it, or nil.
	built *builtFile
	// neighbours returns the objects of the files beside it, or nil.
	neighbours func() *link.Set

	// known holds the documents' results from the check before, and learnt those of this one. Both are by text.
	known, learnt map[string]*documentResult
	// parsed counts the documents that had to be checked anew.
	parsed int
	// twins holds those of other files. It is nil where there are none.
	twins *twins
}

// finding is a problem with its verdict. Its offsets are those of the text that it was found in.
type finding = proof.Finding

// outcome is what a pass over a file's text found.
type outcome struct {
	findings []finding
	pieces   []*rule.Piece
	// unchecked says, for each piece, what was left out.
	unchecked []string
	// broken counts the pieces that do not parse.
	broken int
	// followed lists the files of the machine that the text leads to.
	followed []string
	// unreached lists the lines of a template that nothing was built from, and blamed the files that spoil what was.
	unreached []model.Span
	needs     []string
	blamed    []string
}

// check takes a file through the stages. An earlier check of the same file, if any, spares the documents
// that have not changed since. It fails only for a file that is over a limit.
func (w *Workspace) check(file model.File) (*Result, *groundwork, error) {
	name := w.Locate(file.Path)
	r := w.newRun(file, w.index.ViewFrom(name))
	if len(w.byFolder[path.Dir(name)]) > 1 && w.has(file) {
		r.goOnFrom(w.firstPassOf(name, r.others).run)
	} else {
		r.identify(name, w.target)
		r.reuse(w.resultKeyOf(file.Path))
	}
	r.built = w.builtOfChart(name, r.others)
	r.neighbours = sync.OnceValue(func() *link.Set { return w.neighboursOf(name, r.others) })

	out, err := r.checkText()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	r.excuseLeftOver(&out)
	r.guardLeftOver(&out)
	w.takeOverlays(r, &out)
	r.guardFluxPointers(&out)
	r.takeBuilt(&out)
	return r.result(out), &groundwork{r.context.Setting, r.others, r.learnt}, nil
}

func (w *Workspace) newRun(file model.File, others *index.View) *run {
	r := &run{setup: w.setup, source: file, text: file.Text, others: others}
	if len(w.listed) > 1 {
		r.twins = w.twins
	}
	if w.onNode {
		r.machine = w.Machine
	}
	if r.text != "" && !strings.HasSuffix(r.text, "\n") {
		r.text += lineEndAt(r.text, len(r.text))
	}
	return r
}

// identify cuts the text, and works out who reads it.
func (r *run) identify(name string, asked model.Target) {
	r.pieces = split.Cut(r.text)
	r.identity = classify.Identify(classify.File{
		Name:        name,
		Text:        r.text,
		Pieces:      r.pieces,
		Asked:       asked,
		Use:         r.others.Use(),
		Substituted: envsubst.Holds(r.text) && r.others.Flux().Substitutes,
		Chart:       r.others.Chart(),
		IsValues:    slices.Contains(r.valueFiles, name),
		OpenTofu:    hclcode.IsCode(name) && r.isForOpenTofu(name),
		Installed:   r.Installed,
		Required:    func() (model.Release, model.Release, bool) { return hclcode.RequiredVersion(r.moduleTexts(name)) },
	})
	r.context = rule.NewContext(name, r.identity.Setting, r.others.Kinds())
	if r.identity.Language == classify.YAML && r.identity.Template == "" {
		r.context.Untagged = r.text
	}
	r.learnt = make(map[string]*documentResult, len(r.pieces))
}

// reuse takes on the documents' results of the file's last check, if there was one and they still hold.
func (r *run) reuse(key resultKey) {
	earlier := r.results.takeOver(key, r.text, r.pieces)
	if earlier != nil && earlier.setting == r.context.Setting && r.others.HasKindsOf(earlier.others) {
		r.known = earlier.documents
		r.others.InheritKinds(earlier.others)
	}
}

// goOnFrom takes on the work of a first pass over the same text.
func (r *run) goOnFrom(first *run) {
	r.pieces, r.identity, r.known, r.parsed = first.pieces, first.identity, first.learnt, first.parsed
	r.context = rule.NewContext(first.context.Name, r.identity.Setting, r.others.Kinds())
	r.learnt = make(map[string]*documentResult, len(r.pieces))
	r.others.InheritKinds(first.others)
}

// moduleTexts returns the text of each file of the Terraform module that a file belongs to.
func (r *run) moduleTexts(name string) []string {
	texts := []string{r.text}
	for _, other := range r.others.List(path.Dir(name)) {
		if other != name && hclcode.IsCode(other) {
			texts = append(texts, r.others.Text(other))
		}
	}
	return texts
}

// isForOpenTofu reports whether a file's module has code that only OpenTofu reads, or a lock file that it wrote.
func (r *run) isForOpenTofu(name string) bool {
	isOnlyOpenTofus := func(name string) bool { return path.Ext(name) == ".tofu" }
	if isOnlyOpenTofus(name) || slices.ContainsFunc(r.others.List(path.Dir(name)), isOnlyOpenTofus) {
		return true
	}
	return strings.Contains(r.others.Text(path.Join(path.Dir(name), ".terraform.lock.hcl")), `"tofu init"`)
}

// catch runs a check, and returns what it panicked with, or nil. So a bug costs one rule on one text.
func catch(check func()) (cause any) {
	defer func() { cause = recover() }()
	check()
	return nil
}

// internalError says what was left out because of a panic.
func internalError(what string, cause any) finding {
	message := fmt.Sprintf("yamend failed while checking this for %s (%v), so that check is missing here", what, cause)
	return finding{Finding: model.Finding{
		Rule:     rule.InternalError.Name,
		Severity: model.Warning,
		Message:  message,
		Help:     "please report this, with the document if you can share it",
	}}
}
