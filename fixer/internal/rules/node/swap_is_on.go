package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const swapRefused = "running with swap on is not supported"

// SwapIsOn finds a kubelet that will not start on this machine, because it has swap.
var SwapIsOn = &rule.Rule{
	Name:    "swap-is-on",
	Summary: "With `--on-node`: this machine has swap, and `failSwapOn` is not false.",
	Explanation: "kubeadm only warns of swap, and the kubelet then exits. " +
		"Either run `swapoff -a` and take the swap out of /etc/fstab, or let the fix tell the kubelet to bear it.",
	Effects: []rule.Effect{rule.Refuses(model.Kubelet, swapRefused)},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "---\n" + sample.Kubelet + "failSwapOn: true\n",
		Was:     "true",
		Becomes: "false",
		Beside:  map[string]string{"proc/swaps": "Filename Type Size Used Priority\n/swap.img file 2097148 0 -2\n"},
		OnNode:  true,
	},
	Checks: onThisNode(findSwap),
}

func findSwap(h here) {
	if !setsUpNode(h) {
		return
	}
	// The kubelet reads the same file, whose first line is a heading. Without the file it takes swap to be off.
	table, _ := h.read("/proc/swaps")
	_, devices, _ := strings.Cut(table, "\n")
	words := strings.Fields(devices)
	overridden := func(line *commandLine) bool { return line.last("fail-swap-on") != nil }
	if len(words) == 0 || slices.ContainsFunc(h.commandLines(), overridden) {
		return
	}

	problem := exits(h.kubelet(), swapRefused)
	problem.Message = "this machine has swap on " + rule.Show(words[0]) +
		"; run `swapoff -a`, or set `failSwapOn: false`"
	kubelet, isConfigured := h.other(kubeletConfig)
	if !isConfigured || kubelet.Root.Own("failSwapOn") == nil {
		fix := h.file.PutInDocument(kubeletKind(), nil, tree.Pair("failSwapOn", "false"))
		fix.Title = "let the kubelet run with swap"
		problem.Span = h.piece.At(h.Place(cmp.Or(h.Root.Own("kind"), h.Root)))
		problem.Fixes = []*rule.Fix{fix}
		h.file.Report(problem)
		return
	}
	fails := kubelet.Root.Own("failSwapOn")
	if fails.True() {
		problem.Span = kubelet.Place(fails)
		problem.Fixes = rule.Review("let the kubelet run with swap", kubelet.SetRaw(fails, "false"))
		kubelet.report(problem)
	}
}
