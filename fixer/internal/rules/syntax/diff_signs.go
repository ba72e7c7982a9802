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
	hunks := 0
	afterBlock := false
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
		signs.read(line, afterBlock)
		afterBlock = line.Role == outline.Body || line.OpensBlock()
	}
	return signs
}

// read takes in the first column of a line that is not empty.
func (s *gutterSigns) read(line outline.Line, afterBlock bool) {
	sign, rest := line.Text[0], line.Text[1:]
	s.isDiff = s.isDiff && strings.IndexByte("+- ", sign) >= 0
	s.isNewFile = s.isNewFile && sign == '+'
	if sign != '>' {
		s.quote = ""
	} else if s.quote != "" && rest != "" && rest[0] != ' ' {
		s.quote = ">"
	}
	if sign != '+' {
		return
	}
	// Behind a real sign, a line of a block scalar still has its indent.
	slidLeft := afterBlock && !s.isDiff && !strings.HasPrefix(rest, "  ")
	isText := slidLeft || line.Role == outline.Continuation
	if rest == "" || !isText {
		s.added = append(s.added, line)
	}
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
		fix.Change.Edits = append(fix.Change.Edits, signs.removal(f.Text, line).Edits...)
	}
	for i, line := range signed {
		startsRun := i == 0 || signed[i-1].Offset != tree.LineStart(f.Text, line.Offset-1)
		if startsRun {
			f.Report(rule.Problem{
				Span:    tree.LineSpan(f.Text, line.Offset),
				Message: "the signs of a diff or a quotation were pasted with the YAML",
				Fixes:   []*rule.Fix{fix},
			})
		}
	}
	return true
}

// removal takes the sign off a line. A diff's header goes whole, and so does a line that the diff removes.
func (s *gutterSigns) removal(text string, line outline.Line) tree.Change {
	start, next := line.Offset, tree.NextLine(text, line.Offset)
	switch {
	case line.Text == "":
		return tree.Change{}
	case diffHeader().MatchString(line.Text):
		return tree.Splice(start, next, "")
	case s.quote != "":
		return tree.Splice(start, start+min(len(s.quote), len(line.Text)), "")
	case s.isDiff && line.Text[0] == '-':
		return tree.Splice(start, next, tree.Comments(line.Text))
	case s.isDiff || line.Text[0] == '+':
		return tree.Splice(start, start+1, "")
	}
	return tree.Change{}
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
