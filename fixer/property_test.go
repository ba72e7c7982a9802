package fixer

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// comments lists a text's comments, less any characters that are no text.
func comments(text string) []string {
	var all []string
	for line := range outline.All(text) {
		if comment := strings.TrimSpace(line.Text[line.Comment:]); comment != "" && utf8.ValidString(comment) && !strings.ContainsFunc(comment, func(c rune) bool { return !unicode.IsPrint(c) }) {
			all = append(all, comment)
		}
	}
	return all
}

func assertKeepsComments(t testing.TB, before, after string) {
	t.Helper()
	for _, comment := range comments(before) {
		if !strings.Contains(after, comment) {
			t.Errorf("the comment %q is lost:\n%s", comment, after)
		}
	}
}

func TestAFixChangesNoByteOutsideItsEdits(t *testing.T) {
	for _, g := range goldens(t) {
		report := g.check(t, g.file)
		for _, f := range report.Findings {
			for _, fix := range f.Fixes {
				after, err := report.With(fix)
				if err != nil {
					t.Fatalf("%s: %v", g.name(), err)
				}
				rest, done := after.File.Text, 0
				for _, edit := range fix.Edits {
					var ok bool
					if rest, ok = strings.CutPrefix(rest, g.file.Text[done:edit.Start]+edit.Text); !ok {
						t.Fatalf("%s: %s changed a byte before offset %d", g.name(), fix.Title, edit.Start)
					}
					done = edit.End
				}
				if rest != g.file.Text[done:] {
					t.Errorf("%s: %s changed the end of the file", g.name(), fix.Title)
				}
			}
		}
	}
}

// commented puts a comment above and behind each line that can take one.
func commented(text string) string {
	var out strings.Builder
	for i, line := range outline.Scan(text) {
		if line.Role == outline.Content && line.HasKey && i > 0 {
			fmt.Fprintf(&out, "%s# above %d, für 東京\n", line.Text[:line.Indent], i)
		}
		if out.WriteString(line.Text); line.Role == outline.Content && line.Comment == len(line.Text) {
			fmt.Fprintf(&out, "  # behind %d", i)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestNoCommentIsLostAndASecondFixChangesNothing(t *testing.T) {
	for _, g := range goldens(t) {
		for _, text := range []string{g.file.Text, commented(g.file.Text)} {
			t.Run(g.name(), func(t *testing.T) {
				file := g.file
				file.Text = text
				for _, choose := range []Choice{SafeFixes, BestFixes} {
					once := mustFix(t, g.check(t, file), choose).File
					if g.rule != "action-in-comment" { // its fix is within the comment
						assertKeepsComments(t, text, once.Text)
					}
					if twice := mustFix(t, g.check(t, once), choose).File; twice != once {
						t.Errorf("a second fix gave:\n%s\nafter:\n%s", twice.Text, once.Text)
					}
				}
			})
		}
	}
}

func TestLineEndsAndEncodingsGiveTheSameResult(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for _, g := range goldens(t) {
		if !strings.HasSuffix(g.file.Text, "\n") || g.file.Encoding.UTF16 {
			continue // these are about the very thing that is varied
		}
		plain := g.check(t, g.file)
		want := mustFix(t, plain, BestFixes).File.Text
		variants := map[string]model.File{
			"CRLF":                   {Text: crlf(g.file.Text)},
			"no final newline":       {Text: strings.TrimSuffix(g.file.Text, "\n")},
			"CRLF, no final newline": {Text: strings.TrimSuffix(crlf(g.file.Text), "\r\n")},
			"BOM":                    {Text: g.file.Text, Encoding: model.Encoding{BOM: true}},
		}
		if g.target.Consumer == model.Kubectl {
			variants["UTF-16"] = model.File{Text: g.file.Text, Encoding: model.Encoding{UTF16: true, BOM: true}}
		}
		for name, file := range variants {
			t.Run(g.name()+"/"+name, func(t *testing.T) {
				file.Path = g.file.Path
				report, want := g.check(t, file), want
				if got := listFindings(report); got != listFindings(plain) {
					t.Errorf("findings:\n%s\nwant:\n%s", got, listFindings(plain))
				}
				if strings.HasPrefix(name, "CRLF") {
					want = crlf(want)
				}
				fixed := mustFix(t, report, BestFixes).File
				if strings.TrimRight(fixed.Text, "\r\n") != strings.TrimRight(want, "\r\n") || fixed.Encoding != file.Encoding {
					t.Errorf("fixed:\n%q\nwant:\n%q", fixed.Text, want)
				}
			})
		}
	}
}
