package mend

import (
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file finds the actions of the templates that can be edited.

// source is a template with its actions.
type source struct {
	*chart.Template
	actions []gotmpl.Action
}

// sources holds the templates that have been looked at.
type sources map[*chart.Template]*source

// of returns nil for a template that cannot be edited: one within an archive, or the text of a `tpl`.
func (all sources) of(template *chart.Template) *source {
	if template == nil || template.Path == "" {
		return nil
	}
	if all[template] == nil {
		all[template] = &source{template, gotmpl.Actions(template.Text)}
	}
	return all[template]
}

// after returns the index of the first action that ends after an offset.
func (s *source) after(offset int) int {
	return sort.Search(len(s.actions), func(i int) bool { return s.actions[i].End > offset })
}

// action is one of a template's actions.
type action struct {
	gotmpl.Action
	in *source
}

// actionOf returns the action of a site, and false for literal text or a template that cannot be edited.
func (all sources) actionOf(site *chart.Site) (action, bool) {
	in := all.of(site.Template)
	if in == nil || site.Role == chart.Literal {
		return action{}, false
	}
	index := in.after(site.Start)
	if index == len(in.actions) {
		return action{}, false
	}
	return action{in.actions[index], in}, true
}

// bodySpan returns where the action's code stands, without braces, trim marks and spaces.
func (a action) bodySpan() model.Span {
	start := a.Start + strings.Index(a.in.Text[a.Start+len("{{"):a.End], a.Body) + len("{{")
	return model.Span{Start: start, End: start + len(a.Body)}
}

// column returns the column of an action that starts its line, and otherwise -1.
func (a action) column() int {
	before := a.in.Text[tree.LineStart(a.in.Text, a.Start):a.Start]
	if strings.TrimLeft(before, " \t") != "" {
		return -1
	}
	return len(before)
}

// endsLine reports whether only white space follows the action on its line.
func (a action) endsLine() bool {
	return strings.TrimSpace(a.in.Text[a.End:tree.LineEnd(a.in.Text, a.End)]) == ""
}

// repair starts a repair that stands on the action.
func (a action) repair(cause Cause, price int, message, title string, edits ...[]model.Edit) Repair {
	return Repair{
		Cause:   cause,
		Place:   Place{a.in.Path, a.Span},
		Message: message,
		Title:   title,
		Edits:   slices.Concat(edits...),
		Price:   price,
	}
}
