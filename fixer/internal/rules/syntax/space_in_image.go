package syntax

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// SpaceInImage finds an image reference that no registry can have.
var SpaceInImage = &rule.Rule{
	Name:    "space-in-image",
	Summary: "An image reference holds a space.",
	Explanation: "After the colon, a space is a syntax error. Elsewhere the API server accepts it, " +
		"and the pod then never starts.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, mappingValues, paddedImage)},
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + "    image: nginx: 1.27\n",
		Was:     ": 1.27",
		Becomes: ":1.27",
	},
	Checks: []rule.Check{
		rule.DamageCheck{Cause: layout.StraySpace},
		rule.ValueCheck{Of: rule.MapsOf("Container"), Visit: findSpaceInImage},
	},
}

const paddedImage = "must not have leading or trailing whitespace"

func findSpaceInImage(d *rule.Document, container *tree.Node) {
	for image := range d.Strings(container, "image") {
		// A lone space is how OpenShift's image triggers hold the place.
		words := strings.Fields(image.Value)
		if len(words) == 0 || words[0] == image.Value {
			continue
		}
		problem := rule.Problem{
			Span:    d.Place(image),
			Message: "the image " + rule.Show(image.Value) + " holds a space",
			Askable: true,
			Fixes:   rule.Review("remove the space", d.SetString(image, strings.Join(words, ""))),
		}
		// The server refuses a space at either end in a Pod itself, but not in a workload's template.
		if len(words) == 1 && d.ObjectAt(image.Start).Is("Pod") {
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, paddedImage)}
		}
		d.Report(problem)
	}
}
