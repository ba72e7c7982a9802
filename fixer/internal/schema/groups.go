package schema

import (
	"slices"
	"strings"
	"sync"
)

// toolGroups are the groups of programs whose own files borrow Kubernetes' header, and never go to a cluster.
var toolGroups = []string{
	"backstage.io", "ctlptl.dev", "eksctl.io", "k0sctl.k0sproject.io", "k3d.io", "kind.sigs.k8s.io", "kind.x-k8s.io",
	"scaffolder.backstage.io", "score.dev", "skaffold",
}

// ToolGroup reports whether a group is known to name some other program's files.
func ToolGroup(group string) bool { return slices.Contains(toolGroups, group) }

// Group returns the group of an apiVersion, which is empty for "v1".
func Group(apiVersion string) string {
	return apiVersion[:max(strings.IndexByte(apiVersion, '/'), 0)]
}

// BuiltinGroup reports whether Kubernetes itself owns a group, so that no CRD can explain a kind in it.
func BuiltinGroup(group string) bool { return group == "" || builtinGroups()[group] }

var builtinGroups = sync.OnceValue(func() map[string]bool {
	groups := map[string]bool{}
	for line := range strings.Lines(kindTable) {
		_, rest, _ := strings.Cut(line, " ")
		apiVersion, _, _ := strings.Cut(rest, " ")
		groups[Group(apiVersion)] = true
	}
	return groups
})

// IsCustomGroup reports whether a CRD could define the kinds of a group. Its name must have a dot.
func IsCustomGroup(group string) bool { return strings.Contains(group, ".") && !BuiltinGroup(group) }
