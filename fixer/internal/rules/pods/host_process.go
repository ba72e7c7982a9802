package pods

import (
	"cmp"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// HostProcess finds a Windows pod that is only partly on its host.
var HostProcess = &rule.Rule{
	Name:    "partial-host-process",
	Summary: "A Windows pod has a HostProcess container, but is not wholly on its host.",
	Explanation: "Where one container has `hostProcess: true`, all must have it, " +
		"the pod may not say otherwise, and it needs `hostNetwork: true`.",
	Effects:   []rule.Effect{rule.Rejects(model.Kubectl, mustBeIdentical, mustAllBeOnHost, needsHostNetwork)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `  hostNetwork: false
  securityContext:
    windowsOptions: {hostProcess: true}
`,
		Was:     "false",
		Becomes: "true",
	},
	Checks: []rule.Check{onMapsOf(checkHostProcess, "PodSpec")},
}

const (
	mustBeIdentical  = "pod hostProcess value must be identical if both are specified"
	mustAllBeOnHost  = "all containers must be HostProcess containers"
	needsHostNetwork = "hostNetwork must be true if pod contains any hostProcess containers"
)

func checkHostProcess(d *rule.Document, spec *tree.Node) {
	ofPod := hostProcessOf(d, spec)
	var onHost, notOnHost *tree.Node
	for _, container := range containersOf(spec) {
		own := hostProcessOf(d, container)
		switch {
		case own != nil && ofPod != nil && own.True() != ofPod.True():
			d.Report(rule.Problem{
				Span:    d.Place(own),
				Message: "`hostProcess` differs from that of the pod",
				Effects: refused(mustBeIdentical),
			})
			return
		case cmp.Or(own, ofPod).True():
			onHost = cmp.Or(onHost, own, ofPod)
		default:
			notOnHost = cmp.Or(notOnHost, own, container)
		}
	}
	if onHost == nil || d.Partial {
		return
	}
	if notOnHost != nil {
		d.Report(rule.Problem{
			Span:    d.Head(notOnHost),
			Message: "this container needs `hostProcess: true`, since another has it",
			Help:    "set it once, in the pod's `securityContext.windowsOptions`",
			Effects: refused(mustAllBeOnHost),
		})
	}
	checkHostNetwork(d, spec, onHost)
}

func checkHostNetwork(d *rule.Document, spec, onHost *tree.Node) {
	network := d.Need(spec, "hostNetwork")
	if network.True() {
		return
	}
	change := d.Append(spec, tree.Pair("hostNetwork", "true"))
	if network != nil {
		change = d.SetRaw(network, "true")
	}
	d.Report(rule.Problem{
		Span:    d.Head(cmp.Or(network, onHost)),
		Message: "a pod with `hostProcess` needs `hostNetwork: true`",
		Effects: refused(needsHostNetwork),
		Fixes:   rule.Review("write `hostNetwork: true`", change),
	})
}

// hostProcessOf returns the setting of a pod or a container, or nil.
func hostProcessOf(d *rule.Document, holder *tree.Node) *tree.Node {
	setting := d.Need(holder, "securityContext", "windowsOptions", "hostProcess")
	if setting.IsNull() {
		return nil
	}
	return setting
}
