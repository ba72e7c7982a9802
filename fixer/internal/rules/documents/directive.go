package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Directive finds `%YAML` and `%TAG` lines.
var Directive = &rule.Rule{
	Name:    "yaml-directive",
	Summary: "A `%YAML` or `%TAG` directive stands above a document.",
	Explanation: "A consumer that cuts at `---` leaves the directive alone in its piece, where it is a syntax error. " +
		"One `yamldecode` of the whole file takes `%YAML 1.1`, and no other version.",
	Effects: consumersRefuse(noDocumentStart, "found incompatible YAML document"),
	Example: rule.Example{
		For: "kubectl",
		Bad: `%YAML 1.2
---
` + sample.Namespace,
		Was: "%YAML 1.2\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findDirective}},
}

func findDirective(f *rule.File) {
	for _, p := range f.Pieces {
		if p.Form != split.Directive {
			continue
		}
		line := f.Text[p.Cut.Start:p.Cut.End]
		// A real directive has its marker below it. One that follows a block scalar may be that block's text.
		safe := strings.HasPrefix(line, "%YAML") && !p.Filled && !endsInBlock(f, f.Pieces[p.Index-1])
		removal := tree.Splice(p.Cut.Start, p.Start, tree.Comments(line))
		problem := rule.Problem{
			Span:    p.Cut,
			Message: "a directive is cut off from its document, and is no YAML by itself",
			Fixes:   rule.Cosmetic(safe, "remove the directive", removal),
		}
		if !strings.HasPrefix(line, "%YAML") || strings.Contains(line, " 1.1") {
			problem.Effects = except(consumersRefuse(noDocumentStart), model.Terraform)
		} else if f.Target.Consumer == model.Terraform {
			problem.Message = "`yamldecode` takes no other version than YAML 1.1"
		}
		f.Report(problem)
	}
}
