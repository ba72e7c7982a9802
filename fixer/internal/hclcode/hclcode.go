// Package hclcode reads Terraform code, with Terraform's own parser.
package hclcode

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/yamend/yamend/model"
)

// The parser recurses, and a stack that overflows cannot be recovered.
// So it is given nothing deeper or longer than this.
const (
	deepest = 1000
	longest = 4 << 20
)

// Parse returns the body of a .tf file, or else the parser's first complaint.
func Parse(text string) (*hclsyntax.Body, *hcl.Diagnostic) {
	if len(text) > longest || depthOf(text) > deepest {
		const refusal = "it is over the limit of 4 MiB or 1,000 levels of nesting for Terraform code"
		return nil, &hcl.Diagnostic{Summary: refusal}
	}
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics[0]
	}
	return file.Body.(*hclsyntax.Body), nil
}

// Span returns the bytes of a node.
func Span(node hclsyntax.Node) model.Span {
	return model.Span{Start: node.Range().Start.Byte, End: node.Range().End.Byte}
}

// Locals names the local values that a file defines, as in "local.result".
func Locals(text string) []string {
	body, complaint := Parse(text)
	if complaint != nil {
		return nil
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(LocalValues(body))) {
		names = append(names, "local."+name)
	}
	return names
}

// LocalValues returns the expressions of a file's local values, by name.
func LocalValues(body *hclsyntax.Body) map[string]hclsyntax.Expression {
	values := map[string]hclsyntax.Expression{}
	for _, block := range body.Blocks {
		if block.Type != "locals" {
			continue
		}
		for name, attribute := range block.Body.Attributes {
			values[name] = attribute.Expr
		}
	}
	return values
}

// LiteralText returns the text of a part of a string, if it is no interpolation.
func LiteralText(part hclsyntax.Expression) (text string, isText bool) {
	literal, ok := part.(*hclsyntax.LiteralValueExpr)
	if !ok || literal.Val.Type().FriendlyName() != "string" {
		return "", false
	}
	return literal.Val.AsString(), true
}

// IsCode reports whether a file of this name is Terraform's code, or OpenTofu's.
func IsCode(name string) bool { return path.Ext(name) == ".tf" || path.Ext(name) == ".tofu" }
