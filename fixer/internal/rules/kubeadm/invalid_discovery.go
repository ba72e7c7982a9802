package kubeadm

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidDiscovery finds a join that cannot find or trust its cluster.
var InvalidDiscovery = &rule.Rule{
	Name:    "invalid-discovery",
	Summary: "A JoinConfiguration does not say how to find and trust the cluster.",
	Explanation: "Discovery is by `bootstrapToken` or by `file`, not both. " +
		"By token, it needs the token, the endpoint, and the CA's hash unless verification is switched off. " +
		"By file, it needs a path or an https URL. " +
		"`caCertPath` is an absolute path that ends in `.crt`.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"bootstrapToken or file must be set",
			"bootstrapToken and file cannot both be set",
			"using token-based discovery without caCertHashes",
			"APIServerEndpoint is not set",
			"the ca certificate path must be an absolute path",
			"if a URL is used, the scheme must be https",
			"not a valid HTTPS URL or a file on disk",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Join + "    apiServerEndpoint: api.example.com:6443\n",
	},
	Checks: []rule.Check{
		valueCheck(rule.Kinds(joinKind), checkDiscoveryMethod),
		stringCheck(joinKind, checkDiscoveryURL, "discovery.file.kubeConfigPath"),
		stringCheck(joinKind, checkCACertPath, "caCertPath"),
	},
}

func checkDiscoveryMethod(d *rule.Document, join *tree.Node) {
	discovery := join.Own("discovery")
	token := discovery.Own("bootstrapToken")
	file := discovery.Own("file")
	// An unknown key at any of these levels may be the one that seems to be missing.
	d.Need(join)
	d.Need(discovery)
	d.Need(token)

	report := func(n *tree.Node, message, help string) {
		d.Report(rule.Problem{Span: d.Head(n), Message: message, Help: help})
	}
	const printed = "`kubeadm token create --print-join-command` on a control-plane node prints it"
	if token.IsNull() {
		if file.IsNull() {
			report(cmp.Or(discovery, join), "`discovery` needs a `bootstrapToken` or a `file`", printed)
		} else if file.Is(tree.Map) && d.Need(file, "kubeConfigPath").IsEmpty() {
			report(file, "discovery by file needs `kubeConfigPath`", "give a path on the node, or an https URL")
		}
		return
	}
	switch {
	case !file.IsNull():
		report(file, "discovery is by `bootstrapToken` or by `file`, not both", "remove one")
	case token.Get("token").IsNull():
		report(token, "discovery by token needs `token`", printed)
	case token.Get("apiServerEndpoint").IsEmpty():
		report(token, "discovery by token needs `apiServerEndpoint`", printed)
	case token.Get("caCertHashes").IsEmpty() && !token.Get("unsafeSkipCAVerification").True():
		report(token, "discovery by token needs `caCertHashes`, to trust the cluster", printed)
	}
}

func checkDiscoveryURL(d *rule.Document, n *tree.Node) {
	parsed, err := url.Parse(n.Value)
	if err != nil {
		d.Report(badValue(d, n, "kubeadm reads `kubeConfigPath` as a URL, and this is none"))
		return
	}
	switch parsed.Scheme {
	case "", "file", "https":
		// kubeadm turns a `file` URL into its path.
	case "http":
		d.Report(betterValue(d, n, "a discovery URL must be https", "https://"+withoutScheme(n.Value), false))
	default:
		d.Report(badValue(d, n, "a discovery URL must be https"))
	}
}

func checkCACertPath(d *rule.Document, n *tree.Node) {
	checkAbsolutePath(d, n)
	if !strings.HasSuffix(n.Value, ".crt") {
		d.Report(badValue(d, n, "`caCertPath` must end in `.crt`"))
	}
}
