package kubeadm

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const notAbsolute = "path is not absolute"

// topFolders holds the folders with which a path starts that has only lost its first slash.
var topFolders = []string{"etc", "var", "opt", "run", "mnt", "srv"}

func checkAbsolutePath(d *rule.Document, n *tree.Node) {
	// A worker may run Windows, and a control plane may not.
	mayBeOnWindows := !d.ObjectAt(n.Start).Is(clusterKind)
	if strings.HasPrefix(n.Value, "/") || mayBeOnWindows && isAbsoluteOnWindows(n.Value) {
		return
	}
	better := ""
	top, _, _ := strings.Cut(n.Value, "/")
	if slices.Contains(topFolders, top) {
		better = "/" + n.Value
	}
	d.Report(betterValue(d, n, rule.Show(n.Name())+" must be an absolute path", better, false))
}

func isAbsoluteOnWindows(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	return strings.HasPrefix(path, "/") || strings.Index(path, ":/") == len("C")
}

// checkUpgradePatches checks what only an upgrade does: `init` and `join` take a relative folder, or none.
func checkUpgradePatches(d *rule.Document, upgrade *tree.Node) {
	for _, command := range []string{"apply", "node"} {
		patches := upgrade.Own(command).Own("patches")
		for n := range d.Strings(patches, "directory") {
			checkAbsolutePath(d, n)
		}
		d.Separately(func() {
			if patches.Is(tree.Map) && d.Need(patches, "directory").IsEmpty() {
				problem := rule.Problem{Span: d.Head(patches), Message: "`patches` needs a `directory`"}
				d.Report(refused(notAbsolute, problem))
			}
		})
	}
}
