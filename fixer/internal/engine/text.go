package engine

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// deepestRepair bounds how many layers of damage are looked behind.
const deepestRepair = 5

// leftOutOf says what the check of a file cannot see, where the file is no plain YAML.
var leftOutOf = map[classify.Language]string{
	classify.HelmTemplate:  "what it renders, which needs a chart that Helm can load",
	classify.HelmText:      "what it renders, which needs a chart that Helm can load",
	classify.OtherTemplate: "a template: check what it renders",
	classify.TerraformCode: "Terraform code: only its can() guards and yamlencode() calls were checked",
}

// checkText is the first stage, and leads to the others.
func (r *run) checkText() (outcome, error) {
	if r.identity.Language == classify.YAML {
		return r.checkYAML(r.text, 0)
	}
	out := r.checkCode(r.text, false)
	proof.Prove(proof.Subject{
		Text:   r.text,
		Before: uncutState(r.text, out),
		Check:  func(text string, recoded bool) proof.State { return uncutState(text, r.checkCode(text, recoded)) },
	})
	return out, nil
}

// checkCode checks a text in another language than YAML. Such a text has no other stage.
func (r *run) checkCode(text string, recoded bool) outcome {
	out := uncut(text, leftOutOf[r.identity.Language])
	for _, each := range r.plan.text[r.identity.Language] {
		found, unreadable := r.runTextCheck(each, text, recoded)
		out.findings = append(out.findings, found...)
		if unreadable {
			out.broken = 1
		}
	}
	return out
}

func (r *run) runTextCheck(each bound[rule.TextCheck], text string, recoded bool) (found []finding, unreadable bool) {
	given := &rule.Text{Context: r.context, Text: text, Others: r.others, IsRendered: r.built != nil && r.built.isBuilt}
	if !recoded {
		given.Encoding = r.source.Encoding
	}
	cause := catch(func() { each.check.Run(given) })
	return r.judgeAll(each.rule, rule.TextStage, nil, given.Take(), cause), given.Unreadable
}

// checkYAML checks a text that has had some layers taken off it already.
func (r *run) checkYAML(text string, depth int) (outcome, error) {
	found := r.outermostLayer(text)
	if len(found) == 0 {
		return r.checkFile(text)
	}
	stateOf := func(text string, found []finding) proof.State {
		return uncutState(text, outcome{findings: found, broken: 1})
	}
	proof.Prove(proof.Subject{
		Text:   text,
		Before: stateOf(text, found),
		Check:  func(text string, _ bool) proof.State { return stateOf(text, r.outermostLayer(text)) },
	})
	return r.lookUnder(text, found, depth)
}

// outermostLayer returns the findings of the first text check that has any.
func (r *run) outermostLayer(text string) []finding {
	for _, each := range r.plan.text[classify.YAML] {
		found, _ := r.runTextCheck(each, text, false)
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// lookUnder adds to a layer's findings those that its fixes would bring to light.
func (r *run) lookUnder(text string, layer []finding, depth int) (outcome, error) {
	var best []*model.Fix
	for _, found := range layer {
		if len(found.Fixes) > 0 {
			best = append(best, found.Fixes[0])
		}
	}
	edits := offsets.EditsOf(offsets.Compatible(best))
	repaired, err := model.Apply(text, edits)
	if err != nil || len(edits) == 0 || depth == deepestRepair {
		out := uncut(text, "the rest, until this is mended")
		out.findings, out.broken = layer, 1
		return out, nil //nolint:nilerr // edits that do not fit leave the rest unchecked, and that is said
	}

	out, err := r.checkYAML(repaired, depth+1)
	if err != nil {
		return outcome{}, err
	}
	through := offsets.Through(edits)
	for _, piece := range out.pieces {
		piece.Span = model.Span{Start: through.Back(piece.Start), End: through.Back(piece.End)}
	}
	allSafe := !slices.ContainsFunc(best, func(fix *model.Fix) bool { return !fix.Safe })
	out.findings = slices.Concat(layer, mapBack(out.findings, edits, allSafe))
	out.broken = len(out.pieces)
	return out, nil
}

// uncut starts the outcome of a text that is not cut into documents.
func uncut(text, leftOut string) outcome {
	whole := &rule.Piece{Piece: split.Piece{Span: model.Span{End: len(text)}, Filled: true}}
	return outcome{pieces: []*rule.Piece{whole}, unchecked: []string{leftOut}}
}

// uncutState is such an outcome as the prover sees it. It has no data to compare.
func uncutState(text string, out outcome) proof.State {
	whole := proof.Document{Span: model.Span{End: len(text)}, Unreadable: out.broken > 0, Opaque: true}
	return proof.State{Findings: out.findings, Documents: []proof.Document{whole}}
}
