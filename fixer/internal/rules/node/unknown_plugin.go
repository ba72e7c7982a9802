package node

import (
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// UnknownPlugin finds an admission plugin that the API server does not have.
var UnknownPlugin = &rule.Rule{
	Name:    "unknown-admission-plugin",
	Summary: "An admission plugin is misspelt, or the API server does not have it in this release.",
	Explanation: "The API server exits on an unknown plugin, even one that is to be switched off. " +
		"The fix writes the nearest name, or takes the plugin out of the list.",
	Effects:       []rule.Effect{rule.Refuses(model.APIServer, `plugin "…" is unknown`)},
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: enable-admission-plugins
    value: NodeRestriction,PodSecurityPolicy
`,
		Was: ",PodSecurityPolicy",
	},
	Checks:        onCommandLines(findUnknownPlugins),
	SelfContained: true,
}

var pluginFlags = []string{"enable-admission-plugins", "disable-admission-plugins", "admission-control"}

// retiredPlugins says what took the place of each.
var retiredPlugins = map[string]string{
	"PodSecurityPolicy":     "`PodSecurity` has taken its place, and is on by default",
	"SecurityContextDeny":   "`PodSecurity` has taken its place, and is on by default",
	"DenyEscalatingExec":    "limit `pods/exec` with RBAC",
	"PersistentVolumeLabel": "a CSI driver sets the labels",
	"PodPreset":             "a mutating webhook can do the same",
}

func findUnknownPlugins(d *rule.Document, line *commandLine) {
	for _, each := range line.arguments {
		if line.target.Consumer != model.APIServer || !slices.Contains(pluginFlags, each.name) || isQuoted(each.value) {
			continue
		}
		for _, plugin := range each.parts() {
			checkPlugin(d, line, plugin)
		}
	}
}

func checkPlugin(d *rule.Document, line *commandLine, plugin part) {
	target := line.target
	having := component.Plugin(plugin.text)
	missing := lacking(target, having)
	if len(missing) == 0 {
		return
	}
	problem := exitsIn(target, missing, plugin.of.name+" plugin "+strconv.Quote(plugin.text)+" is unknown")
	problem.Span = plugin.place(d)
	problem.Message = "there is no admission plugin " + rule.Show(plugin.text)
	if having != nil {
		problem.Message = "the admission plugin " + rule.Show(plugin.text) + " " + lifeOf(target, having)
	}
	instead := retiredPlugins[plugin.text]
	near := spell.Near(plugin.text, component.PluginNames(target.To))
	switch {
	case instead != "":
		problem.Message += "; " + instead
		problem.Fixes = plugin.remove(d)
	case having != nil && !isGone(target, having):
		problem.Help = "leave it out, or set up a release that has it"
	case having == nil && near != nil:
		problem.Message += "; the nearest is " + rule.Show(near[0])
		problem.Fixes = plugin.replace(d, near[0])
		problem.MayMeanOther = line.lists(near[0], pluginFlags...)
	default:
		problem.Fixes = plugin.remove(d)
	}
	d.Report(problem)
}
