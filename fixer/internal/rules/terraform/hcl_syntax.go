package terraform

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// HCLSyntax reports Terraform code that does not parse.
var HCLSyntax = &rule.Rule{
	Name:        "terraform-syntax",
	Summary:     "A .tf or .tofu file does not parse.",
	Explanation: "The finding is the first complaint of Terraform's own parser. Nothing else in the file is checked.",
	Effects: inBothModes(rule.Refuses,
		"Invalid expression",
		"Unclosed configuration block",
		"Argument or block definition required",
	),
	Example: rule.Example{
		Path: "main.tf",
		Bad: `locals {
  size =
}
`,
	},
	Checks: []rule.Check{rule.TextCheck{Language: classify.TerraformCode, Run: checkSyntax}},
}

func checkSyntax(f *rule.Text) {
	_, err := hclcode.Parse(f.Text)
	if err == nil {
		return
	}
	f.Unreadable = true
	problem := rule.Problem{
		Message: "the file does not parse: " + strings.ToLower(err.Summary[:1]) + err.Summary[1:],
		Help:    err.Detail,
	}
	if err.Subject != nil {
		problem.Span = tree.LineSpan(f.Text, min(err.Subject.Start.Byte, len(f.Text)))
	}
	f.Report(problem)
}
