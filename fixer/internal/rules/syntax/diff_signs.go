package syntax

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

var diffHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(diff --git a/|index [0-9a-f]+\.\.[0-9a-f]+|(new|deleted) file mode \d|` +
		`--- a/|--- /dev/null|\+\+\+ [^ ]|@@ -\d|\\ No newline)`)
})

// The header of an object that a diff removes.
const (
	removedVersion = "-apiVersion:"
	removedKind    = "-kind:"
)

// gutterSigns is what the first column of a text holds.
type gutterSigns struct {
	// added are the lines that start with a plus.
	added []outline.Line
	// isDiff is true where every line has a diff's column, so that a leading space or minus is a sign too.
	isDiff bool
	// isNewFile is true where every line is added, in one hunk. Any other diff may leave lines out.
	isNewFile bool
	// quote is what a quoted mail has before every line, or "".
	quote string
}

func readSigns(lines []outline.Line) gutterSigns {
	signs := gutterSigns{isDiff: true, isNewFile: true, quote: "> "}
	hunks, afterBlock := 0, false
	for _, line := range lines {
		if line.Text == "" {
			continue
		}
		if diffHeader().MatchString(line.Text) {
			if strings.HasPrefix(line.Text, "@@") {
				hunks++
				signs.isNewFile = signs.isNewFile && hunks == 1 && strings.HasPrefix(line.Text, "@@ -0,0 ")
			}
			continue
		}
		sign := line.Text[0]
		signs.isDiff = signs.isDiff && (sign == '+' || sign == '-' || sign == ' ')
		signs.isNewFile = signs.isNewFile && sign == '+'
		if sign != '>' {
			signs.quote = ""
		} else if signs.quote != "" && len(line.Text) > 1 && line.Text[1] != ' ' {
			signs.quote = ">"
		}
		// Behind a real sign, a line of a block scalar still has its indent.
		slidLeft := afterBlock && !signs.isDiff && len(line.Text) > 1 && !strings.HasPrefix(line.Text, "+  ")
		if sign == '+' && !slidLeft && (len(line.Text) == 1 || line.Role != outline.Continuation) {
			signs.added = append(signs.added, line)
		}
		afterBlock = line.Role == outline.Body || line.OpensBlock()
	}
	return signs
}

// reportDiffSigns finds the first column of a diff, or of a quoted mail.
func reportDiffSigns(f *rule.Text, lines []outline.Line) bool {
	signs := readSigns(lines)
	if signs.isDiff && len(signs.added) == 0 {
		return reportRemovedObject(f, lines)
	}
	signed := signs.added
	if signs.quote != "" {
		signed = lines
	}
	if len(signed) == 0 || len(lines) < 2 {
		return false
	}
	fix := &rule.Fix{Title: "remove the signs", Safe: signs.isNewFile || signs.quote != "", Unwraps: true}
	for _, line := range lines {
		end, text := line.Offset+1, ""
		switch {
		case line.Text == "":
			continue
		case diffHeader().MatchString(line.Text):
			end = tree.NextLine(f.Text, line.Offset)
		case signs.quote != "":
			end = line.Offset + min(len(signs.quote), len(line.Text))
		case signs.isDiff && line.Text[0] == '-':
			end, text = tree.NextLine(f.Text, line.Offset), tree.CommentsBeyond(line.Text, "")
		case !signs.isDiff && line.Text[0] != '+':
			continue
		}
		fix.Change.Edits = append(fix.Change.Edits, tree.Splice(line.Offset, end, text).Edits...)
	}
	for i, line := range signed {
		if i == 0 || signed[i-1].Offset != tree.LineStart(f.Text, line.Offset-1) {
			f.Report(rule.Problem{
				Span:    tree.LineSpan(f.Text, line.Offset),
				Message: "the signs of a diff or a quotation were pasted with the YAML",
				Fixes:   []*rule.Fix{fix},
			})
		}
	}
	return true
}

// reportRemovedObject finds a diff that adds nothing and removes an object. Applying it would leave no object,
// so the fix keeps the removed lines. Whether they are still wanted is for the author to say.
func reportRemovedObject(f *rule.Text, lines []outline.Line) bool {
	version, kind := indexOfPrefix(lines, removedVersion), indexOfPrefix(lines, removedKind)
	if version < 0 || kind < 0 {
		return false
	}
	fix := &rule.Fix{Title: "remove the signs, and keep the lines", Unwraps: true}
	for _, line := range lines {
		if line.Text == "" || line.Text == "---" {
			continue
		}
		sign := model.Span{Start: line.Offset, End: line.Offset + 1}
		if diffHeader().MatchString(line.Text) {
			sign.End = tree.NextLine(f.Text, line.Offset)
		}
		fix.Change.Edits = append(fix.Change.Edits, model.Edit{Span: sign})
	}
	f.Report(rule.Problem{
		Span:    tree.LineSpan(f.Text, lines[min(version, kind)].Offset),
		Message: "these are the lines that a diff removes, pasted with their signs",
		Fixes:   []*rule.Fix{fix},
	})
	return true
}

func indexOfPrefix(lines []outline.Line, prefix string) int {
	return slices.IndexFunc(lines, func(line outline.Line) bool { return strings.HasPrefix(line.Text, prefix) })
}
