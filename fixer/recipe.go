package fixer

import "github.com/yamend/yamend/model"

// Recipe says how a file's owner has it built, for a caller that wants to ask the real tool.
type Recipe struct {
	// Start is the path of the Chart.yaml or the kustomization to build, or "" for a file that stands alone.
	// For a subchart it is the parent's, and for a Component that of a kustomization which uses it.
	Start string
	// IsComponent is true where Start is a Component, since nothing in the workspace uses it.
	IsComponent bool
	// Values are the files of Options.Values as they now are, and Set is Options.Set.
	Values []model.File
	Set    map[string]any
	// ByFlux is true where Flux builds the file, and Substituted where that fills in variables of it.
	ByFlux, Substituted bool
	// OwnKinds are those of the file's kinds that a CRD of the workspace defines.
	OwnKinds []string
}

// Recipe says how the file is built.
func (r *Report) Recipe() Recipe { return Recipe(r.workspace.engine.Recipe(r.result)) }
