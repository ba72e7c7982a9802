// Package terraform holds the rules on Terraform code, and on where `yamldecode` differs from kubectl.
package terraform

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// inBothModes makes an effect for Terraform that decodes a whole file, and for a module that splits the file first.
func inBothModes(effect func(model.Consumer, ...string) rule.Effect, says ...string) []rule.Effect {
	return []rule.Effect{
		effect(model.Terraform, says...),
		effect(model.TerraformSplit, says...),
	}
}
