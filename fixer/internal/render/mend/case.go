// Package mend leads from a fault in what a chart renders back to the line that a person wrote, and proposes repairs
// in that line's own terms. It only proposes: the engine renders again with each, and keeps those that help.
package mend

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Case is one way to render a chart: its files as they stand, with some values.
type Case struct {
	*chart.Renderer
	// Setting has the values that come from no file. They win over those of Given.
	Setting chart.Setting
	// Given are the files of values that are laid over the chart's own, as under `-f`. A later one wins.
	Given []model.File
	// Read returns the text of a chart's values.yaml, and edited holds those that differ from it.
	Read   func(name string) string
	edited []model.File
	// Repairs are those that have led from the files as they stand to this case, in order.
	Repairs []Repair
}

// Render renders the templates that are wanted.
func (c Case) Render(wanted func(*chart.Output) bool) []*chart.Output {
	return c.Renderer.Render(c.wholeSetting(), wanted)
}

// Scopes lists the charts that take part, with their values.
func (c Case) Scopes() []chart.Scope { return c.Chart.Scopes(c.wholeSetting()) }

func (c Case) wholeSetting() chart.Setting {
	setting := c.Setting
	setting.Values = c.givenValues()
	return setting
}

func (c Case) givenValues() map[string]any {
	var layers []map[string]any
	for _, file := range c.Given {
		values, _ := chart.ParseValues(file.Text) // the check of that file says why it does not parse
		if c.Setting.IsHelm4 && len(chart.ValueDocuments(file.Text)) > 1 {
			values = chart.ParseAllValues(file.Text)
		}
		layers = append(layers, values)
	}
	return chart.Overlay(append(layers, c.Setting.Values)...)
}

// Text returns the text of a template or a file of values.
func (c Case) Text(name string) string {
	for _, file := range slices.Concat(c.edited, c.Given) {
		if file.Path == name {
			return file.Text
		}
	}
	for _, each := range c.Chart.All() {
		for _, template := range each.Templates {
			if template.Path == name {
				return template.Text
			}
		}
	}
	return c.Read(name)
}

// With returns the case in which a repair has been made.
func (c Case) With(repair Repair) (Case, error) {
	text, err := model.Apply(c.Text(repair.Path), repair.Edits)
	if err != nil {
		return Case{}, err
	}
	file := model.File{Path: repair.Path, Text: text}
	c.edited = append([]model.File{file}, c.edited...)
	c.Repairs = append(slices.Clip(c.Repairs), repair)
	c.Given = slices.Clone(c.Given)
	for i := range c.Given {
		if c.Given[i].Path == file.Path {
			c.Given[i] = file
		}
	}
	c.Renderer, err = c.Renderer.With(file.Path, text)
	return c, err
}

// Cause is a kind of slip in a template. Each is reported under a rule of its own.
type Cause uint8

// The causes.
const (
	// InText is a fault of the literal text or of a value, which keeps the name of the rule that found it.
	InText Cause = iota
	Unparsable
	Failed
	OverLimit
	OutsideChart
	Unloadable
	WrongIndent
	WrongTrim
	MisplacedEnd
	NotConverted
	NotQuoted
	UnknownValue
	UnknownHelper
	WrongScope
	LineShifted
	InComment
	AgainstSchema
	Unread
	Misencoded
)

// Place is a span of one of the chart's files.
type Place struct {
	Path string
	model.Span
}

// Repair is a slip that may have happened, and the edits of its file that would undo it.
type Repair struct {
	Cause Cause
	Place
	// Message says what the slip is, and Title what the edits do.
	Message, Title string
	Edits          []model.Edit
	// Price ranks the repairs that help equally. See prices.go.
	Price int
	// Safe is true where the repair's own evidence leaves no doubt. The engine still has to prove it.
	Safe bool
	// restsOn, if set, is the value that the repair has a template read, such as ".Values.image".
	restsOn string
}

// IsBorneOut reports whether the chart already reads the value that a repair turns to, if there is one. Otherwise
// the slip may as well be in values.yaml, and the files that its users give have the template's spelling.
func (c Case) IsBorneOut(repair Repair) bool {
	if repair.restsOn == "" {
		return true
	}
	reading := regexp.MustCompile(regexp.QuoteMeta(repair.restsOn) + `\b`)
	reads := func(template *chart.Template) bool { return reading.MatchString(template.Text) }
	return slices.ContainsFunc(c.Chart.All(), func(each *chart.Chart) bool { return slices.ContainsFunc(each.Templates, reads) })
}

// OnlyIndents reports whether a repair changes nothing but spaces, or how an action indents.
func (c Case) OnlyIndents(repair Repair) bool {
	text := c.Text(repair.Path)
	return repair.Cause == WrongIndent || !slices.ContainsFunc(repair.Edits, func(edit model.Edit) bool {
		return strings.Trim(text[edit.Start:edit.End]+edit.Text, " ") != ""
	})
}

func splice(start, end int, text string) []model.Edit {
	return []model.Edit{{Span: model.Span{Start: start, End: end}, Text: text}}
}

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

func show(text string) string { return "`" + text + "`" }
