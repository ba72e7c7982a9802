package nodefiles

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const pluginFails = "couldn't init admission plugin"

// PluginSettings follows each admission plugin's own loader in Kubernetes 1.25 to 1.37.
var PluginSettings = &rule.Rule{
	Name:    "admission-plugin-settings",
	Summary: "An admission plugin's settings have the wrong header, or stand under a misspelt name.",
	Explanation: "Each plugin decodes its `configuration` as a kind of its own, and the API server exits if it " +
		"cannot. Settings under a name that is no plugin's are ignored, so the plugin runs with its defaults.",
	Effects: []rule.Effect{rule.Refuses(model.APIServer, pluginFails)},
	Example: rule.Example{
		Bad: `apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- name: PodSecurity
  configuration:
    apiVersion: pod-security.admission.k8s.io/v1
    kind: PodSecurityConfiguration
`,
		Was:     "admission.k8s",
		Becomes: "admission.config.k8s",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.MapsOf("AdmissionPluginConfiguration"), Visit: checkPluginSettings},
	},
}

// header is the apiVersion and kind of a plugin's settings.
type header struct{ apiVersion, kind string }

var webhookHeader = header{"apiserver.config.k8s.io/v1", "WebhookAdmissionConfiguration"}

// headers holds the current header of each plugin that has one. Older versions of the same type do as well.
var headers = map[string]header{
	"PodSecurity":                {"pod-security.admission.config.k8s.io/v1", "PodSecurityConfiguration"},
	"EventRateLimit":             {"eventratelimit.admission.k8s.io/v1alpha1", "Configuration"},
	"ResourceQuota":              {"apiserver.config.k8s.io/v1", "ResourceQuotaConfiguration"},
	"MutatingAdmissionWebhook":   webhookHeader,
	"ValidatingAdmissionWebhook": webhookHeader,
}

func checkPluginSettings(d *rule.Document, plugin *tree.Node) {
	name := d.Child(plugin, "name")
	settings := d.Child(plugin, "configuration")
	wanted, isKnown := headers[name.Text()]
	near := spell.Near(name.Text(), slices.Sorted(maps.Keys(headers)))
	switch {
	case isKnown && settings.Is(tree.Map):
		checkHeader(d, settings, name.Text(), wanted)
	case !isKnown && len(near) > 0:
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "there is no plugin " + rule.Show(name.Text()) + ", so these settings are ignored",
			Fixes:   rule.OfferValues(d, name, near...),
			Effects: []rule.Effect{rule.Misreads(model.APIServer)},
		})
	case !isKnown && !settings.IsNull():
		d.LeaveOut("the settings of the plugin " + rule.Show(name.Text()))
	}
}

func checkHeader(d *rule.Document, settings *tree.Node, plugin string, wanted header) {
	version, kind := settings.Get("apiVersion"), settings.Get("kind")
	written := schema.Lookup(version.Text(), kind.Text())
	if written != nil && written.Type().Family() == schema.Lookup(wanted.apiVersion, wanted.kind).Type().Family() {
		return
	}
	problem := rule.Problem{
		Message: plugin + " takes " + rule.Show("kind: "+wanted.kind) + " in " + rule.Show(wanted.apiVersion),
		Help:    "give its `configuration` that `apiVersion` and `kind`",
	}
	var changes []tree.Change
	var wrong *tree.Node
	if version.Text() != wanted.apiVersion && version != nil {
		changes, wrong = append(changes, d.SetString(version, wanted.apiVersion)), version
	}
	if kind.Text() != wanted.kind && kind != nil {
		changes, wrong = append(changes, d.SetString(kind, wanted.kind)), cmp.Or(wrong, kind)
	}
	problem.Span = d.Head(settings)
	if version != nil && kind != nil {
		problem.Span = d.Place(wrong)
		problem.Fixes = rule.Review("write that header", tree.Join(changes...))
	}
	d.Report(problem)
}
