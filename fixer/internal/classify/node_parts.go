package classify

import (
	"path"
	"slices"
	"strings"
)

// This file tells what else has a say in the settings of a node's programs.

// patchTargets are the names that a patch of kubeadm starts with.
var patchTargets = []string{
	"kube-apiserver", "kube-controller-manager", "kube-scheduler", "etcd", "kubeletconfiguration", "corednsdeployment",
}

// isNodePatch reports whether a file's name is that of a patch of kubeadm, as in `etcd0+merge.yaml`.
// The type may be left out, and then only the folder tells it from a whole manifest.
func isNodePatch(name string) bool {
	base := path.Base(name)
	hasTarget := slices.ContainsFunc(patchTargets, func(target string) bool { return strings.HasPrefix(base, target) })
	hasType := strings.Contains(base, "+strategic.") || strings.Contains(base, "+merge.")
	return hasTarget && (hasType || path.Base(path.Dir(name)) == "patches")
}

// isDropIn reports whether a file's name is one that the kubelet lays over its configuration, under --config-dir.
func isDropIn(name string) bool {
	return path.Ext(name) == ".conf" && path.Ext(path.Dir(name)) == ".d"
}

// kubeletArguments returns the text from a file's `kubeletExtraArgs` to the end of that document.
func kubeletArguments(text string) string {
	_, rest, _ := strings.Cut(text, "kubeletExtraArgs")
	arguments, _, _ := strings.Cut(rest, "\n---")
	return arguments
}
