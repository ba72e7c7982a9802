package kubeadm

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidSocket finds a container runtime's socket with no proper scheme.
var InvalidSocket = &rule.Rule{
	Name:    "invalid-socket",
	Summary: "A runtime socket lacks `unix://`, or the slash that starts its path.",
	Explanation: "kubeadm puts `unix://` before a bare path, with a warning. It accepts `unix://run/x.sock`, " +
		"in which `run` is read as a host, and the kubelet then finds no runtime.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, "Usage of CRI endpoints without URL scheme is deprecated")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Init + "nodeRegistration:\n  criSocket: /run/crio/crio.sock\n", Was: " /run", Becomes: " unix:///run"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidSocket}},
}

func findInvalidSocket(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Field == nil || n.Name() != "criSocket" && n.Name() != "containerRuntimeEndpoint" || !n.IsString() || n.Kind != tree.Scalar || d.Claimed(n) {
			continue
		}
		if strings.HasPrefix(n.Value, "/") {
			d.Report(value(d, n, "the socket has no `unix://` before its path", "unix://"+n.Value, true))
		} else if path, ok := strings.CutPrefix(n.Value, "unix:"); ok && !strings.HasPrefix(path, "///") && strings.HasPrefix(path, "//") {
			d.Report(value(d, n, "`unix://` needs a third slash, to start the path", "unix:/"+path, false))
		}
	}
}
