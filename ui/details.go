package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// details makes the rows under the panes: the line's finding, or else what may stand there.
// It takes no more rows than it fills.
func details(c *common) []line {
	s, f, most := &c.styles, c.at.file, c.tallestFoot()
	var lines []line
	switch {
	case f.err != nil:
		lines = s.wrap(f.err.Error(), s.bad, c.width)
	case f.shown == nil:
		lines = s.wrap("This file is still to be checked.", s.faint, c.width)
	case c.finding() == nil:
		lines = append(refusalLines(c, f), briefFieldLines(c)...)
	default:
		return findingDetails(c, most)
	}
	return lines[:min(len(lines), most)]
}

// fieldAtCursor is empty while a long document is being parsed.
func fieldAtCursor(c *common) fixer.Field {
	if !c.current().canDescribe(c.at.line) {
		return fixer.Field{}
	}
	return c.describe(c.current(), c.at.line)
}

// briefFieldLines has a row for each thing that is known of a line with no finding. The inspector has them whole.
func briefFieldLines(c *common) []line {
	s, in, field := &c.styles, c.current(), fieldAtCursor(c)
	document := c.document(in, in.DocumentAt(c.at.line))
	lines := []line{{{" " + s.safe(display.Identity(document)), s.bold}, {"  " + s.safe(document.APIVersion), s.faint}}}
	if field.Path != "" {
		lines[0] = pathLine(c, field)
	}
	if document.Unchecked != "" {
		lines = append(lines, s.wrap("not checked: "+document.Unchecked, s.warn, c.width)...)
	}
	lines = append(lines, readingLines(c, field)...)
	if facts := display.Facts(field); facts != nil {
		lines = append(lines, line{{text: " " + s.safe(facts[0])}})
	}
	if field.Description != "" {
		lines = append(lines, line{{" " + s.safe(display.FirstSentence(field.Description)), s.faint}})
	}
	return lines
}

func findingDetails(c *common, most int) []line {
	in, found := c.current(), *c.finding()
	lines, remedy := findingLines(c, in, found)
	if len(lines) > most && remedy >= most {
		// The remedy matters more than what stands before it.
		return append(lines[:most-1:most-1], lines[remedy])
	}
	if path := fieldAtCursor(c).Path; path != "" && !movesLine(in, found) {
		lines = append(lines, line{{" " + c.styles.safe(shorten(path, c.width-2)), c.styles.faint}})
	}
	return lines[:min(len(lines), most)]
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

// findingLines puts a finding into words. It also returns the index of the line with its fix or help, or else 0.
func findingLines(c *common, in *shown, f model.Finding) (lines []line, remedy int) {
	s := &c.styles
	lines = messageLines(c, in, f)
	if consequence := display.Consequence(f); consequence != "" {
		lines = append(lines, s.wrap(c.mask(in, f, consequence), paint{}, c.width)...)
	}
	switch {
	case fixable(&f):
		class := display.Safety(bestFix(&f))
		if len(f.Fixes) > 1 {
			class += fmt.Sprintf(", %d readings", len(f.Fixes))
		}
		remedy = len(lines)
		lines = append(lines, line{{" fix (" + class + "): ", s.good}, {text: s.safe(c.mask(in, f, bestFix(&f).Title))}})
	case f.Help != "":
		remedy = len(lines)
		lines = append(lines, s.wrap("help: "+c.mask(in, f, f.Help), s.good, c.width)...)
	}
	for _, other := range f.Related {
		where := fmt.Sprintf("see %s:%d: ", other.Path, other.Line)
		lines = append(lines, s.wrap(where+c.mask(in, f, other.Message), paint{}, c.width)...)
	}
	for _, built := range in.source().BuiltLines(f, 1, c.reveal) {
		lines = append(lines, line{{" built ", s.faint}, {text: s.safe(built.String())}})
	}
	return lines, remedy
}

// messageLines has the severity in its colour, the message in bold, and the rule's name faint.
func messageLines(c *common, in *shown, f model.Finding) []line {
	s := &c.styles
	label, rule := f.Severity.String()+":", "["+f.Rule+"]"
	lines := s.wrap(label+" "+c.mask(in, f, f.Message)+" "+rule, s.bold, c.width)
	rest := strings.TrimPrefix(lines[0][0].text, " "+label)
	lines[0] = line{{" " + label, s.ofStatus(f.Severity.Status())}, {rest, s.bold}}
	last := lines[len(lines)-1]
	if text, isCut := strings.CutSuffix(last[len(last)-1].text, rule); isCut {
		last[len(last)-1].text = text
		lines[len(lines)-1] = append(slices.Clip(last), piece{rule, s.faint})
	}
	return lines
}

func pathLine(c *common, field fixer.Field) line {
	s, typ := &c.styles, display.TypeOf(field)
	return line{{" " + s.safe(shorten(field.Path, c.width-len(typ)-4)), s.bold}, {"  " + typ, s.faint}}
}

// readingLines say how the cursor's value is read, where that is not as it is written.
func readingLines(c *common, field fixer.Field) []line {
	if field.Reading == "" || c.hides(c.current(), c.at.line) {
		return nil
	}
	reader := cmp.Or(string(c.current().Target.Consumer), "YAML 1.1")
	return c.styles.wrap(reader+" reads this value as "+field.Reading, c.styles.warn, c.width)
}

// safetyOf names a fix's class, after a space.
func (s *styles) safetyOf(fix *model.Fix) piece {
	if fix.Safe {
		return piece{" " + display.Safety(fix), s.good}
	}
	return piece{" " + display.Safety(fix), s.warn}
}
