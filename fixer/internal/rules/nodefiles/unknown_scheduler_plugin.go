package nodefiles

import (
	"slices"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownSchedulerPlugin follows pkg/scheduler/framework/plugins/names in Kubernetes 1.25 to 1.37.
var UnknownSchedulerPlugin = &rule.Rule{
	Name:    "unknown-scheduler-plugin",
	Summary: "A scheduler's plugin is misspelt, or was removed.",
	Explanation: "The scheduler exits on a plugin under `enabled` that it lacks. Under `disabled` or `pluginConfig` " +
		"such a name has no effect. A name that is near none of Kubernetes' own may be that of a scheduler " +
		"built with more plugins, and is shown as not checked.",
	Effects:       []rule.Effect{rule.Refuses(model.Scheduler, `Plugin "…" does not exist`, "was invalid in version")},
	HasFixedNames: true,
	Example: rule.Example{
		Bad: sample.SchedulerConfig + `profiles:
- plugins:
    score:
      enabled:
      - name: NodeResourceFit
`,
		Was:     "NodeResourceFit",
		Becomes: "NodeResourcesFit",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.MapsOf("Plugin", "PluginConfig").ReadBy(model.Scheduler), Visit: checkPlugin},
	},
}

var schedulerPlugins = []string{
	"DefaultBinder", "DefaultPreemption", "DeferredPodScheduling", "DynamicResources", "GangScheduling",
	"ImageLocality", "InterPodAffinity", "NodeAffinity", "NodeDeclaredFeatures", "NodeName", "NodePorts",
	"NodeResourcesBalancedAllocation", "NodeResourcesFit", "NodeUnschedulable", "NodeVolumeLimits",
	"PodGroupPodsCount", "PodTopologySpread", "PrioritySort", "SchedulingGates", "TaintToleration",
	"TopologyPlacementGenerator", "VolumeBinding", "VolumeRestrictions", "VolumeZone",
}

// removedPlugin is the first release without a plugin, and the one that does its work now.
type removedPlugin struct {
	release   model.Release
	successor string
}

var removedPlugins = map[string]removedPlugin{
	"NodeResourcesLeastAllocated": {123, "NodeResourcesFit"},
	"NodeResourcesMostAllocated":  {123, "NodeResourcesFit"},
	"RequestedToCapacityRatio":    {123, "NodeResourcesFit"},
	"NodeLabel":                   {123, "NodeAffinity"},
	"ServiceAffinity":             {123, "InterPodAffinity"},
	"NodePreferAvoidPods":         {123, "TaintToleration"},
	"SelectorSpread":              {129, "PodTopologySpread"},
	"AzureDiskLimits":             {132, "NodeVolumeLimits"},
	"CinderLimits":                {132, "NodeVolumeLimits"},
	"EBSLimits":                   {132, "NodeVolumeLimits"},
	"GCEPDLimits":                 {132, "NodeVolumeLimits"},
}

func checkPlugin(d *rule.Document, plugin *tree.Node) {
	for n := range d.Strings(plugin, "name") {
		if !slices.Contains(schedulerPlugins, n.Value) {
			checkUnknownPlugin(d, n, plugin.Label() == "enabled")
		}
	}
}

func checkUnknownPlugin(d *rule.Document, n *tree.Node, isEnabled bool) {
	exits := rule.Refuses(model.Scheduler, strconv.Quote(n.Value)+" does not exist")
	removed, wasRemoved := removedPlugins[n.Value]
	near := spell.Near(n.Value, schedulerPlugins)
	switch {
	case wasRemoved && isEnabled:
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: "the plugin " + rule.Show(n.Value) + " was removed in Kubernetes " + removed.release.String(),
			Help:    rule.Show(removed.successor) + " does its work",
			Effects: []rule.Effect{exits.Between(removed.release, 0)},
		})
	case !wasRemoved && len(near) > 0:
		if !isEnabled {
			exits = rule.Misreads(model.Scheduler)
		}
		d.Report(rule.Problem{
			Span:    d.Place(n),
			Message: "the scheduler has no plugin " + rule.Show(n.Value) + "; the nearest is " + rule.Show(near[0]),
			Fixes:   rule.OfferValues(d, n, near...),
			Effects: []rule.Effect{exits},
			// A scheduler that was built with more plugins may have this one.
			Tentative: true,
		})
	case !wasRemoved:
		d.LeaveOut("the plugin " + rule.Show(n.Value) + ", which is not one of Kubernetes' own")
	}
}
