// Package kustomize holds the rules on kustomizations, and on what kustomize refuses or changes in their resources.
package kustomize

import (
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// The rules of this file lend their names to what only a build shows. The engine finds those faults.

func building(cause overlay.Cause) []rule.Check { return []rule.Check{rule.BuildCheck{Cause: cause}} }

// overPod is the example of a kustomization whose one resource is the pod `web`.
func overPod(rest, was, becomes string) rule.Example {
	return rule.Example{
		Path:    "kustomization.yaml",
		Bad:     "resources:\n- pod.yaml\n" + rest,
		Was:     was,
		Becomes: becomes,
		Beside:  map[string]string{"pod.yaml": sample.Container},
	}
}

// BuildFailure reports a step of a kustomization that fails, where no other rule explains that.
var BuildFailure = &rule.Rule{
	Name:    "build-failure",
	Summary: "kustomize cannot build the kustomization.",
	Explanation: "The finding stands on the entry at which the build fails, such as a generator that replaces " +
		"nothing, or a `replicas` entry that names no workload. Where the cause lies in a base that is not being " +
		"checked, it stands on the entry of that base, and names the line.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize,
			"does not exist; cannot merge or replace",
			"exists; behavior must be merge or replace",
			"does not match a config with the following GVK",
			"unable to parse SM or JSON patch",
			"must specify a target for JSON patch",
			"unable to find field … in replacement target",
			"nothing selected by",
			"kustomization.yaml is empty",
			"Found multiple kustomization files",
			"missing metadata.name",
		),
	},
	Example: overPod(`configMapGenerator:
- name: settings
  behavior: merge
  literals:
  - tier=web
`, "merge", "create"),
	Checks: building(overlay.Failed),
}

// UnmatchedPatch reports a patch for an object that is not there.
var UnmatchedPatch = &rule.Rule{
	Name:    "unmatched-patch",
	Summary: "A patch's name, kind, version or namespace matches no object.",
	Explanation: "A patch with no `target` finds its object by its own header, and all of that must agree. " +
		"It runs before the kustomization's own namespace and prefix. The fix writes what the nearest object has.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize, "failed to find unique target for patch", "no resource matches strategic merge patch"),
	},
	Example: overPod(`patches:
- patch: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: wbe
    spec:
      hostname: shop
`, "wbe", "web"),
	Checks: building(overlay.NoTarget),
}

// BadOperation reports a fault in a JSON patch.
var BadOperation = &rule.Rule{
	Name:    "bad-patch-operation",
	Summary: "An operation of a JSON patch is misspelt, or its pointer leads nowhere.",
	Explanation: "Each part of a pointer but the last must be in the object as the earlier steps leave it. " +
		"A `/` within a key, as in most annotations, is written `~1`.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kustomize,
			"operation does not apply: doc is missing",
			"Unable to remove nonexistent key",
			"Unable to access invalid index",
			"Unexpected kind:",
			"operation failed to decode",
			"testing value … failed",
		),
	},
	Example: overPod(`patches:
- target:
    kind: Pod
  patch: |-
    - op: replace
      path: /spec/container/0/image
      value: nginx:1.28
`, "container/", "containers/"),
	Checks: building(overlay.BadOperation),
}

// MissingMergeKey reports an item of a patch that does not say which item it changes.
var MissingMergeKey = &rule.Rule{
	Name:    "missing-merge-key",
	Summary: "An item of a patch has no `name`, by which it would be merged.",
	Explanation: "kustomize then fails, drops the item, or builds one without a name. " +
		"The fix is offered where the patched object, or the other half of a volume, shows the name.",
	Effects: []rule.Effect{rule.Refuses(model.Kustomize, "no merge key found for field", "does not contain declared merge key")},
	Example: overPod(`patches:
- patch: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
      - image: nginx:1.28
`, "- image", "- name: web\n        image"),
	Checks: building(overlay.NoMergeKey),
}

// IdleEntry reports an entry that selects nothing.
var IdleEntry = &rule.Rule{
	Name:    "idle-entry",
	Summary: "A patch's `target`, or an entry of `images`, matches nothing.",
	Explanation: "kustomize builds without it, and says nothing. An entry of a component is left alone, since that " +
		"serves several kustomizations, and so is one that may match what a remote base holds.",
	Effects: []rule.Effect{rule.Misreads(model.Kustomize)},
	Example: overPod(`images:
- name: ngnix
  newTag: "1.28"
`, "ngnix", "nginx"),
	Checks: building(overlay.Idle),
}
