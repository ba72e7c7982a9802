package values

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Placeholder finds text that was meant to be replaced.
var Placeholder = &rule.Rule{
	Name:    "unfilled-placeholder",
	Summary: "A placeholder or a variable was never filled in.",
	Explanation: "Neither kubectl nor kubeadm expands `${NAME}`, and `<your-value>` or `POD_NAME` is only text. " +
		"It is reported where the field cannot take such text, in an image, " +
		"and anywhere in a kubeadm file, which passes it on as it is. " +
		"A file with variables may be meant for envsubst, so without `--for` those are warnings. " +
		"One that has a default, or that a Flux Kustomization fills in, is only shown as not checked.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "Invalid value", "illegal base64 data", "cannot unmarshal string into"),
		rule.Rejects(model.Kubeadm,
			"must be ipv4 or ipv6 address",
			"Invalid value",
			"cannot unmarshal string into",
			"couldn't parse",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + `localAPIEndpoint:
  advertiseAddress: ${NODE_IP}
`,
	},
	Checks: []rule.Check{rule.ShapeCheck{Step: rule.Placeholders, Run: findPlaceholders}},
}

func findPlaceholders(d *rule.Shape) {
	for _, n := range d.Nodes {
		isField := n.Kind == tree.Scalar && n.Type.Known() && n.Parent != nil
		if !isField {
			continue
		}
		hasPlaceholder := rule.HasVariable(n.Value) || hasBlank(n.Value) || isBlankInCapitals(n)
		if !hasPlaceholder || !placeholderMatters(d, n) || d.Claimed(n) {
			continue
		}
		d.Claim(n)
		if isLeftToFlux(d, n) {
			d.LeaveOut(rule.AwaitedValues)
		} else {
			d.Report(placeholderProblem(d, n))
		}
	}
}

// isLeftToFlux reports whether a variable is there for another program to fill in. Flux is known to, or a default
// shows it, or it stands in a field of a custom resource: whoever has those mostly has Flux or the like as well.
func isLeftToFlux(d *rule.Shape, n *tree.Node) bool {
	variables := envsubst.Find(n.Value)
	if d.Substituted && len(variables) > 0 {
		return true
	}
	hasDefault := slices.ContainsFunc(variables, func(variable envsubst.Variable) bool { return variable.HasDefault })
	o := d.ObjectAt(n.Start)
	isCustomField := o != nil && o.IsCustom() && !n.Within("metadata")
	return !d.Asked && (hasDefault || isCustomField && rule.HasVariable(n.Value))
}

// hasBlank reports whether a text holds something for a person to fill in, such as `<name>` or `__NAME__`.
func hasBlank(text string) bool {
	_, rest, _ := strings.Cut(text, "<")
	if strings.IndexByte(rest, '>') > 1 && unicode.IsLetter(rune(rest[0])) {
		return true
	}
	if !strings.Contains(text, "_") {
		return false
	}
	isInText := func(word string) bool { return strings.Contains(text, word) }
	return strings.Count(text, "__") == 2 || slices.ContainsFunc(blankWords, isInText)
}

var blankWords = []string{"YOUR_", "CHANGE_ME", "REPLACE_"}

// isBlankInCapitals reports whether a value only says what belongs there, as `PV_NAME` does. Such text is right in
// most strings, so it counts only as a name that may have no capitals, or in place of a number.
func isBlankInCapitals(n *tree.Node) bool {
	isName := n.Name() == "name" && isStrictName(n) || n.Name() == "namespace" && n.In("ObjectMeta")
	if !isName && !n.Type.Shape.IsInteger() {
		return false
	}
	lastWord := n.Value[strings.LastIndexByte(n.Value, '_')+1:]
	return slices.Contains(blankEndings, lastWord) && n.Value == strings.ToUpper(n.Value)
}

var blankEndings = []string{"NAME", "NAMESPACE", "ID", "PORT", "COUNT", "NUMBER", "HERE", "PLACEHOLDER"}

func placeholderMatters(d *rule.Shape, n *tree.Node) bool {
	if d.Reader() == model.Kubeadm || refusesFreeText(n) || constraints.RefusesText(d.Document, n) {
		return true
	}
	isImage := n.Name() == "image" && n.In("Container")
	// Build tools commonly fill in the variables of an image.
	return isImage && (d.Asked || !rule.HasVariable(n.Value))
}

func placeholderProblem(d *rule.Shape, n *tree.Node) rule.Problem {
	subject := "the value of " + rule.Show(n.Label())
	problem := rule.Problem{
		Span:      d.Place(n),
		Message:   subject + " holds a placeholder that was never filled in",
		Help:      "put the real value in",
		Askable:   true,
		Tentative: d.Partial,
	}
	if rule.HasVariable(n.Value) {
		problem.Message = subject + " holds a variable, and nothing here expands it"
		problem.Help = "put the value in, or run the file through envsubst first"
		problem.Tentative = true
	}
	if !refusesFreeText(n) && !constraints.RefusesText(d.Document, n) {
		problem.Effects = []rule.Effect{rule.Tolerates(d.Reader())}
	}
	return problem
}

// refusesFreeText reports whether a field takes only values of some form.
func refusesFreeText(n *tree.Node) bool {
	isEnumItem := n.Key == nil && isEnum(n.Parent)
	// The server knows what a built-in field's string means, as a port's name or a percentage. A CRD only has a type.
	isText := n.Type.Is(schema.String) || n.Type.Is(schema.IntOrString) && n.Parent.Type.Family() == ""
	if !isText || isEnum(n) || isEnumItem {
		return true
	}
	if n.Parent.Kind == tree.Map && isLabels(n.Parent) {
		return !names.LabelValue.Allows(n.Value) // `REPLACE_ME` is a label like any other
	}
	switch n.Label() {
	case "name":
		return isStrictName(n)
	case "namespace":
		return n.In("ObjectMeta")
	case "host", "hosts":
		return n.In("IngressRule") || n.Parent.In("IngressTLS")
	case "schedule", "serviceAccountName":
		return n.In("CronJobSpec") || n.In("PodSpec")
	case "advertiseAddress", "controlPlaneEndpoint", "certSANs", "podSubnet", "serviceSubnet", "dnsDomain",
		"kubernetesVersion", "token", "certificateKey", "apiServerEndpoint", "imageRepository":
		return isKubeadmField(n)
	}
	return false
}

func isEnum(n *tree.Node) bool { return n.Field != nil && n.Field.Enum != nil }

// isStrictName reports whether a `name` must be a DNS name. That of a role or its binding need not.
func isStrictName(n *tree.Node) bool {
	if n.In("ObjectMeta") {
		kind := n.Parent.Parent.Own("kind")
		return kind != nil && !strings.Contains(kind.Text(), "Role")
	}
	return n.In("Container") || n.In("Volume") || n.In("NodeRegistrationOptions")
}

// isKubeadmField reports whether a value, or the list that holds it, is a field of one of kubeadm's types.
func isKubeadmField(n *tree.Node) bool {
	owner := n.Parent
	if n.Key == nil {
		owner = owner.Parent
	}
	return owner.Type != nil && (strings.HasPrefix(owner.Type.ID, "kubeadm.") || owner.Type.Name == "BootstrapToken")
}
