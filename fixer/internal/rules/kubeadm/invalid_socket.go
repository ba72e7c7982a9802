package kubeadm

import (
	"net/url"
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
		"in which `run` is read as a host, and the kubelet then finds no runtime. " +
		"It refuses a `criSocket` that is no `unix` URL even so.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubeadm, "Usage of CRI endpoints without URL scheme is deprecated")},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + `nodeRegistration:
  criSocket: /run/crio/crio.sock
`,
		Was:     " /run",
		Becomes: " unix:///run",
	},
	Checks: []rule.Check{valueCheck(rule.Fields("criSocket", "containerRuntimeEndpoint"), checkSocket)},
}

func checkSocket(d *rule.Document, n *tree.Node) {
	if !isWrittenString(n) {
		return
	}
	path, hasScheme := strings.CutPrefix(n.Value, "unix://")
	isAbsolute := strings.HasPrefix(path, "/")
	switch {
	case n.Field.Name == "criSocket" && !isTakenAsSocket(n.Value):
		problem := betterValue(d, n, "`criSocket` must be `unix://` and a path", socketMeant(n.Value), false)
		d.Report(refused(`only URL scheme "unix" is supported`, problem))
	case isAbsolute && !hasScheme:
		d.Report(betterValue(d, n, "the socket has no `unix://` before its path", "unix://"+path, true))
	case hasScheme && !isAbsolute:
		d.Report(betterValue(d, n, "`unix://` needs a third slash, to start the path", "unix:///"+path, false))
	}
}

// isTakenAsSocket reports whether kubeadm accepts a `criSocket`. On Windows, the scheme is `npipe`.
func isTakenAsSocket(text string) bool {
	if strings.HasPrefix(text, "npipe:") {
		return true
	}
	if !strings.HasPrefix(text, "unix") {
		text = "unix://" + text
	}
	parsed, err := url.Parse(text)
	return err == nil && parsed.Scheme == "unix"
}

// socketMeant returns the socket whose path follows a damaged scheme, or "".
func socketMeant(text string) string {
	_, path, _ := strings.Cut(text, "/")
	path = strings.TrimLeft(path, "/ ")
	socket := "unix:///" + path
	if path == "" || !isTakenAsSocket(socket) {
		return ""
	}
	return socket
}
