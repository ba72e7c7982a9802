package verify

import (
	"context"
	"path/filepath"
)

func (in *inquiry) askKustomize(ctx context.Context) (reply, error) {
	q := question{name: "kustomize build", argv: []string{"kustomize", "build", "."}}
	if !isInstalled("kustomize") && isInstalled("kubectl") {
		q = question{name: "kubectl kustomize", argv: []string{"kubectl", "kustomize", "."}}
	}
	if in.recipe.ByFlux {
		q.argv = append(q.argv, "--load-restrictor", "LoadRestrictionsNone")
	}
	start := in.recipe.Start
	if start == "" {
		in.copyAlone("")
		q.folder = in.mirror.root
		in.mirror.write(filepath.Join(q.folder, "kustomization.yaml"), []byte("resources:\n- "+copyName+"\n"))
		return in.ask(ctx, q)
	}
	files := append([]string{start}, in.Reached(start)...)
	in.copyProject(files...)
	q.folder = in.mirror.place(filepath.Dir(start))
	in.mirror.linkNeighbours(files...)
	got, err := in.ask(ctx, q)
	// Alone, a Component lacks the objects that it changes. So only an error of yamend's own bears a refusal out.
	if err == nil && !got.accepted && in.recipe.IsComponent && in.lineOf(got.output) == 0 {
		return reply{}, q.cannotVouch("a Component is built as a part of a kustomization, and none of the paths uses it")
	}
	return got, err
}
