package documents

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// windows1252 holds the characters of the bytes 0x80 to 0x9f. The higher bytes are their own code points.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

// InvalidUTF8 finds bytes of an older character set.
var InvalidUTF8 = &rule.Rule{
	Name:    "invalid-utf8",
	Summary: "Some bytes are not UTF-8.",
	Explanation: "The file was saved in an older character set. kubectl turns each such byte into U+FFFD, and " +
		"the other consumers refuse it, even in a comment. The fix reads the bytes as Windows-1252. That is a " +
		"guess, so it is for review, even in a comment.",
	Effects: append(
		except(allRefuse("UTF-8 octet", notUTF8), model.Kubectl),
		rule.Misreads(rule.Everyone),
	),
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "# Z\xfcrich\n",
		Was:     "\xfc",
		Becomes: "ü",
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.YAML, Layer: rule.Bytes, Run: findInvalidUTF8}},
}

func findInvalidUTF8(f *rule.Text) {
	if utf8.ValidString(f.Text) {
		return
	}
	for line := range outline.All(f.Text) {
		edits := recodeLine(line)
		if len(edits) == 0 {
			continue
		}
		first := edits[0].Span
		f.Report(rule.Problem{
			Span:    first,
			Message: fmt.Sprintf("the byte 0x%02x is not UTF-8", f.Text[first.Start]),
			Help:    "if the file has another character set, such as Shift JIS, convert it with iconv",
			Fixes:   rule.Review("read it as Windows-1252, and write UTF-8", tree.Change{Edits: edits}),
		})
	}
}

// recodeLine returns an edit for each byte of a line that is not UTF-8.
func recodeLine(line outline.Line) []model.Edit {
	var edits []model.Edit
	for at, char := range line.Text {
		isInvalid := char == utf8.RuneError && !strings.HasPrefix(line.Text[at:], "\ufffd")
		if isInvalid {
			span := model.Span{Start: line.Offset + at, End: line.Offset + at + 1}
			edits = append(edits, model.Edit{Span: span, Text: string(fromWindows1252(line.Text[at]))})
		}
	}
	return edits
}

// fromWindows1252 decodes a byte that is not ASCII.
func fromWindows1252(code byte) rune {
	index := int(code) - utf8.RuneSelf
	if index < len(windows1252) {
		return windows1252[index]
	}
	return rune(code)
}
