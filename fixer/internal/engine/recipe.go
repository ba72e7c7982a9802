package engine

import (
	"path"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// Recipe says how a file's owner has it built. Recipe in package fixer explains its fields.
type Recipe struct {
	Start               string
	IsComponent         bool
	Values              []model.File
	Set                 map[string]any
	ByFlux, Substituted bool
	OwnKinds            []string
}

// Recipe works out how a checked file is built.
func (w *Workspace) Recipe(result *Result) Recipe {
	name := result.context.Name
	view := w.index.ViewFrom(name)
	recipe := Recipe{Set: w.Set, ByFlux: view.Flux().By != "", Substituted: result.context.Substituted}
	start := ""
	switch {
	case result.Target.Consumer == model.Helm && view.Chart() != "":
		start = path.Join(view.OutermostChart(), chart.MetadataFile)
	case result.Target.Consumer == model.Kustomize && result.context.Kustomization:
		start, recipe.IsComponent = w.index.StartOf(name)
	case result.Target.Consumer == model.Kustomize && view.Use().Part > classify.Unknown:
		start, recipe.IsComponent = w.index.StartOf(view.Use().Owner)
	}
	if start != "" {
		recipe.Start = beside(result.File.Path, name, start)
	}
	for _, path := range w.Values {
		if file, err := w.File(path); err == nil { // its own check names the error
			recipe.Values = append(recipe.Values, file)
		}
	}
	for _, document := range result.Documents {
		kind := view.Kinds().Lookup(document.APIVersion, document.Kind)
		if kind != nil && kind.Origin == schema.FromCRD {
			recipe.OwnKinds = append(recipe.OwnKinds, document.Kind)
		}
	}
	return recipe
}
