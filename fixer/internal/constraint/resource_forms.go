package constraint

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
)

// These follow pkg/apis/core/helper in Kubernetes 1.25 to 1.37.

var (
	// CountedObjects are the kinds that a quota can count with no `count/` before them.
	CountedObjects = []string{
		"pods", "services", "services.nodeports", "services.loadbalancers", "secrets", "configmaps",
		"persistentvolumeclaims", "replicationcontrollers", "resourcequotas",
	}
	quotaResources = slices.Concat(names.ComputeResources, CountedObjects, []string{
		"requests.cpu", "requests.memory", "requests.storage", "requests.ephemeral-storage",
		"limits.cpu", "limits.memory", "limits.ephemeral-storage",
	})
	everyResource = slices.Concat(quotaResources, []string{"storage"})
	limitTypes    = []string{"Container", "Pod", "PersistentVolumeClaim"}
)

var (
	limitedResource = &Form{
		Is:    "`cpu`, `memory`, `ephemeral-storage`, huge pages, or a name with a domain",
		Fault: names.ResourceFault,
		Mend:  spellingOf(names.ComputeResources),
	}
	quotaResource = &Form{
		Is:    "a resource such as `requests.cpu` or `pods`, `count/` and a kind's plural, or a name with a domain",
		Fault: orHugePages(knownOrPrefixed(quotaResources, "must be a standard resource")),
		Mend:  quotaMeant,
	}
	anyResource = &Form{
		Is:    "a resource such as `storage`, or a name with a domain",
		Fault: orHugePages(knownOrPrefixed(everyResource, "must be a standard resource type or fully qualified")),
		Mend:  spellingOf(everyResource),
	}
	extendedResourceName = &Form{
		Is:    "a name after a domain of your own, as in `example.com/gpu`",
		Fault: unless(IsWholeResource, "must be a valid extended resource name"),
	}
	limitType = &Form{
		Is:    "`Container`, `Pod`, `PersistentVolumeClaim`, or a name with a domain",
		Fault: knownOrPrefixed(limitTypes, "must be a standard limit type or fully qualified"),
		Mend:  spellingOf(limitTypes),
	}
)

// orHugePages lets the name of any size of huge pages pass.
func orHugePages(fault func(string) string) func(string) string {
	return func(text string) string {
		if strings.HasPrefix(strings.TrimPrefix(text, "requests."), names.HugePages) {
			return qualifiedName.Fault(text)
		}
		return fault(text)
	}
}

func quotaMeant(text string) string {
	if text == "storage" {
		return "requests.storage"
	}
	return nearestOf(text, quotaResources)
}

// IsWholeResource reports whether a resource is of another domain, and so comes only in whole numbers.
func IsWholeResource(name string) bool {
	return names.IsExtendedResource(name) && names.ResourceFault(name) == ""
}

// IsQuotaResource reports whether a name is one that a quota takes with no domain.
func IsQuotaResource(name string) bool {
	return !strings.Contains(name, "/") && quotaResource.Fault(name) == ""
}
