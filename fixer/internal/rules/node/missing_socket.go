package node

import (
	"io/fs"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// MissingSocket finds a container runtime that does not listen on this machine.
var MissingSocket = &rule.Rule{
	Name:    "missing-runtime-socket",
	Summary: "With `--on-node`: the socket of `criSocket` is not there.",
	Explanation: "The runtime is stopped, or another one is installed. " +
		"The fix offers the socket of a runtime that does run here.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubeadm, "container runtime is not running", "failed to create new CRI runtime service"),
	},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Init + "nodeRegistration:\n  criSocket: unix://" + containerdSocket + "\n",
		Was:     containerdSocket,
		Becomes: crioSocket,
		Beside:  map[string]string{"var/run/crio/crio.sock": ""},
		OnNode:  true,
	},
	Checks: onThisNode(findMissingSocket),
}

const (
	containerdSocket = "/var/run/containerd/containerd.sock"
	crioSocket       = "/var/run/crio/crio.sock"
)

func findMissingSocket(h here) {
	written := h.Root.Own("nodeRegistration").Own("criSocket")
	name := strings.TrimPrefix(written.Text(), "unix://")
	if !isHostPath(name) {
		return
	}
	info, known := h.look(name, h.Place(written))
	if !known || isSocket(info) {
		return
	}
	problem := rule.Problem{
		Span:    h.Place(written),
		Message: "this machine has no socket " + rule.Show(name),
		Askable: true,
	}
	for _, socket := range runningSockets(h) {
		url := "unix://" + socket
		problem.Fixes = append(problem.Fixes, rule.OfferValues(h.Document, written, url)...)
	}
	if problem.Fixes == nil {
		problem.Help = "start the container runtime"
	}
	h.report(problem)
}

func isSocket(info fs.FileInfo) bool { return info != nil && info.Mode().Type() == fs.ModeSocket }

// runningSockets lists those of the sockets that kubeadm knows which the machine has.
func runningSockets(h here) []string {
	var sockets []string
	for _, socket := range []string{containerdSocket, crioSocket, "/var/run/cri-dockerd.sock"} {
		info, _ := h.file.Machine.Stat(nameOnMachine(socket)) // one that cannot be seen cannot be offered
		if isSocket(info) {
			sockets = append(sockets, socket)
		}
	}
	return sockets
}
