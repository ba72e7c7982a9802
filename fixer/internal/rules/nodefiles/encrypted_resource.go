package nodefiles

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const overlapping = "using overlapping resources"

// EncryptedResource follows validation_encryption.go in k8s.io/apiserver 1.25 to 1.37.
var EncryptedResource = &rule.Rule{
	Name:    "encrypted-resource",
	Summary: "A resource to encrypt is misspelt, or a wildcard beside it covers it.",
	Explanation: "The API server takes any name for a resource, so with `secret` for `secrets` it starts, and " +
		"encrypts nothing. It refuses a list in which a wildcard covers another item.",
	Effects: []rule.Effect{rule.Refuses(model.APIServer, overlapping)},
	Example: rule.Example{
		Bad: `apiVersion: apiserver.config.k8s.io/v1
kind: EncryptionConfiguration
resources:
- resources: [secret]
  providers:
  - identity: {}
`,
		Was:     "secret",
		Becomes: "secrets",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.MapsOf("ResourceConfiguration").ReadBy(model.APIServer), Visit: checkResources},
	},
}

// firstWithWildcards is the release that gave `*` its meaning.
const firstWithWildcards = 127

// commonlyEncrypted are the names whose misspelling is reported. Any other may be right.
var commonlyEncrypted = []string{"secrets", "configmaps"}

func checkResources(d *rule.Document, section *tree.Node) {
	listed := map[string]bool{}
	for n := range d.Strings(section, "resources") {
		listed[n.Value] = true
	}
	for n := range d.Strings(section, "resources") {
		_, group, _ := strings.Cut(n.Value, ".")
		for _, wildcard := range []string{"*.*", "*." + group} {
			if listed[wildcard] && n.Value != wildcard {
				reportCovered(d, n, wildcard)
				break
			}
		}
		reportMisspelt(d, n)
	}
}

func reportCovered(d *rule.Document, n *tree.Node, wildcard string) {
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(wildcard) + " in the same list already covers " + rule.Show(n.Value),
		Fixes:   rule.Review("remove it", d.Remove(n)),
		Effects: []rule.Effect{rule.Refuses(model.APIServer, overlapping).Between(firstWithWildcards, 0)},
	})
}

func reportMisspelt(d *rule.Document, n *tree.Node) {
	near := spell.Near(n.Value, commonlyEncrypted)
	// A capital letter is refused outright, which another rule reports.
	if len(near) == 0 || strings.EqualFold(near[0], strings.TrimSuffix(n.Value, ".")) {
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: "there is no resource " + rule.Show(n.Value) + ", so " + rule.Show(near[0]) + " stay unencrypted",
		Fixes:   rule.OfferValues(d, n, near...),
		Effects: []rule.Effect{rule.Misreads(model.APIServer)},
	})
}
