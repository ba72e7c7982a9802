package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// HCLSyntax reports Terraform code that does not parse.
var HCLSyntax = &rule.Rule{
	Name:        "terraform-syntax",
	Summary:     "A .tf file does not parse.",
	Explanation: "The finding is the first complaint of Terraform's own parser. Nothing else in the file is checked.",
	Effects:     both(rule.Refuses, "Invalid expression", "Unclosed configuration block", "Argument or block definition required"),
	Example:     rule.Example{Path: "main.tf", Bad: "locals {\n  size =\n}\n"},
	Terraform: func(f *rule.File) {
		if _, err := parse(f.Text); err != nil {
			f.Unreadable = true
			problem := rule.Problem{Message: "the file does not parse: " + strings.ToLower(err.Summary), Help: err.Detail}
			if err.Subject != nil {
				problem.Span = tree.LineSpan(f.Text, min(err.Subject.Start.Byte, len(f.Text)))
			}
			f.Report(problem)
		}
	},
}

// Locals names the local values that a file defines.
func Locals(text string) []string {
	body, err := parse(text)
	if err != nil {
		return nil
	}
	var names []string
	for _, block := range body.Blocks {
		for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
			if block.Type == "locals" {
				names = append(names, "local."+name)
			}
		}
	}
	return names
}

func parse(text string) (*hclsyntax.Body, *hcl.Diagnostic) {
	// The parser recurses, and a stack that overflows cannot be recovered.
	const deepest, longest = 1000, 4 << 20
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
		if depth > deepest || len(text) > longest {
			return nil, &hcl.Diagnostic{Summary: "it is over the limit of 4 MiB or 1,000 levels of nesting for Terraform code"}
		}
	}
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics[0]
	}
	return file.Body.(*hclsyntax.Body), nil
}
