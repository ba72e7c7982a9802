package classify

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// isToolsOwn reports whether a document only borrows Kubernetes' header, for a program that is no consumer.
// Such a program also takes documents that have no header at all.
func isToolsOwn(header document.Header, text string) bool {
	return schema.ToolGroup(schema.Group(header.APIVersion)) || isForTalos(header, text)
}

// isForTalos reports whether a document is part of a Talos machine's configuration. Its version has no group.
// An object that has lost its group still has its metadata, or a kind that is known.
func isForTalos(header document.Header, text string) bool {
	if header.APIVersion != "v1alpha1" || header.Kind == "" {
		return false
	}
	return len(schema.Versions(header.Kind)) == 0 && !strings.Contains("\n"+text, "\nmetadata:")
}
