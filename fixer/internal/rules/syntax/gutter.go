package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\d+)( ?[|│]|[:.]|)(\t|$| |)`) })

// reportLineNumbers finds a gutter of consecutive numbers, as from `cat -n` or an editor.
func reportLineNumbers(f *rule.File, lines []outline.Line) bool {
	var change tree.Change
	expected, spare, bareColons := -1, 1<<30, true
	for _, line := range lines {
		match := lineNumber().FindStringSubmatch(line.Text)
		if match == nil {
			if line.Role != outline.Blank {
				return false
			}
			continue
		}
		number, _ := strconv.Atoi(match[1])
		if expected >= 0 && number != expected {
			return false
		}
		expected = number + 1
		gutter := len(strings.TrimSuffix(match[0], " "))
		if rest := line.Text[gutter:]; strings.TrimSpace(rest) != "" {
			spare = min(spare, len(rest)-len(strings.TrimLeft(rest, " ")))
			bareColons = bareColons && match[2] == ":" && !strings.Contains(rest, ":")
		}
		change.Edits = append(change.Edits, tree.Splice(line.Offset, line.Offset+gutter, "").Edits...)
	}
	if len(change.Edits) < 3 || bareColons || !f.Manifest {
		return false // a map with numbers for keys
	}
	for i := range change.Edits {
		edit := &change.Edits[i]
		edit.End = min(edit.End+spare, tree.LineEnd(f.Text, edit.End))
	}
	f.Report(rule.Problem{Span: tree.LineSpan(f.Text, change.Edits[0].Start), Message: "line numbers were pasted with the YAML", Fixes: rule.Safe("remove the line numbers", change)})
	return true
}

func isDiffHeader(text string) bool {
	for _, prefix := range []string{"diff --git ", "index ", "new file mode ", "--- a/", "--- /dev/null", "+++ ", "@@ ", `\ No newline`} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// reportDiffSigns finds the first column of a diff, or of a quoted mail.
func reportDiffSigns(f *rule.File, lines []outline.Line) bool {
	var signed []outline.Line
	// whole is true where every line has the column, so that a leading space or minus is a sign too.
	whole, quoted := true, true
	for _, line := range lines {
		if line.Text == "" || isDiffHeader(line.Text) {
			continue
		}
		whole, quoted = whole && strings.Contains("+- ", line.Text[:1]), quoted && line.Text[0] == '>'
		if line.Text[0] == '+' && (len(line.Text) == 1 || line.Role != outline.Continuation) {
			signed = append(signed, line)
		}
	}
	if len(signed) == 0 && !quoted || len(lines) < 2 {
		return false
	}
	fix := &rule.Fix{Title: "remove the signs", Safe: whole || quoted}
	for _, line := range lines {
		end, text := line.Offset+1, ""
		switch {
		case line.Text == "":
			continue
		case isDiffHeader(line.Text):
			end = tree.NextLine(f.Text, line.Offset)
		case quoted:
			end = line.Offset + min(2, len(line.Text))
		case whole && line.Text[0] == '-':
			end, text, fix.Safe = tree.NextLine(f.Text, line.Offset), tree.CommentsBeyond(line.Text, ""), false
		case !whole && line.Text[0] != '+':
			continue
		}
		fix.Change.Edits = append(fix.Change.Edits, tree.Splice(line.Offset, end, text).Edits...)
	}
	if quoted {
		signed = lines
	}
	for i, line := range signed {
		if i == 0 || signed[i-1].Offset != tree.LineStart(f.Text, line.Offset-1) {
			f.Report(rule.Problem{Span: tree.LineSpan(f.Text, line.Offset), Message: "the signs of a diff or a quotation were pasted with the YAML", Fixes: []*rule.Fix{fix}})
		}
	}
	return true
}
