package nodefiles

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	badBase64 = "illegal base64 data at input byte"
	notPEM    = "unable to parse bytes as PEM block"
	notAFile  = "unable to read"
)

// PathOrData finds a kubeconfig's credential under the field for its other form.
var PathOrData = &rule.Rule{
	Name:    "path-or-data",
	Summary: "A kubeconfig has a path where the data belongs, or data where the path belongs.",
	Explanation: "Each certificate and key has two fields. The one that ends in `-data` takes PEM in base64, " +
		"and the other takes the path of a file. The fix uses the field that fits the value, or encodes bare PEM.",
	Effects: []rule.Effect{rule.Refuses(model.Client, badBase64, notPEM, notAFile, "failed to find any PEM data")},
	Example: rule.Example{
		Bad:     sample.Kubeconfig + "    certificate-authority-data: /etc/kubernetes/pki/ca.crt\n",
		Was:     "authority-data",
		Becomes: "authority",
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Literals, Run: findPathsAndData}},
}

const (
	dataSuffix = "-data"
	pemStart   = "-----BEGIN"
)

var credentialFields = []string{"certificate-authority", "client-certificate", "client-key"}

func findPathsAndData(d *rule.Shape) {
	if d.Reader() != model.Client {
		return
	}
	for n := range d.Unclaimed() {
		if n.Field == nil || n.Kind != tree.Scalar || !n.IsString() || n.Value == "" {
			continue
		}
		field, takesData := strings.CutSuffix(n.Field.Name, dataSuffix)
		if !slices.Contains(credentialFields, field) {
			continue
		}
		if takesData {
			checkData(d, n, field)
		} else if isEncodedPEM(n.Value) {
			report(d, n, "takes a path, but this is the data itself", notAFile, renaming(d, n, field+dataSuffix))
		}
	}
}

// checkData leaves what is neither a path nor PEM, and no base64 either, to the rule invalid-base64.
func checkData(d *rule.Shape, n *tree.Node, pathField string) {
	_, err := base64.StdEncoding.DecodeString(n.Value)
	switch {
	case isEncodedPEM(n.Value):
	case strings.Contains(n.Value, pemStart):
		encoded := base64.StdEncoding.EncodeToString([]byte(n.Value))
		fixes := rule.Review("encode it", d.SetString(n, encoded))
		report(d, n, "takes PEM in base64, but this is bare PEM", badBase64, fixes)
	case looksLikePath(n.Value):
		report(d, n, "takes the data itself, but this is a path", badBase64, renaming(d, n, pathField))
	case err == nil:
		report(d, n, "is base64, but what it holds is no PEM", notPEM, nil)
	}
}

func isEncodedPEM(text string) bool {
	decoded, err := base64.StdEncoding.DecodeString(text)
	return err == nil && strings.Contains(string(decoded), pemStart)
}

func looksLikePath(text string) bool {
	hasExtension := slices.Contains([]string{".crt", ".key", ".pem", ".cert"}, path.Ext(text))
	return hasExtension && !strings.ContainsAny(text, "\n")
}

func renaming(d *rule.Shape, n *tree.Node, field string) []*rule.Fix {
	if n.Parent.Own(field) != nil {
		return nil
	}
	return rule.OfferKeys(d.Document, n, field)
}

func report(d *rule.Shape, n *tree.Node, fault, says string, fixes []*rule.Fix) {
	d.Claim(n)
	effect := rule.Refuses(model.Client, says)
	// Bad base64 keeps the whole file from being read. The other faults show only once their entry is used.
	if says != badBase64 && d.IsInUnusedEntry(n) {
		effect.Severity = model.Warning
	}
	d.Report(rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Name()) + " " + fault,
		Help:    "`base64 -w0 FILE` gives the data of a file",
		Effects: []rule.Effect{effect},
		Fixes:   fixes,
	})
}
