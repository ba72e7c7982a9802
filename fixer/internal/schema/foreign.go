package schema

import (
	"slices"
	"sync"
)

// toolGroups are the groups of programs whose own files borrow Kubernetes' header, and never go to a cluster.
var toolGroups = []string{
	"backstage.io", "ctlptl.dev", "eksctl.io", "k0sctl.k0sproject.io", "k3d.io", "kind.sigs.k8s.io", "kind.x-k8s.io",
	"scaffolder.backstage.io", "score.dev", "skaffold",
}

// ToolGroup reports whether a group is known to name some other program's files.
func ToolGroup(group string) bool { return slices.Contains(toolGroups, group) }

// Foreign is the type of some other program's file. Unlike a custom resource, it has a `metadata` of its own.
var Foreign = sync.OnceValue(func() *Type {
	foreign := NewObject("", append(Header()[:2], NewField("metadata", typeOf("any"))))
	foreign.Open = true
	return foreign
})
