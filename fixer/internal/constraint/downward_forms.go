package constraint

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/quantity"
)

// These are the forms by which a container asks for facts about its own pod.

var (
	variableField = podField("metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName",
		"spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	fileField = podField("metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels",
		"metadata.annotations")
)

// podField makes the form of a path to one of some fields, or to a single label or annotation.
func podField(fields ...string) *Form {
	fault := func(text string) string {
		holder, key, hasKey := strings.Cut(text, "['")
		key, isClosed := strings.CutSuffix(key, "']")
		switch {
		case hasKey && isClosed && holder == "metadata.labels":
			return qualifiedName.Fault(key)
		case hasKey && isClosed && holder == "metadata.annotations":
			return qualifiedName.Fault(strings.ToLower(key))
		case slices.Contains(fields, text):
			return ""
		case text == "spec.host" && slices.Contains(fields, "spec.nodeName"):
			// The server still takes this, the first name of `spec.nodeName`.
			return ""
		case slices.Contains(knownPodFields, text):
			return "Unsupported value"
		}
		return "field label not supported"
	}
	return &Form{
		Is:    "`" + strings.Join(fields, "`, `") + "`, `metadata.labels['KEY']` or `metadata.annotations['KEY']`",
		Fault: fault,
		Mend:  func(text string) string { return podFieldMeant(text, fields) },
	}
}

// knownPodFields are those that the server can name, though it hands only some of them to a container.
var knownPodFields = []string{
	"metadata.labels", "metadata.annotations", "spec.nodeName", "spec.restartPolicy", "spec.serviceAccountName",
	"spec.schedulerName", "status.phase", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
}

func podFieldMeant(text string, fields []string) string {
	for _, holder := range []string{"metadata.labels", "metadata.annotations"} {
		key, hasKey := strings.CutPrefix(text, holder)
		if hasKey {
			return holder + "['" + strings.Trim(key, `.[]"'`) + "']"
		}
	}
	return nearestOf(text, fields)
}

var (
	resourceFields = []string{
		"limits.cpu", "limits.memory", "limits.ephemeral-storage",
		"requests.cpu", "requests.memory", "requests.ephemeral-storage",
	}
	resourceField = &Form{
		Is:    "`limits.` or `requests.`, and then `cpu`, `memory`, `ephemeral-storage` or a size of huge pages",
		Fault: unless(isResourceField, "Unsupported value"),
		Mend:  spellingOf(resourceFields),
	}
	// resourceInBytes serves only as a condition.
	resourceInBytes = &Form{Fault: unless(isResourceInBytes, "not counted in bytes")}
	cpuDivisor      = divisorOf("1m", "1")
	byteDivisor     = divisorOf("1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei")
)

func isResourceField(text string) bool {
	isHugePages := strings.HasPrefix(text, "limits.hugepages-") || strings.HasPrefix(text, "requests.hugepages-")
	return isHugePages || slices.Contains(resourceFields, text)
}

func isResourceInBytes(text string) bool {
	return isResourceField(text) && !strings.HasSuffix(text, ".cpu")
}

// divisorOf makes the form of a quantity that is one of some units, or zero for the default.
func divisorOf(units ...string) *Form {
	isAllowed := func(text string) bool {
		amount, isQuantity := quantity.Parse(text)
		isSame := func(unit string) bool {
			size, _ := quantity.Parse(unit)
			return size == amount
		}
		return !isQuantity || amount == 0 || slices.ContainsFunc(units, isSame)
	}
	return &Form{Is: "one of `" + strings.Join(units, "`, `") + "`", Fault: unless(isAllowed, "only divisor's values")}
}
