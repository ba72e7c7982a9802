// Package flux holds the rules on what Flux does with a repository: the paths that it builds, and the variables
// that it fills in. They follow fluxcd/pkg/kustomize as of July 2026.
package flux

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// BrokenPath finds a Flux Kustomization whose folder does not exist.
var BrokenPath = &rule.Rule{
	Name:    "broken-flux-path",
	Summary: "The `path` of a Flux Kustomization leads to no folder.",
	Explanation: "The cluster takes the Kustomization, and Flux then applies nothing. " +
		"A source counts as this repository where at least half of the paths into it lead to a folder here. " +
		"The fix offers the folder with the nearest name.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl, "kustomization path not found")},
	Example: rule.Example{
		Path:    "cluster/apps.yaml",
		Bad:     kustomization("cluster", "./cluster") + "---\n" + kustomization("apps", "./aps"),
		Was:     "./aps",
		Becomes: "./apps",
		Beside:  map[string]string{"apps/namespace.yaml": sample.Namespace},
	},
	Checks: []rule.Check{rule.ProjectCheck{Run: checkPaths}},
}

// kustomization writes a Flux Kustomization for an example.
func kustomization(name, folder string) string {
	return `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: ` + name + `
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
  path: ` + folder + "\n"
}

func checkPaths(f *rule.Project) {
	if f.Kustomization || !f.Others.OnDisk() {
		return
	}
	for _, piece := range f.Pieces {
		if piece.Kind == "Kustomization" && index.IsFluxKustomization(f.Open(piece).Root) {
			checkPath(f, piece)
		}
	}
}

func checkPath(f *rule.Project, piece *rule.Piece) {
	d := f.Open(piece)
	written := d.Root.Get("spec", "path")
	if written.Text() == "" || rule.HasVariable(written.Text()) {
		return
	}
	root, isHere := f.Others.FluxRoot(d.Root.Get("spec", "sourceRef", "name").Text())
	folder := path.Join(root, path.Clean("/"+written.Text()))
	if !isHere || f.Others.Stat(folder) != source.Missing {
		return
	}
	problem := rule.Problem{
		Span:    piece.At(d.Place(written)),
		Message: "the repository has no folder " + rule.Show(written.Text()) + ", so Flux applies nothing",
		Askable: true,
	}
	for _, better := range nearPaths(f.Others, root, written.Text()) {
		change := piece.Change(d.SetString(written, better))
		problem.Fixes = append(problem.Fixes, &rule.Fix{Title: "write " + rule.Show(better), Parts: []rule.Part{change}})
	}
	f.Report(problem)
}

// nearPaths returns the paths that lead to a folder once the first missing name is spelt otherwise.
func nearPaths(others *index.View, root, written string) []string {
	steps := strings.Split(written, "/")
	folderAt := func(steps []string) string { return path.Join(root, path.Clean("/"+path.Join(steps...))) }
	missing := 0
	for missing < len(steps)-1 && others.Stat(folderAt(steps[:missing+1])) != source.Missing {
		missing++
	}
	var names []string
	for _, name := range others.List(folderAt(steps[:missing])) {
		names = append(names, path.Base(name))
	}
	var paths []string
	for _, near := range spell.Near(steps[missing], names) {
		steps[missing] = near
		if others.Stat(folderAt(steps)) == source.Folder {
			paths = append(paths, strings.Join(steps, "/"))
		}
	}
	return paths
}
