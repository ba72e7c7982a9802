package fixer

import (
	"fmt"
	"hash/maphash"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/yamend/yamend/fixer/internal/project"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// run is one check of one file.
type run struct {
	checker *Checker
	source  model.File
	// text is the file's text with a final line end, as kubectl and kubeadm would add one.
	text     string
	context  *rule.Context
	language language
	basis    string
	owner    string
	// template names the language of a template that is never repaired, or is empty.
	template string

	// known holds the results of the check before, and learnt those of this one.
	known, learnt *memory
}

// memory holds the results of a file's documents, so that a later check parses only those that changed.
type memory struct {
	setting rule.Setting
	// definitions sums up the file's own CRDs, on which other documents' results depend.
	definitions uint64
	results     map[string]*documentResult
	// parsed counts the documents that had to be checked anew.
	parsed int
}

var definitionSeed = maphash.MakeSeed()

func (c *Checker) begin(file model.File, known *memory) *run {
	r := &run{checker: c, source: file, text: file.Text, known: known}
	if r.text != "" && !strings.HasSuffix(r.text, "\n") {
		r.text += lineEndAt(r.text, len(r.text))
	}
	name := c.options.Locate(file.Path)
	own := sync.OnceValue(func() *project.Definitions {
		definitions := &project.Definitions{}
		definitions.Add(name, r.text)
		return definitions
	})
	r.context = &rule.Context{Name: name, Project: c.project, Definition: func(group, kind string) *project.Definition {
		if definition := own().Find(group, kind, name); definition != nil {
			return definition
		}
		return c.project.Definitions().Find(group, kind, name)
	}}
	r.choose()
	return r
}

// finding is a problem with its verdict. Its offsets are those of the text that it was found in.
type finding = proof.Finding

// outcome is what a pass over a file's text found.
type outcome struct {
	findings  []finding
	pieces    []*rule.Piece
	unchecked []string
	broken    int
	err       error
}

// deepestRepair bounds how many layers of damage are looked behind.
const deepestRepair = 5

// file checks a text and proves the fixes.
func (r *run) file(text string, encoding model.Encoding, depth int) outcome {
	if r.language != yamlLanguage {
		out := r.whole(text)
		check := func(text string, _ bool) proof.State { return wholeState(text, r.whole(text)) }
		proof.Prove(proof.Subject{Text: text, Before: wholeState(text, out), Check: check})
		return out
	}
	if surface := r.surface(text); len(surface) > 0 {
		return r.behind(text, encoding, surface, depth)
	}
	out := r.documents(text)
	if out.err != nil {
		return out
	}
	wide := r.fileRules(text, encoding, out.pieces)
	out.findings = append(out.findings, wide...)
	if !slices.ContainsFunc(wide, func(found finding) bool { return len(found.Proposals) > 0 }) {
		return out
	}
	check := func(text string, recoded bool) proof.State {
		after := r.documents(text)
		if after.err != nil {
			return proof.State{Documents: []proof.Document{{Unreadable: true}}}
		}
		stored := encoding
		if recoded {
			stored = model.Encoding{}
		}
		after.findings = append(after.findings, r.fileRules(text, stored, after.pieces)...)
		return r.fileState(text, after)
	}
	proof.Prove(proof.Subject{Text: text, Before: r.fileState(text, out), Check: check})
	return out
}

// fileState is the check of a file, as the prover sees it.
func (r *run) fileState(text string, out outcome) proof.State {
	file := &rule.File{Context: r.context, Text: text}
	state := proof.State{Findings: out.findings, Documents: make([]proof.Document, len(out.pieces))}
	for i, piece := range out.pieces {
		document := proof.Document{Span: piece.Span, Unreadable: piece.Broken}
		document.Tree = func() *tree.Tree { return file.Open(piece).Tree }
		if !piece.Hollow {
			document.Digest = piece.Digest
		}
		state.Documents[i] = document
	}
	return state
}

// wholeState is the same for a text that is not cut into documents, and has no data to compare.
func wholeState(text string, out outcome) proof.State {
	whole := proof.Document{Span: model.Span{End: len(text)}, Unreadable: out.broken > 0, Opaque: true}
	return proof.State{Findings: out.findings, Documents: []proof.Document{whole}}
}

// surface returns the findings of the first Text rule that has any.
func (r *run) surface(text string) []finding {
	f := &rule.File{Context: r.context, Text: text}
	for _, each := range r.checker.rules {
		if each.Text != nil {
			if found := r.apply(each, &f.Reporter, "", func() { each.Text(f) }); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// whole checks a file that is not cut into YAML documents.
func (r *run) whole(text string) outcome {
	f := &rule.File{Context: r.context, Text: text}
	out := outcome{pieces: []*rule.Piece{{Piece: split.Piece{Span: model.Span{End: len(text)}, Filled: true}}}}
	out.unchecked = []string{map[language]string{
		helmTemplate:      "a Helm template: its actions and literal text were checked, but not what it renders",
		otherTemplate:     "a template: check what it renders",
		terraformLanguage: "Terraform code: only its can() guards were checked",
	}[r.language]}
	for _, each := range r.checker.rules {
		if check := map[language]func(*rule.File){helmTemplate: each.Template, terraformLanguage: each.Terraform}[r.language]; check != nil {
			out.findings = append(out.findings, r.apply(each, &f.Reporter, model.Kubectl, func() { check(f) })...)
		}
	}
	if f.Unreadable {
		out.broken = 1
	}
	return out
}

func (r *run) fileRules(text string, encoding model.Encoding, pieces []*rule.Piece) []finding {
	f := &rule.File{Context: r.context, Text: text, Encoding: encoding, Pieces: pieces, FinalNewline: len(r.text) == len(r.source.Text)}
	reader := (&rule.Document{Context: r.context}).Reader()
	var found []finding
	for _, each := range r.checker.rules {
		if each.File != nil {
			found = append(found, r.apply(each, &f.Reporter, reader, func() { each.File(f) })...)
		}
	}
	return found
}

// apply runs one rule and judges its problems. A panic costs that rule on that text, and says so.
func (r *run) apply(each *rule.Rule, reporter *rule.Reporter, reader model.Consumer, check func()) (found []finding) {
	if slices.Contains(r.checker.options.Ignore, each.Name) {
		defer func() { found = nil }() // it still runs, for the sake of its claims
	}
	defer func() {
		if cause := recover(); cause != nil {
			found = []finding{internalError(each.Name, cause)}
		}
		reporter.Problems = reporter.Problems[:0]
	}()
	check()
	for _, problem := range reporter.Problems {
		if judged, counts := judge(r.context, each, problem, reader); counts {
			found = append(found, judged)
		}
	}
	return found
}

func internalError(name string, cause any) finding {
	return finding{Finding: model.Finding{Rule: rules.InternalError.Name, Severity: model.Warning,
		Message: fmt.Sprintf("yamend failed while checking this for %s (%v), so that check is missing here", name, cause),
		Help:    "please report this, with the document if you can share it"}}
}

// documents cuts a text and checks each document that has not been checked before.
func (r *run) documents(text string) outcome {
	cut := split.Cut(text)
	store := make([]rule.Piece, len(cut))
	out := outcome{pieces: make([]*rule.Piece, len(cut)), unchecked: make([]string, len(cut))}
	results := make([]*documentResult, len(cut))
	r.prepareMemory(text, cut)
	var pending []int
	for i, piece := range cut {
		document := text[piece.Start:piece.End]
		if results[i] = r.learnt.results[document]; results[i] == nil && r.known != nil {
			results[i] = r.known.results[document]
		}
		if results[i] == nil {
			pending = append(pending, i)
		}
	}
	inParallel(len(pending), len(text), func(n int) {
		piece := cut[pending[n]]
		results[pending[n]] = r.document(text[piece.Start:piece.End], piece.Filled)
	})
	r.learnt.parsed += len(pending)
	for i, result := range results {
		if result.err != nil {
			return outcome{err: result.err}
		}
		r.learnt.results[text[cut[i].Start:cut[i].End]] = result
		store[i].Piece, store[i].Summary, store[i].Index = cut[i], result.summary, i
		out.pieces[i], out.unchecked[i] = &store[i], result.unchecked
		out.findings = append(out.findings, mapFindings(result.findings, func(span model.Span) (model.Span, bool) { return store[i].At(span), true })...)
		if result.summary.Broken {
			out.broken++
		}
	}
	return out
}

func (r *run) prepareMemory(text string, cut []split.Piece) {
	if r.learnt != nil {
		return
	}
	r.learnt = &memory{setting: r.context.Setting, results: make(map[string]*documentResult, len(cut))}
	for _, piece := range cut {
		if document := text[piece.Start:piece.End]; len(cut) > 1 && project.IsDefinition(document) {
			r.learnt.definitions += maphash.String(definitionSeed, document)
		}
	}
	if r.known != nil && (r.known.setting != r.learnt.setting || r.known.definitions != r.learnt.definitions) {
		r.known = nil
	}
}

// inParallel does some jobs on every core, if their text is large enough to pay for that.
func inParallel(jobs, size int, do func(job int)) {
	var next atomic.Int64
	work := func() {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			do(job)
		}
	}
	var helpers sync.WaitGroup
	for range min(jobs, runtime.GOMAXPROCS(0), size/(32<<10)+1) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
