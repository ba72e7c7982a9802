package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/model"
)

// mostRenderedOverlays bounds the builds for a file that many kustomizations use.
const mostRenderedOverlays = 10

// addOverlays adds all that a kustomization builds or, for any other file, the objects that it has a hand in.
func (w *renderingWriter) addOverlays() {
	name := w.of.context.Name
	others := w.index.ViewFrom(name)
	overlays, _ := others.Overlays()
	if others.RoleOf(name) != index.Unbuilt {
		overlays = []string{name}
	}
	for _, each := range overlays[:min(len(overlays), mostRenderedOverlays)] {
		dropped := w.overlayOf(each, others).dropped
		plan := overlay.LoadWhole(others, each).Without(dropped...)
		objects, err := plan.Build()
		switch {
		case err != nil:
			w.Failure = shortName(each) + " does not build: " + overlay.Reason(err.Error())
		case dropped != nil:
			w.Failure = shortName(each) + " is shown without the steps that fail"
		case plan.Omitted != nil:
			w.Failure = shortName(each) + " is shown without " + strings.Join(plan.Omitted, ", or ")
		}
		for _, o := range objects {
			patches := func(applied overlay.Applied) bool { return applied.File == name }
			if classify.IsKustomization(name) || o.File() == name || slices.ContainsFunc(o.Patches(), patches) {
				w.addObject(each, o)
			}
		}
	}
	if len(overlays) > mostRenderedOverlays {
		w.Failure = "only the first 10 kustomizations that use this file are shown"
	}
}

func (w *renderingWriter) addObject(kustomization string, o *overlay.Object) {
	w.addLine("---", nil)
	w.addLine("# Source: "+shortName(kustomization), nil)
	start := 0
	for line := range strings.Lines(o.Text) {
		text := strings.TrimSuffix(line, "\n")
		var origins []model.Origin
		for _, place := range o.PlacesOfLine(model.Span{Start: start, End: start + len(text)}) {
			origins = w.withOrigin(origins, place.File, place.Start)
		}
		if !w.addLine(text, origins) {
			return
		}
		start += len(line)
	}
}
