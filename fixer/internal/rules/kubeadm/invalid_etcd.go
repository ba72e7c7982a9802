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
	Explanation: "etcd is `local` or `external`, not both. " +
		"An external one needs at least one URL with a scheme, https where any TLS file is set, " +
		"and its certificate, key and CA together. " +
		"Those files, `dataDir`, `certificatesDir` and an upgrade's `patches.directory` are absolute paths.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"mutually exclusive",
			noEndpoint,
			"the URL must be using the HTTPS scheme",
			"the URL without scheme is not allowed",
			"URL parse error",
			notAbsolute,
			"either both or none of",
			"requires .Etcd.External.CAFile",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `etcd:
  external:
    endpoints: [10.0.0.5:2379]
`,
		Was:     "[10",
		Becomes: "[http://10",
	},
	Checks: []rule.Check{
		stringCheck(clusterKind, checkAbsolutePath,
			"certificatesDir",
			"etcd.local.dataDir",
			"etcd.external.caFile",
			"etcd.external.certFile",
			"etcd.external.keyFile",
		),
		valueCheck(rule.Kinds(clusterKind), checkExternalEtcd),
		emptyItemCheck("ExternalEtcd", "endpoints", "httpEndpoints"),
		stringCheck(resetKind, checkAbsolutePath, "certificatesDir"),
		valueCheck(rule.Kinds(upgradeKind), checkUpgradePatches),
	},
}

const (
	firstToNeedEndpoints = 135
	noEndpoint           = "at least one endpoint must be specified"
)

func checkExternalEtcd(d *rule.Document, cluster *tree.Node) {
	etcd := cluster.Own("etcd")
	external := d.Need(etcd.Own("external"))
	if !external.Is(tree.Map) {
		return
	}
	local := d.Child(etcd, "local")
	if !local.IsNull() {
		d.Report(rule.Problem{
			Span:    d.Head(local),
			Message: "etcd is `local` or `external`, not both",
			Fixes: slices.Concat(
				rule.Review("remove `local`", d.Remove(local)),
				rule.Review("remove `external`", d.Remove(external)),
			),
		})
	}
	has := func(key string) bool { return !external.Get(key).IsEmpty() }
	hasCA, hasCert, hasKey := has("caFile"), has("certFile"), has("keyFile")
	if !has("endpoints") {
		problem := rule.Problem{Span: d.Head(external), Message: "an external etcd needs `endpoints`"}
		d.Report(refusedFrom(firstToNeedEndpoints, noEndpoint, problem))
	}
	if hasCert != hasKey || hasCert && !hasCA {
		d.Report(rule.Problem{
			Span:    d.Head(external),
			Message: "`certFile` and `keyFile` go together, and need `caFile`",
		})
	}
	for n := range d.Strings(external, "endpoints") {
		checkEtcdEndpoint(d, n, hasCA || hasCert || hasKey)
	}
	for n := range d.Strings(external, "httpEndpoints") {
		checkEtcdEndpoint(d, n, false)
	}
}

func checkEtcdEndpoint(d *rule.Document, n *tree.Node, usesTLS bool) {
	// kubeadm joins the endpoints with commas, so an item that holds several works too.
	first, _, _ := strings.Cut(n.Value, ",")
	// It takes the name in `name:2379` for a scheme, and then asks for no other.
	scheme := ""
	parsed, err := url.Parse(first)
	if err == nil {
		scheme = parsed.Scheme
	}
	isSocket := scheme == "unix" || scheme == "unixs"
	hasScheme := isSocket || strings.Contains(n.Value, "://")
	address := withoutScheme(n.Value)
	// Only a host and a port can follow a new scheme.
	withScheme := func(prefix string) string {
		if isSocket || !isEndpoint(strings.ToLower(address), false) {
			return ""
		}
		return prefix + address
	}
	switch {
	case hasScheme && err != nil:
		d.Report(refused("URL parse error", badValue(d, n, rule.Show(n.Value)+" is not a URL")))
	case usesTLS && (scheme != "https" || !hasScheme):
		const message = "with TLS files set, an endpoint must start with `https://`"
		safe := !hasScheme && isEndpoint(address, true)
		problem := betterValue(d, n, message, withScheme("https://"), safe)
		if scheme == "https" {
			problem = tolerated(problem)
		}
		d.Report(problem)
	case !hasScheme:
		problem := betterValue(d, n, "an endpoint needs a scheme", withScheme("http://"), false)
		if scheme != "" {
			problem = tolerated(problem)
		}
		d.Report(problem)
	}
}
