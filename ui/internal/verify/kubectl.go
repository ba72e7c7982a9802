package verify

import (
	"context"
	"slices"
	"strings"
)

// askKubectl runs in the user's working folder, since a relative KUBECONFIG starts there.
func (in *inquiry) askKubectl(ctx context.Context) (reply, error) {
	q := question{name: "kubectl apply --dry-run=server"}
	if in.recipe.Substituted {
		return reply{}, q.cannotVouch("Flux fills in its variables first")
	}
	q.argv = []string{"kubectl", "apply", "--dry-run=server", "-f", in.copyAlone("")}
	got, err := in.ask(ctx, q)
	if err == nil && !got.accepted && in.lacksOnlyOwnObjects(got.output) {
		return reply{}, q.cannotVouch("a dry run creates nothing, so the cluster lacks a CRD or a Namespace " +
			"that the project brings along")
	}
	return got, err
}

// lacksOnlyOwnObjects reports whether each complaint is about a CRD or a Namespace that is yet to be applied.
func (in *inquiry) lacksOnlyOwnObjects(output string) bool {
	var signs []string
	for _, kind := range in.recipe.OwnKinds {
		signs = append(signs, `no matches for kind "`+kind+`"`)
	}
	for _, document := range in.Documents {
		if document.Kind == "Namespace" {
			signs = append(signs, `namespaces "`+document.Name+`" not found`)
		}
	}
	lacksSome := false
	for line := range strings.Lines(output) {
		switch {
		case slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(line, sign) }):
			lacksSome = true
		case !strings.HasPrefix(line, "Warning:") && !strings.HasPrefix(line, "ensure CRDs are installed"):
			return false
		}
	}
	return lacksSome
}
