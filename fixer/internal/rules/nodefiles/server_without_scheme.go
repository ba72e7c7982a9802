package nodefiles

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ServerWithoutScheme follows DefaultServerURL and IsConfigTransportTLS, in k8s.io/client-go 1.25 to 1.37.
var ServerWithoutScheme = &rule.Rule{
	Name:    "server-without-scheme",
	Summary: "A kubeconfig's `server` does not start with `https://`.",
	Explanation: "The client then speaks plain HTTP, and sends none of its credentials. " +
		"An API server has no port for that.",
	Effects: []rule.Effect{rule.Misreads(model.Client, "Client sent an HTTP request to an HTTPS server")},
	Example: rule.Example{
		Bad: `apiVersion: v1
kind: Config
clusters:
- name: shop
  cluster:
    server: 192.168.1.10:6443
`,
		Was:     "192",
		Becomes: "https://192",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.Fields("server").ReadBy(model.Client), Visit: checkServer}},
}

func checkServer(d *rule.Document, n *tree.Node) {
	if n.Kind != tree.Scalar || n.Text() == "" || strings.Contains(n.Value, "://") {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: "`server` has no scheme, so the client speaks plain HTTP to it",
		Fixes:   rule.Review("add `https://`", d.SetString(n, "https://"+n.Value)),
		Askable: true,
	})
}
