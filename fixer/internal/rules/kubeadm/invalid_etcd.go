package kubeadm

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidEtcd finds etcd settings and paths that kubeadm refuses.
var InvalidEtcd = &rule.Rule{
	Name:    "invalid-etcd",
	Summary: "The etcd settings contradict each other, or a path is not absolute.",
	Explanation: "etcd is `local` or `external`, not both. An external one needs at least one URL with a scheme, https where any TLS file is set, " +
		"and its certificate, key and CA together. Those files, `dataDir` and `certificatesDir` are absolute paths.",
	Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "mutually exclusive", "at least one etcd endpoint", "the URL must be using the HTTPS scheme", "the URL without scheme is not allowed", "URL parse error",
		"path is not absolute", "either both or none of", "requires .Etcd.External.CAFile")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "etcd:\n  external:\n    endpoints: [10.0.0.5:2379]\n", Was: "[10", Becomes: "[http://10"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidEtcd}},
}

func findInvalidEtcd(d *rule.Document, _ *tree.Node) {
	for _, path := range []string{"certificatesDir", "etcd.local.dataDir", "etcd.external.caFile", "etcd.external.certFile", "etcd.external.keyFile"} {
		for n := range at(d, clusterKind, path) {
			checkAbsolute(d, n)
		}
	}
	etcd := root(d, clusterKind).Own("etcd")
	external := etcd.Own("external")
	if external.IsNull() || external.HasStrays() || !external.Is(tree.Map) {
		return
	}
	if local := etcd.Own("local"); !local.IsNull() {
		d.Report(rule.Problem{Span: d.Head(local), Message: "etcd is `local` or `external`, not both", Fixes: slices.Concat(rule.Review("remove `local`", d.Remove(local)), rule.Review("remove `external`", d.Remove(external)))})
	}
	has := func(key string) bool { return !external.Get(key).IsEmpty() }
	switch {
	case !has("endpoints"):
		d.Report(rule.Problem{Span: d.Head(external), Message: "an external etcd needs `endpoints`"})
	case has("certFile") != has("keyFile") || has("certFile") && !has("caFile"):
		d.Report(rule.Problem{Span: d.Head(external), Message: "`certFile` and `keyFile` go together, and need `caFile`"})
	}
	secure := has("caFile") || has("certFile") || has("keyFile")
	for n := range d.Strings(external, "endpoints") {
		checkEtcdEndpoint(d, n, secure)
	}
}

func checkEtcdEndpoint(d *rule.Document, n *tree.Node, secure bool) {
	// kubeadm takes the name in `name:2379` for a scheme, and then asks for no other.
	scheme := ""
	parsed, err := url.Parse(n.Value)
	if err == nil {
		scheme = parsed.Scheme
	}
	isSocket := scheme == "unix" || scheme == "unixs"
	hasScheme := isSocket || strings.Contains(n.Value, "://")
	address := bare(n.Value)
	// Only a host and a port can follow a new scheme.
	withScheme := func(prefix string) string {
		if isSocket || !isEndpoint(strings.ToLower(address), false) {
			return ""
		}
		return prefix + address
	}
	switch {
	case secure && (scheme != "https" || !hasScheme):
		safe := !hasScheme && isEndpoint(address, true)
		d.Report(value(d, n, "with TLS files set, an endpoint must start with `https://`", withScheme("https://"), safe))
	case !hasScheme:
		problem := value(d, n, "an endpoint needs a scheme", withScheme("http://"), false)
		if scheme != "" {
			problem = accepted(problem)
		}
		d.Report(problem)
	}
}

func checkAbsolute(d *rule.Document, n *tree.Node) {
	if windows := len(n.Value) > 2 && n.Value[1] == ':'; n.Value[0] == '/' || windows {
		return
	}
	better := ""
	if top, _, _ := strings.Cut(n.Value, "/"); slices.Contains([]string{"etc", "var", "opt", "run", "mnt", "srv"}, top) {
		better = "/" + n.Value
	}
	d.Report(value(d, n, rule.Show(n.Name())+" must be an absolute path", better, false))
}
