package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// excuseLeftOver checks a file as a patch, if it is not whole and something suggests that it is one.
func (r *run) excuseLeftOver(out *outcome) {
	mayBePatch := r.context.Target.Consumer == consumer.Cluster && !r.context.Asked && !r.context.Partial
	if !mayBePatch || !slices.ContainsFunc(out.findings, isRefused) || r.others.WhyPatch() == "" {
		return
	}
	setting := r.context.Setting
	setting.Patch, setting.Partial = true, true
	asPatch := *r
	asPatch.context = rule.NewContext(r.context.Name, setting, r.others.Kinds())
	asPatch.known, asPatch.learnt = nil, map[string]*documentResult{}
	other, err := asPatch.checkText()
	switch {
	case err != nil:
	case r.others.Use().IsLeftOver && r.isSwitchedOff():
		*out = other
		r.identity.Unchecked = "whether it is whole: the kustomization beside it has it switched off"
		// No server sees it as things stand.
		for i, found := range out.findings {
			if found.Affects.Consumer == consumer.Cluster && (found.Stage == rule.ShapeStage || found.Stage == rule.ValueStage) {
				out.findings[i].Severity = min(found.Severity, model.Warning)
			}
		}
	case len(errorsOf(other.findings)) < len(errorsOf(out.findings)):
		*out = other
		r.identity.Unchecked = "whether it is whole: " + r.others.WhyPatch() + ", so it may be a patch"
	}
}

// guardLeftOver leaves for review each fix that changes the version of a file which a transformer may patch with.
// No build has that patch, and it has to agree with its object.
func (r *run) guardLeftOver(out *outcome) {
	safe := safeFixesOfData(out.findings)
	if safe == nil || !r.others.Use().IsLeftOver {
		return
	}
	kustomization := r.others.KustomizationIn(path.Dir(r.context.Name))
	if kustomization == "" || !strings.Contains(r.others.Text(kustomization), "transformers:") {
		return
	}
	isOfVersion := func(edit model.Edit) bool {
		return strings.HasPrefix(r.text[tree.LineStart(r.text, edit.Start):], "apiVersion:")
	}
	for _, fix := range safe {
		if fix.Safe && slices.ContainsFunc(fix.Edits, isOfVersion) {
			leaveForReview(fix, "A transformer of the kustomization beside this file may patch with it.")
		}
	}
}

// isSwitchedOff reports whether a comment in the kustomization beside the file is an entry that would name it.
func (r *run) isSwitchedOff() bool {
	folder, entry := path.Split(r.context.Name)
	kustomization := r.others.KustomizationIn(path.Clean(folder))
	if kustomization == "" {
		kustomization, entry = r.others.KustomizationIn(path.Dir(path.Clean(folder))), path.Join(path.Base(folder), entry)
	}
	for line := range strings.Lines(r.others.Text(kustomization)) {
		words := strings.Fields(line)
		isItemInComment := len(words) > 1 && strings.HasPrefix(words[0], "#") && strings.Contains(line, "- ")
		if isItemInComment && path.Clean(words[len(words)-1]) == entry {
			return true
		}
	}
	return false
}
