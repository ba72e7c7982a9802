package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/report"
)

// details fills the rows under the panes: the line's path, and its finding or else what may stand there.
func details(a *app, height int) []line {
	s, f := &a.styles, a.current()
	if f.err != nil {
		return s.wrap(f.err.Error(), s.bad, a.width)
	}
	field := a.describe(f.shown, a.browser.line)
	found := a.browser.currentFinding(a)
	if found == nil {
		lines := append([]line{pathLine(a, field)}, fieldLines(a, field, a.width)...)
		unchecked := a.document(f.shown, f.shown.DocumentAt(a.browser.line)).Unchecked
		if unchecked != "" {
			lines = slices.Insert(lines, 1, s.wrap("not checked: "+unchecked, s.warn, a.width)...)
		}
		return lines
	}
	lines := findingLines(a, f.shown, *found)
	if len(lines) > height {
		// The remedy is the last line, and matters more than what stands before it.
		return append(lines[:height-1:height-1], lines[len(lines)-1])
	}
	if len(lines) < height && field.Path != "" && !movesLine(f.shown, *found) {
		lines = append(lines, make([]line, height-1-len(lines))...)
		lines = append(lines, line{{" " + s.safe(shorten(field.Path, a.width-2)), s.faint}})
	}
	return lines
}

// movesLine reports whether a finding's best fix only changes indentation. The line's path is then what is in doubt.
func movesLine(in *shown, f model.Finding) bool {
	if len(f.Fixes) == 0 {
		return false
	}
	source := in.source()
	for _, edit := range f.Fixes[0].Edits {
		upToEnd := in.File.Text[source.Start(source.At(edit.Start)):edit.End]
		if strings.Trim(upToEnd, " ") != "" || strings.Trim(edit.Text, " ") != "" {
			return false
		}
	}
	return len(f.Fixes[0].Edits) > 0
}

// mask hides the secrets that a finding's text may quote.
func (a *app) mask(in *shown, f model.Finding, text string) string {
	if a.reveal {
		return text
	}
	return in.source().Mask(text, f.Line, f.EndLine)
}

// describe tells what a line is. A slip can make a key of a secret, and so put it into the path.
func (a *app) describe(in *shown, number int) fixer.Field {
	field := in.Describe(number)
	if !a.reveal {
		field.Path = in.source().MaskWords(field.Path)
	}
	return field
}

// document returns one of a file's documents, with any secret in its name hidden.
func (a *app) document(in *shown, index int) model.Document {
	if a.reveal {
		return in.Documents[index]
	}
	return in.source().MaskDocument(in.Documents[index])
}

func findingLines(a *app, in *shown, f model.Finding) []line {
	s := &a.styles
	label := f.Severity.String() + ":"
	lines := s.wrap(label+" "+a.mask(in, f, f.Message)+" ["+f.Rule+"]", s.bold, a.width)
	rest := strings.TrimPrefix(lines[0][0].text, " "+label)
	lines[0] = line{{" " + label, s.ofStatus(f.Severity.Status())}, {rest, s.bold}}
	last := lines[len(lines)-1]
	text, cut := strings.CutSuffix(last[len(last)-1].text, "["+f.Rule+"]")
	if cut {
		last[len(last)-1].text = text
		lines[len(lines)-1] = append(last, piece{"[" + f.Rule + "]", s.faint})
	}
	consequence := display.Consequence(f)
	if consequence != "" {
		lines = append(lines, s.wrap(a.mask(in, f, consequence), paint{}, a.width)...)
	}
	switch {
	case len(f.Fixes) > 0:
		class := display.Safety(f.Fixes[0])
		if len(f.Fixes) > 1 {
			class += fmt.Sprintf(", %d readings", len(f.Fixes))
		}
		lines = append(lines, line{{" fix (" + class + "): ", s.good}, {text: s.safe(a.mask(in, f, f.Fixes[0].Title))}})
	case f.Help != "":
		lines = append(lines, s.wrap("help: "+a.mask(in, f, f.Help), s.good, a.width)...)
	}
	for _, other := range f.Related {
		place := fmt.Sprintf("see %s:%d: ", other.Path, other.Line)
		lines = append(lines, s.wrap(place+a.mask(in, f, other.Message), paint{}, a.width)...)
	}
	for _, built := range in.source().BuiltLines(f, 1, a.reveal) {
		lines = append(lines, line{{" built ", s.faint}, {text: s.safe(built.String())}})
	}
	return lines
}

func pathLine(a *app, field fixer.Field) line {
	s := &a.styles
	kind := field.Type
	if field.Required {
		kind += ", required"
	}
	return line{{" " + s.safe(shorten(field.Path, a.width-len(kind)-4)), s.bold}, {"  " + kind, s.faint}}
}

func fieldLines(a *app, field fixer.Field, width int) []line {
	s, in := &a.styles, a.current().shown
	var lines []line
	if field.Reading != "" && (a.reveal || len(in.source().Line(a.browser.line).Secrets) == 0) {
		reader := cmp.Or(string(in.Target.Consumer), "YAML 1.1")
		lines = s.wrap(reader+" reads this value as "+field.Reading, s.warn, width)
	}
	if len(field.Values) > 0 {
		lines = append(lines, s.wrap("values: "+strings.Join(field.Values, ", "), paint{}, width)...)
	}
	if len(field.Fields) > 0 {
		lines = append(lines, s.wrap("fields: "+strings.Join(field.Fields, ", "), s.faint, width)...)
	}
	return lines
}

func inspectPage(a *app) *pager {
	s, in, number := &a.styles, a.current().shown, a.browser.line
	field, document := a.describe(in, number), a.document(in, in.DocumentAt(number))
	return &pager{title: fmt.Sprintf("line %d of %s", number, in.File.Path), content: func(width int) []line {
		identity := display.Identity(document) + ", " + cmp.Or(document.APIVersion, "no apiVersion")
		lines := slices.Concat([]line{nil}, s.wrap(identity+": "+document.Status.String(), paint{}, width))
		if in.Target.Consumer != "" {
			lines = append(lines, s.wrap("checked for "+in.Target.String()+" ("+in.Basis+")", s.faint, width)...)
		}
		lines = slices.Concat(lines, []line{nil, pathLine(a, field), nil}, fieldLines(a, field, width))
		found := a.browser.currentFinding(a)
		if found != nil {
			lines = slices.Concat(lines, []line{nil}, findingLines(a, in, *found))
		}
		return lines
	}}
}

func manualPage(a *app, name string) *pager {
	s := &a.styles
	rule, _ := fixer.LookupRule(name)
	return &pager{title: name, content: func(width int) []line {
		lines := []line{nil}
		for i, text := range report.Manual(rule, min(width, 100)-4) {
			p := map[string]paint{"- ": s.gone, "+ ": s.good}[text[:min(2, len(text))]]
			if i == 0 {
				p = s.bold
			}
			lines = append(lines, line{{" " + s.safe(text), p}})
		}
		return lines
	}}
}
