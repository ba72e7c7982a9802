package engine

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// checkFile checks each document of a text, then all of them together, and has the fixes of that last part proved.
func (r *run) checkFile(text string) (outcome, error) {
	out, err := r.checkAllStages(text, r.source.Encoding)
	if err != nil {
		return outcome{}, err
	}
	if slices.ContainsFunc(out.findings, hasProposals) {
		proof.Prove(proof.Subject{Text: text, Before: r.fileState(text, out), Check: r.checkFileCopy})
	}
	return out, nil
}

func hasProposals(found finding) bool { return len(found.Proposals) > 0 }

// checkFileCopy checks a text with fixes made, for the prover.
func (r *run) checkFileCopy(text string, recoded bool) proof.State {
	encoding := r.source.Encoding
	if recoded {
		encoding = model.Encoding{}
	}
	out, err := r.checkAllStages(text, encoding)
	if err != nil {
		return overLimit
	}
	return r.fileState(text, out)
}

// overLimit is the state of a copy that a fix has made too large to read.
var overLimit = proof.State{Documents: []proof.Document{{Unreadable: true}}}

// checkAllStages has the documents checked, and adds the file stage and the project stage.
func (r *run) checkAllStages(text string, encoding model.Encoding) (outcome, error) {
	out, err := r.checkDocuments(text)
	if err != nil {
		return outcome{}, err
	}
	file := &rule.File{
		Context:      r.context,
		Text:         text,
		FinalNewline: len(r.text) == len(r.source.Text),
		Encoding:     encoding,
		Pieces:       out.pieces,
	}
	for _, each := range r.plan.file {
		cause := catch(func() { each.check.Run(file) })
		out.findings = append(out.findings, r.judgeAll(each.rule, rule.FileStage, nil, file.Take(), cause)...)
	}
	project := &rule.Project{File: file, Others: r.others, Machine: r.machine}
	for _, each := range r.plan.project {
		cause := catch(func() { each.check.Run(project) })
		out.findings = append(out.findings, r.judgeAll(each.rule, rule.ProjectStage, nil, file.Take(), cause)...)
	}
	out.findings = append(out.findings, r.checkLinks(file)...)
	out.followed = project.Followed
	return out, nil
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
