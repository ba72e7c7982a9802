package ui

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/report"
)

// widestProse keeps a paragraph readable on a wide screen.
const widestProse = 100

// inspectPage tells all that is known of the line under the cursor.
func inspectPage(c *common) *pager {
	page := &pager{title: fmt.Sprintf("line %d of %s", c.at.line, shorten(c.at.file.path(), c.width/2))}
	end, hasEnd := otherEnd(c.current(), c.at)
	if hasEnd {
		page.passes = append(page.passes, c.keys.follow)
	}
	page.passes = append(page.passes, c.keys.changeValue, c.keys.addLine)
	page.content = func(c *common) []line {
		field := c.describe(c.current(), c.at.line)
		blocks := [][]line{identityLines(c), factLines(c, field)}
		if found := c.finding(); found != nil {
			lines, _ := findingLines(c, c.current(), *found)
			blocks = append(blocks, lines)
		}
		if hasEnd {
			blocks = append(blocks, otherEndLines(c, end))
		}
		blocks = append(blocks, decodedLines(c, field.Encoded))
		for _, paragraph := range display.Paragraphs(field.Description) {
			blocks = append(blocks, c.styles.wrap(paragraph, paint{}, min(c.width, widestProse)))
		}
		if len(field.Fields) > 0 {
			blocks = append(blocks, c.styles.wrap("fields: "+strings.Join(field.Fields, ", "), c.styles.faint, c.width))
		}
		return spaced(blocks)
	}
	return page
}

// spaced puts a blank row before each block that has any.
func spaced(blocks [][]line) []line {
	var lines []line
	for _, block := range blocks {
		if len(block) > 0 {
			lines = slices.Concat(lines, []line{nil}, block)
		}
	}
	return lines
}

func identityLines(c *common) []line {
	s, in := &c.styles, c.current()
	document := c.document(in, in.DocumentAt(c.at.line))
	identity := display.Identity(document) + ", " + cmp.Or(document.APIVersion, "no apiVersion")
	lines := s.wrap(identity+": "+statusOf(document).String(), paint{}, c.width)
	if in.Target.Consumer != "" {
		lines = append(lines, s.wrap("checked for "+in.Target.String()+" ("+in.Basis+")", s.faint, c.width)...)
	}
	if document.Unchecked != "" {
		lines = append(lines, s.wrap("not checked: "+document.Unchecked, s.warn, c.width)...)
	}
	return lines
}

func factLines(c *common, field fixer.Field) []line {
	if field.Path == "" {
		return nil
	}
	lines := append([]line{pathLine(c, field)}, readingLines(c, field)...)
	for _, fact := range display.Facts(field) {
		lines = append(lines, c.styles.wrap(fact, paint{}, c.width)...)
	}
	return lines
}

func otherEndLines(c *common, end model.Related) []line {
	s := &c.styles
	what := c.mask(c.current(), model.Finding{Line: c.at.line, EndLine: c.at.line}, end.Message)
	return s.wrap(fmt.Sprintf("points at %s:%d: %s", end.Path, end.Line, what), s.note, c.width)
}

// decodedLines shows what some base64 stands for. That is a secret as often as not, so it waits until those are shown.
func decodedLines(c *common, encoded string) []line {
	const mostLines = 200
	s := &c.styles
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case encoded == "" || err != nil:
		return nil
	case !c.reveal:
		return s.wrap(c.keys.reveal.Help().Key+" shows the value decoded.", s.faint, c.width)
	case !utf8.Valid(decoded):
		return s.wrap("decoded: "+display.Count(len(decoded), "byte")+" that are no text", paint{}, c.width)
	}
	heading := "decoded, " + display.Count(len(decoded), "byte")
	if strings.HasSuffix(string(decoded), "\n") {
		heading += ", with a line end at its end"
	}
	lines := []line{{{" " + heading + ":", s.faint}}}
	for text := range strings.Lines(string(decoded)) {
		if len(lines) > mostLines {
			return append(lines, line{{"   " + s.more, s.faint}})
		}
		text = strings.ToValidUTF8(text[:min(len(text), longestTyped)], "")
		for part := range strings.SplitSeq(ansi.Hardwrap(s.safe(strings.TrimSuffix(text, "\n")), c.width-4, true), "\n") {
			lines = append(lines, line{{"   " + part, s.text}})
		}
	}
	return lines
}

func manualPage(name string) *pager {
	rule, _ := fixer.LookupRule(name)
	return &pager{title: name, content: func(c *common) []line {
		s, lines := &c.styles, []line{nil}
		for i, text := range report.Manual(rule, min(c.width, widestProse)-4) {
			var colour paint
			switch {
			case i == 0:
				colour = s.bold
			case strings.HasPrefix(text, "- "):
				colour = s.gone
			case strings.HasPrefix(text, "+ "):
				colour = s.good
			}
			lines = append(lines, line{{" " + s.safe(text), colour}})
		}
		return lines
	}}
}
