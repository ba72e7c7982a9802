package classify

import (
	"slices"
	"strings"
)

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
