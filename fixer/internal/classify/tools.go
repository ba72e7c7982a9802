package classify

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
)

// isToolsOwn reports whether a document only borrows Kubernetes' header, for a program that is no consumer.
// Such a program also takes documents that have no header at all.
func isToolsOwn(header document.Header, text string) bool {
	group := schema.Group(header.APIVersion)
	return schema.ToolGroup(group) || isForTalos(header, text) || hasOtherSortOfKind(header, text)
}

// isForTalos reports whether a document is part of a Talos machine's configuration. Its version has no group.
// An object that has lost its group still has its metadata, or a kind that is known.
func isForTalos(header document.Header, text string) bool {
	if header.APIVersion != "v1alpha1" || header.Kind == "" {
		return false
	}
	return len(schema.Versions(header.Kind)) == 0 && !strings.Contains("\n"+text, "\nmetadata:")
}

// hasOtherSortOfKind reports whether a document has no version, and a kind such as `pipeline`. An object's kind
// has a capital, so an object would need two slips to look like this. A word near a known kind still counts as one.
func hasOtherSortOfKind(header document.Header, text string) bool {
	if header.APIVersion != "" || header.Kind == "" || header.Kind != strings.ToLower(header.Kind) {
		return false
	}
	isNear := func(kind *schema.Kind) bool { return spell.Distance(header.Kind, strings.ToLower(kind.Name), 1) <= 1 }
	return !strings.Contains(strings.ToLower(text), "apiversion") && !slices.ContainsFunc(schema.All(), isNear)
}
