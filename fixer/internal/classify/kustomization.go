package classify

import (
	"path"
	"slices"
	"strings"
)

// Part is what a kustomization uses a file for. Of several uses, the greatest counts.
type Part uint8

// The parts.
const (
	Unused Part = iota
	// Unknown is the part of a file beside a kustomization that cannot be read.
	Unknown
	// Data is read as it is, or as kustomize's own configuration.
	Data
	Patch
	Resource
)

// Use is how the kustomizations of a workspace use a file.
type Use struct {
	Part Part
	// Owner is the kustomization that names the file.
	Owner string
	// Completed is true where a kustomization adds labels, names or patches to what the file holds.
	Completed bool
	// IsLeftOver is true for a file beside a kustomization that does not name it. It may be a patch that is switched off.
	IsLeftOver bool
	// IsPattern is true for a file that no kustomization names, and that a test compares objects with.
	IsPattern bool
}

// KustomizationNames are the names under which kustomize looks for a folder's kustomization.
var KustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsKustomization reports whether kustomize would read a file of this name as a kustomization.
func IsKustomization(name string) bool { return slices.Contains(KustomizationNames, path.Base(name)) }

// IsRemote reports whether a path in a kustomization is one that kustomize would fetch.
func IsRemote(path string) bool {
	first, _, hasMore := strings.Cut(strings.ToLower(path), "/")
	host, _, hasColon := strings.Cut(first, ":")
	isURL := strings.Contains(path, "://") || strings.HasPrefix(first, "git::") || strings.HasPrefix(first, "git@")
	hasUser := strings.Index(host, "@") > 0 && (hasColon || hasMore) && !strings.HasPrefix(host, ".")
	namesRepository := strings.Contains(path, "?ref=") || strings.Contains(path, ".git//")
	isKnownHost := slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org"}, host)
	return isURL || hasUser || namesRepository || isKnownHost
}
