package documents

import (
	"fmt"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// readerBuffer is the size of the buffer that kubeadm's line reader fills.
const readerBuffer = 4096

// DroppedLastLine finds a last line that kubeadm never sees.
var DroppedLastLine = &rule.Rule{
	Name:    "dropped-last-line",
	Summary: "The last line has no line end, and a length at which kubeadm drops it.",
	Explanation: "kubeadm reads lines through a buffer of 4,096 bytes. A last line that fills it exactly, with " +
		"no line end, is lost without a warning.",
	Effects: []rule.Effect{rule.Refuses(model.Kubeadm)},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "clusterName: " + strings.Repeat("a", readerBuffer-len("clusterName: z")) + "z",
		Was:     "az",
		Becomes: "az\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findDroppedLastLine}},
}

func findDroppedLastLine(f *rule.File) {
	if f.FinalNewline || f.Text == "" {
		return
	}
	line := tree.LineSpan(f.Text, tree.LineStart(f.Text, len(f.Text)-1))
	length := line.End - line.Start
	if length == 0 || length%readerBuffer != 0 {
		return
	}
	f.Report(rule.Problem{
		Span:    line,
		Message: fmt.Sprintf("this last line is exactly %d bytes long and has no line end, so it is dropped", length),
		Fixes:   rule.Cosmetic(false, "end the line", tree.Splice(line.End, line.End, "\n")),
	})
}
