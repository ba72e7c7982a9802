package classify

import (
	"regexp"
	"strings"
	"sync"
)

// FluxGroup is the API group of Flux's Kustomization, which has nothing but its name in common with kustomize's.
const FluxGroup = "kustomize.toolkit.fluxcd.io"

var (
	fluxVersion = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^apiVersion: *["']?` + regexp.QuoteMeta(FluxGroup) + `/`)
	})
	topLevelSpec = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^spec:`) })
)

// IsFluxKustomization reports whether a text holds Flux's Kustomization, which people often save as
// kustomization.yaml. With no `spec` it is more likely kustomize's own, under the wrong apiVersion.
func IsFluxKustomization(text string) bool {
	return strings.Contains(text, FluxGroup) && fluxVersion().MatchString(text) && topLevelSpec().MatchString(text)
}

// isKustomization reports whether the file is one for kustomize to start from.
func (f *facts) isKustomization() bool {
	return IsKustomization(f.Name) && !IsFluxKustomization(f.Text)
}
