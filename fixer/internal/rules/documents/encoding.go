package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	halfCharacter = "incomplete UTF-16 character"
	notUTF8       = "are not valid UTF-8"
	noControls    = "control characters are not allowed"
)

// Encoding finds the ways of storing text that hide markers from a consumer.
var Encoding = &rule.Rule{
	Name:    "file-encoding",
	Summary: "The file is UTF-16 or has CR-only line ends, and the consumer trips on that.",
	Explanation: "Consumers look for markers in bytes. In UTF-16, which PowerShell's `>` writes, or with a bare " +
		"CR at each line's end, they find none, and drop every document but the first. kubectl alone decodes " +
		"UTF-16 first, and Helm runs no action of a template in it. Helm 3 takes a file of values in UTF-16, and " +
		"Helm 4 mostly refuses one. The fix saves the same text as UTF-8 with LF.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubeadm, halfCharacter),
		rule.Refuses(model.Kubectl, noControls),
		rule.Refuses(model.Kustomize),
		rule.Refuses(model.Terraform, notUTF8),
		rule.Refuses(model.TerraformSplit, notUTF8),
		rule.Refuses(model.Helm),
	},
	Example: rule.Example{
		For:      "kubeadm@1.34",
		Bad:      sample.Cluster,
		Encoding: model.Encoding{UTF16: true, BOM: true},
	},
	Checks: []rule.Check{
		rule.FileCheck{Run: findUnreadableEncoding},
		rule.TextCheck{Language: classify.HelmTemplate, Run: findUnreadableTemplate},
		rule.TextCheck{Language: classify.HelmText, Run: findUnreadableTemplate},
		rule.RenderCheck{Cause: mend.Misencoded},
	},
}

// findUnreadableTemplate finds a template in UTF-16. Helm looks for `{{` in bytes, and so runs none of its actions.
func findUnreadableTemplate(t *rule.Text) {
	first := strings.Index(t.Text, "{{")
	if !t.Encoding.UTF16 || first < 0 {
		return
	}
	t.Report(rule.Problem{
		Span:    model.Span{Start: first, End: first + len("{{")},
		Message: "the template is UTF-16, in which Helm sees no action",
		Effects: []rule.Effect{rule.Refuses(model.Helm)},
		Fixes:   recode(true),
	})
}

func recode(isSafe bool) []*rule.Fix {
	return []*rule.Fix{{
		Title:    "save it as UTF-8 with LF line ends",
		Safe:     isSafe,
		Cosmetic: true,
		Recode:   true,
		Remarks:  []string{"The text stays the same; only its bytes on disk change."},
	}}
}

func findUnreadableEncoding(f *rule.File) {
	encoding := f.Encoding
	if !encoding.UTF16 && !encoding.CROnly {
		return
	}
	filled := f.Filled()
	hasSeveral := len(filled) > 1
	problem := rule.Problem{Span: tree.LineSpan(f.Text, 0)}
	switch {
	case encoding.UTF16:
		problem.Message = "the file is UTF-16, and its consumer reads UTF-8"
		problem.Effects = utf16Effects(encoding, hasSeveral)
	case hasSeveral:
		problem.Message = "the lines end in a bare CR"
		problem.Effects = except(consumersRefuse(), model.Terraform)
	default:
		return // a bare CR is a line end in YAML, and harms only the search for markers
	}

	// A consumer that refuses the file outright drops nothing.
	isTerraform := f.Target.Consumer == model.Terraform || f.Target.Consumer == model.TerraformSplit
	isRefused := isTerraform || encoding.UTF16 && !encoding.BOM
	drops := hasSeveral && !isRefused
	if drops {
		problem.Message += ", so every document after the first is dropped"
		problem.Span = fewLines(f.Text, model.Span{End: filled[1].Cut.End})
	}
	problem.Fixes = recode(!drops)
	f.Report(problem)
}

// utf16Effects says who trips on a UTF-16 file of one document, or of several.
func utf16Effects(encoding model.Encoding, hasSeveral bool) []rule.Effect {
	if !encoding.BOM {
		return []rule.Effect{rule.Refuses(rule.Everyone, noControls)}
	}
	if hasSeveral {
		return except(consumersRefuse(), model.Kubectl)
	}
	effects := except(consumersRefuse(notUTF8), model.Kubectl, model.Kustomize, model.Kubeadm)
	if !encoding.BigEndian {
		effects = append(effects, rule.Refuses(model.Kubeadm, halfCharacter))
	}
	return effects
}
