package document

import (
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// bindEmbedded gives their types to the settings of plugins, which the schema only knows as "any value".
func (o *Object) bindEmbedded() {
	switch {
	case o.Is("AdmissionConfiguration"):
		for _, plugin := range o.Root.Own("plugins").Items() {
			settings := plugin.Own("configuration")
			bindAs(settings, schema.Lookup(settings.Get("apiVersion").Text(), settings.Get("kind").Text()))
		}
	case o.Is("KubeSchedulerConfiguration"):
		for _, profile := range o.Root.Own("profiles").Items() {
			for _, plugin := range profile.Own("pluginConfig").Items() {
				bindAs(plugin.Own("args"), schema.Lookup(o.Schema.APIVersion, plugin.Get("name").Text()+"Args"))
			}
		}
	}
}

// bindAs does nothing for a plugin that is not Kubernetes' own, since that has no kind.
func bindAs(n *tree.Node, kind *schema.Kind) {
	if n != nil && kind != nil {
		n.Bind(kind.Type())
	}
}
