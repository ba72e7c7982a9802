package names

import (
	"slices"
	"strings"
)

// ComputeResources are a container's resources that have no domain, other than huge pages.
var ComputeResources = []string{"cpu", "memory", "ephemeral-storage"}

// HugePages starts the name of each size of huge pages.
const HugePages = "hugepages-"

// IsExtendedResource reports whether a resource has a domain other than Kubernetes' own.
func IsExtendedResource(name string) bool {
	return strings.Contains(name, "/") && !strings.Contains(name, "kubernetes.io/")
}

// ResourceFault returns the API server's words for a name that is no resource of a container, or "".
func ResourceFault(name string) string {
	switch {
	case slices.Contains(ComputeResources, name):
		return ""
	case !IsQualified(name):
		return "name part must consist of alphanumeric characters"
	case !strings.Contains(name, "/") && !strings.HasPrefix(name, HugePages):
		return "must be a standard resource"
	case IsExtendedResource(name) && strings.HasPrefix(name, "requests."):
		return "doesn't follow extended resource name standard"
	}
	return ""
}
