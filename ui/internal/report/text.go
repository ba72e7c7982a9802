package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

type textFormat struct{ Options }

func (t textFormat) Join(w io.Writer, files []string) error { return concatenate(w, files) }

func (t textFormat) paint(code, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func colourOf(severity model.Severity) string {
	return [...]string{model.Note: "1;36", model.Warning: "1;33", model.Error: "1;31"}[severity]
}

func (t textFormat) File(file *File) string {
	// A long report that is joined once takes a fraction of the memory of one that grows.
	var parts []string
	var part bytes.Buffer
	path := display.Escape(file.File.Path)
	for _, f := range file.Shown {
		if f.Severity > model.Note || t.Notes {
			t.finding(&part, file, f, path)
			parts = append(parts, inertLines(part.String()))
			part.Reset()
		}
	}
	t.ending(&part, file, path)
	parts = append(parts, inertLines(part.String()))
	return strings.Join(parts, "")
}

func inertLines(text string) string {
	var inert strings.Builder
	inert.Grow(len(text))
	for line := range strings.Lines(text) {
		inert.WriteString(Inert(line))
	}
	return inert.String()
}

// ending writes what was not checked, and the real consumer's answer.
func (t textFormat) ending(out *bytes.Buffer, file *File, path string) {
	for i, document := range file.Documents {
		if display.IsUnchecked(document) && t.Unchecked {
			fmt.Fprintf(out, "%s:%d: not checked: %s\n", path, document.Line, display.Escape(t.document(file, i).Unchecked))
		}
	}
	if answer := file.Answer; answer != nil {
		if answer.Line > 0 {
			path += ":" + strconv.Itoa(answer.Line)
		}
		fmt.Fprintf(out, "%s: %s\n", path, answer.Summary())
		for line := range strings.Lines(t.answer(file)) {
			out.WriteString("    > " + display.Escape(strings.TrimRight(line, "\r\n")) + "\n")
		}
	}
}

func (t textFormat) finding(out *bytes.Buffer, file *File, f model.Finding, path string) {
	show := func(text string) string { return display.Escape(t.mask(file, f, text)) }
	fmt.Fprintf(out, "%s:%d:%d: %s: %s [%s]\n", path, f.Line, f.Column, t.paint(colourOf(f.Severity), f.Severity.String()), t.paint("1", show(f.Message)), f.Rule)
	const mostLines = 3
	for number := f.Line; number <= min(f.EndLine, f.Line+mostLines-1); number++ {
		t.excerpt(out, file, f, number)
	}
	if more := f.EndLine - f.Line + 1 - mostLines; more > 0 {
		fmt.Fprintf(out, "      | and %s\n", display.Count(more, "more line"))
	}
	if source := file.Documents[f.Document].Source; source != "" {
		fmt.Fprintf(out, "  source: %s\n", display.Escape(source))
	}
	t.builtAndRelated(out, file, f)
	if consequence := display.Consequence(f); consequence != "" {
		fmt.Fprintf(out, "  %s\n", show(consequence))
	}
	switch {
	case len(f.Fixes) > 0:
		advice := display.Safety(f.Fixes[0]) + " fix"
		if len(f.Fixes) > 1 {
			advice += fmt.Sprintf(", 1 of %d readings", len(f.Fixes))
		}
		if f.Severity == model.Note && f.Affects == file.Target {
			advice += ", in the app"
		} else if f.Severity == model.Note {
			advice += ", with --for " + f.Affects.Flag()
		}
		fmt.Fprintf(out, "  %s: %s (%s)\n", t.paint("32", "help"), show(f.Fixes[0].Title), advice)
	case f.Help != "":
		fmt.Fprintf(out, "  %s: %s\n", t.paint("32", "help"), show(f.Help))
	}
	out.WriteString("\n")
}

// builtAndRelated writes the lines in which a fault shows once it is built, and the other places that bear on it.
func (t textFormat) builtAndRelated(out *bytes.Buffer, file *File, f model.Finding) {
	const around = 2
	for i, line := range file.lines().BuiltLines(f, around, t.ShowSecrets) {
		if i == 0 {
			fmt.Fprintf(out, "  built from %s:\n", display.Escape(f.Built.Name))
		}
		fmt.Fprintln(out, display.Escape(line.String()))
	}
	for _, other := range f.Related {
		message := display.Escape(t.mask(file, f, other.Message))
		fmt.Fprintf(out, "  see %s:%d: %s\n", display.Escape(other.Path), other.Line, message)
	}
}

// excerpt writes a line of the file, and for a finding of one line the marks under its span.
func (t textFormat) excerpt(out *bytes.Buffer, file *File, f model.Finding, number int) {
	line := file.lines().Line(number)
	if t.ShowSecrets {
		line.Secrets = nil
	}
	offset := file.lines().Start(number)
	start, end := min(max(f.Start-offset, 0), len(line.Text)), min(f.End-offset, len(line.Text))
	text := line.Text
	if len(line.Secrets) > 0 {
		var move func(int) int
		text, move = line.Masked()
		start, end = move(start), move(end)
	}
	// A long line is cut to what surrounds the start of the span.
	const before, after = 60, 100
	from, to, lead, trail := 0, len(text), "", ""
	if start > before {
		from, lead = runeStart(text, start-before), "..."
	}
	if len(text) > start+after {
		to, trail = runeStart(text, start+after), "..."
	}
	digits := max(5, len(strconv.Itoa(f.EndLine)))
	fmt.Fprintf(out, "%*d | %s%s%s\n", digits, number, lead, display.Escape(text[from:to]), trail)
	if f.Line == f.EndLine {
		indent := len(lead) + ansi.StringWidth(display.Escape(text[from:start]))
		marks := strings.Repeat("^", max(1, ansi.StringWidth(display.Escape(text[start:max(start, min(end, to))]))))
		fmt.Fprintf(out, "%*s | %s%s\n", digits, "", strings.Repeat(" ", indent), t.paint(colourOf(f.Severity), marks))
	}
}

func runeStart(text string, at int) int {
	for back := 0; back < utf8.UTFMax-1 && at > 0 && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}
