package mend

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file tells the edits of a template that are right for any values from those that are right for some.

// holdsForAnyValues reports whether an edit means the same under values other than those that were rendered.
func (t *translation) holdsForAnyValues(edit model.Edit) bool {
	// A helper may also serve a branch that is off, where its text stands in a place of another type.
	in := t.of(t.output.Template)
	if t.path != t.output.Template.Path || in.isInDefinition(edit.Start) {
		return false
	}
	text := in.Text
	before := text[tree.LineStart(text, edit.Start):edit.Start]
	after := text[edit.End:tree.LineEnd(text, edit.End)]
	// An action beside the edit may print more of the same scalar, as in `8080{{ if .Values.tls }},8443{{ end }}`.
	untilAction, _, hasAction := strings.Cut(after, "{{")
	if strings.Contains(before, "}}") || hasAction && !strings.Contains(untilAction, ":") {
		return false
	}
	if strings.ContainsAny(edit.Text, `"'`) && (mayGoOn(text, edit.Start) || in.mayJoinLine(edit.End)) {
		return false
	}
	// Another version has other fields, which a branch that is off or a value may give. The old one may also be
	// there for the clusters that have no other, or for another of the kinds that a value chooses.
	isOfVersion := strings.Contains(before, "apiVersion:")
	if isOfVersion && !strings.EqualFold(text[edit.Start:edit.End], edit.Text) {
		return false
	}
	return !in.hasChosenParent(edit.Start)
}

// isInDefinition reports whether an offset lies within a `define` or a `block`.
func (s *source) isInDefinition(offset int) bool {
	return slices.ContainsFunc(s.blocksAround(offset), func(opening gotmpl.Action) bool {
		return opening.Word() == "define" || opening.Word() == "block"
	})
}

// blocksAround returns the actions that open the blocks around an offset, from the outermost.
func (s *source) blocksAround(offset int) []gotmpl.Action {
	var open []gotmpl.Action
	for _, a := range s.actions[:s.after(offset)] {
		if a.Opens() {
			open = append(open, a)
		} else if a.Word() == "end" && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return open
}

// hasChosenParent reports whether the key above a line stands in a block that has ended before that line.
// With other values the line then belongs to another key.
func (s *source) hasChosenParent(offset int) bool {
	start := tree.LineStart(s.Text, offset)
	column := firstWord(s.Text, start) - start
	for _, line := range slices.Backward(gotmpl.LiteralLines(s.Text)) {
		if line.Offset >= start || line.Indent >= column {
			continue
		}
		own, parents := s.blocksAround(offset), s.blocksAround(line.Offset)
		return len(parents) > len(own) || !slices.Equal(parents, own[:len(parents)])
	}
	return false
}

// mayJoinLine reports whether the actions below a line may print at its end, since they trim its line break away.
func (s *source) mayJoinLine(offset int) bool {
	end := tree.LineEnd(s.Text, offset)
	for _, a := range s.actions[s.after(end):] {
		between := s.Text[end:max(end, a.Start)]
		if strings.TrimSpace(between) != "" || between != "" && !a.TrimsLeft {
			return false
		}
		if a.Prints() {
			return !strings.Contains(a.Body, "nindent")
		}
		end = a.End
		restOfLine := strings.TrimSpace(s.Text[end:tree.LineEnd(s.Text, end)])
		if restOfLine != "" && !strings.HasPrefix(restOfLine, "{{") {
			return true
		}
	}
	return false
}

// mayGoOn reports whether the scalar at an offset of a template may have more of itself on another line.
func mayGoOn(text string, offset int) bool {
	start := tree.LineStart(text, offset)
	first := firstWord(text, start)
	if first == offset && strings.HasSuffix(strings.TrimSpace(text[:start]), "}}") {
		return true
	}
	for line := range strings.Lines(text[tree.NextLine(text, offset):]) {
		content := strings.TrimSpace(line)
		isDeeper := content != "" && strings.Index(line, content) > first-start
		if isDeeper || content != "" && !strings.HasPrefix(content, "{{") {
			return isDeeper
		}
	}
	return false
}
