package node

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// CgroupDriver finds a kubelet and a runtime that manage cgroups in different ways.
var CgroupDriver = &rule.Rule{
	Name:    "cgroup-driver-mismatch",
	Summary: "With `--on-node`: the kubelet's cgroup driver is not that of containerd or CRI-O on this machine.",
	Explanation: "kubeadm gives the kubelet `systemd`, and containerd uses `cgroupfs` unless it is told otherwise. " +
		"The control plane then starts, and is killed again and again. From 1.31 the kubelet asks a runtime that is " +
		"new enough for its driver. It is the runtime that should change, so there is no fix.",
	Effects: []rule.Effect{rule.Misreads(model.Kubelet)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + "nodeRegistration:\n  criSocket: unix://" + containerdSocket + "\n",
		Beside: map[string]string{
			"var/run/containerd/containerd.sock": "",
			"etc/containerd/config.toml":         "SystemdCgroup = false\n",
		},
		OnNode: true,
	},
	Checks: onThisNode(findCgroupDriverMismatch),
}

func findCgroupDriverMismatch(h here) {
	if !setsUpNode(h) {
		return
	}
	written := h.Root.Own("nodeRegistration").Own("criSocket")
	socket := strings.TrimPrefix(written.Text(), "unix://")
	running := runningSockets(h)
	if socket == "" && len(running) == 1 {
		socket = running[0] // as kubeadm finds it
	}
	if !isHostPath(socket) {
		return
	}
	info, _ := h.file.Machine.Stat(nameOnMachine(socket)) // another rule reports a socket that is not there
	if !isSocket(info) {
		return
	}
	runtime, config := driverOf(h, path.Base(socket))

	at, span, driver := h, h.Place(cmp.Or(written, h.Root.Own("kind"), h.Root)), "systemd"
	kubelet, isConfigured := h.other(kubeletConfig)
	if isConfigured && kubelet.Root.Own("cgroupDriver").Text() != "" {
		own := kubelet.Root.Own("cgroupDriver")
		at, span, driver = kubelet, kubelet.Place(own), own.Text()
	}
	if runtime == "" || runtime == driver || driver != "systemd" && driver != "cgroupfs" {
		return
	}
	problem := runsOn(h.kubelet())
	problem.Span = span
	problem.Message = "the kubelet's cgroup driver is " + rule.Show(driver) +
		", but the runtime's is " + rule.Show(runtime)
	problem.Help = "use `systemd` in both; the runtime's is set in " + config
	at.report(problem)
}

// setsUpNode reports whether this is the document that stands for the first node. A file may leave out its
// InitConfiguration. A node that joins takes its kubelet's configuration from the cluster, which is not at hand.
func setsUpNode(h here) bool {
	if h.isFirst("ClusterConfiguration") {
		_, hasInit := h.other("InitConfiguration")
		return !hasInit
	}
	return h.isFirst("InitConfiguration")
}

// driverOf returns the driver of the runtime behind a socket, or "" where that cannot be told, and where it is set.
func driverOf(h here, socket string) (driver, config string) {
	switch socket {
	case path.Base(containerdSocket):
		return containerdDriver(h), "/etc/containerd/config.toml"
	case path.Base(crioSocket):
		return crioDriver(h), "/etc/crio"
	}
	return "", ""
}

// setting returns the values that a TOML text gives a key, in whatever table.
func setting(text, key string) []string {
	var values []string
	for _, match := range regexp.MustCompile(`(?m)^\s*`+key+`\s*=\s*([^#\r\n]*)`).FindAllStringSubmatch(text, -1) {
		values = append(values, strings.Trim(match[1], " \t\"'"))
	}
	return values
}

func containerdDriver(h here) string {
	text, err := h.read("/etc/containerd/config.toml")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	imports := setting(text, "imports")
	values := slices.Compact(setting(text, "SystemdCgroup"))
	switch {
	// An imported file may overrule this one, and each of several runtimes has a driver of its own.
	case len(imports) > 0 && imports[0] != "[]", len(values) > 1:
		return ""
	case len(values) == 1 && values[0] == "true":
		return "systemd"
	}
	return "cgroupfs"
}

// crioDriver reads the main file and then the drop-ins, of which the last wins.
func crioDriver(h here) string {
	dropIns, _ := fs.Glob(h.file.Machine, "etc/crio/crio.conf.d/*") // only a bad pattern fails
	driver := "systemd"
	for _, name := range append([]string{"etc/crio/crio.conf"}, dropIns...) {
		text, err := h.read("/" + name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return ""
		}
		for _, value := range setting(text, "cgroup_manager") {
			driver = value
		}
	}
	return driver
}
