package values

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Placeholder finds text that was meant to be replaced.
var Placeholder = &rule.Rule{
	Name:    "unfilled-placeholder",
	Summary: "A placeholder or a variable was never filled in.",
	Explanation: "Neither kubectl nor kubeadm expands `${NAME}`, and `<your-value>` is only text. It is reported where the field cannot take such text, in an image, " +
		"and anywhere in a kubeadm file, which passes it on as it is. A file with variables may be meant for envsubst, so without `--for` those are warnings.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "Invalid value", "illegal base64 data", "cannot unmarshal string into"),
		rule.Rejects(model.Kubeadm, "must be ipv4 or ipv6 address", "Invalid value", "cannot unmarshal string into", "couldn't parse")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Init + "localAPIEndpoint:\n  advertiseAddress: ${NODE_IP}\n"},
	Checks:  []rule.Check{rule.ShapeCheck{Step: rule.Placeholders, Run: findPlaceholder}},
}

func findPlaceholder(d *rule.Shape) {
	kubeadm := d.Reader() == model.Kubeadm
	for _, n := range d.Nodes {
		if n.Kind != tree.Scalar || !n.Type.Known() || n.Parent == nil || !constrained(n) && !kubeadm && (n.Name() != "image" || !n.In("Container")) {
			continue
		}
		variable, marked := isVariable(n.Value), isMarked(n.Value)
		if !variable && !marked || d.Claimed(n) {
			continue
		}
		problem := rule.Problem{Span: d.Place(n), Message: "the value of " + rule.Show(n.Label()) + " holds a placeholder that was never filled in",
			Help: "put the real value in", Askable: true, Tentative: variable || d.Partial}
		if variable {
			problem.Message, problem.Help = "the value of "+rule.Show(n.Label())+" holds a variable, and nothing here expands it", "put the value in, or run the file through envsubst first"
		}
		if !constrained(n) {
			if !kubeadm && variable && !d.Asked {
				continue // build tools commonly fill in images
			}
			problem.Effects = []rule.Effect{rule.Tolerates(d.Reader())}
		}
		d.Claim(n)
		d.Report(problem)
	}
}

func isVariable(text string) bool {
	_, rest, found := strings.Cut(text, "$")
	return found && rest != "" && (rest[0] == '{' || rest[0] == '(' || rest[0] >= 'A' && rest[0] <= 'Z') || strings.Contains(text, "{{")
}

func isMarked(text string) bool {
	if open := strings.IndexByte(text, '<'); open >= 0 && strings.IndexByte(text[open:], '>') > 2 && unicode.IsLetter(rune(text[open+1])) {
		return true
	}
	if !strings.Contains(text, "_") {
		return false
	}
	return strings.Count(text, "__") == 2 || slices.ContainsFunc([]string{"YOUR_", "CHANGE_ME", "REPLACE_"}, func(word string) bool { return strings.Contains(text, word) })
}

// constrained reports whether a field refuses free text.
func constrained(n *tree.Node) bool {
	if n.Type.Shape != schema.String || n.Field != nil && n.Field.Enum != nil {
		return true
	}
	if n.Key == nil && n.Parent.Field != nil && n.Parent.Field.Enum != nil {
		return true
	}
	if n.Parent.Field != nil && n.Parent.Kind == tree.Map && isLabels(n.Parent) {
		return true
	}
	switch n.Label() {
	case "name":
		return n.In("ObjectMeta") && n.Parent.Parent.Own("kind") != nil && !strings.Contains(n.Parent.Parent.Get("kind").Text(), "Role") ||
			n.In("Container") || n.In("Volume") || n.In("NodeRegistrationOptions")
	case "namespace":
		return n.In("ObjectMeta")
	case "host", "hosts":
		return n.In("IngressRule") || n.Parent.In("IngressTLS")
	case "schedule", "serviceAccountName":
		return n.In("CronJobSpec") || n.In("PodSpec")
	case "advertiseAddress", "controlPlaneEndpoint", "certSANs", "podSubnet", "serviceSubnet", "dnsDomain", "kubernetesVersion",
		"token", "certificateKey", "apiServerEndpoint", "imageRepository":
		owner := n.Parent
		if n.Key == nil {
			owner = owner.Parent
		}
		return owner.Type != nil && (strings.HasPrefix(owner.Type.ID, "kubeadm.") || owner.Type.Name == "BootstrapToken")
	}
	return false
}
