package classify

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// This file tells the files that a program reads from the disk, such as an audit policy or a kubeconfig.
// Some of their kinds have names as common as Policy and Config, so the name of a kind is seldom enough.

// programOf returns the program that reads a document as its own file, or "".
// Either word of the header may be misspelt.
func programOf(header document.Header, text string) model.Consumer {
	if isKubeconfig(header, text) {
		return model.Client
	}
	// Such a header is deep within another program's file, as in Talos's machine configuration.
	if header.OwnKeys == 0 {
		return ""
	}
	group := schema.Group(header.APIVersion)
	for _, kind := range schema.Versions(header.Kind) {
		if isProgramsKind(kind) && isMeantFor(kind, header.APIVersion) {
			return kind.Reader()
		}
	}
	owner := consumer.Named(consumer.OfGroup(group))
	if owner.ReadsOwnFile && (header.Kind == "" || isNearKindOf(header.Kind, group)) {
		return owner.Name
	}
	return ""
}

// isProgramsKind leaves out the kubeconfig, which is told by its keys.
func isProgramsKind(kind *schema.Kind) bool {
	return kind.IsProgramFile() && kind.Reader() != model.Client
}

// isMeantFor reports whether an apiVersion, right or wrong, goes with a kind of a program.
func isMeantFor(kind *schema.Kind, apiVersion string) bool {
	const groupTolerance = 2
	group := schema.Group(apiVersion)
	if spell.Distance(group, schema.Group(kind.APIVersion), groupTolerance) <= groupTolerance {
		return true
	}
	// No other project has a kind with such a long name outside a group of its own.
	isDistinctive := strings.HasSuffix(kind.Name, "Configuration") && kind.Name != "Configuration"
	return isDistinctive && schema.BuiltinGroup(group)
}

func isNearKindOf(word, group string) bool {
	var names []string
	for _, kind := range schema.All() {
		if schema.Group(kind.APIVersion) == group {
			names = append(names, kind.Name)
		}
	}
	return len(spell.Near(word, names)) > 0
}

// isKubeconfig goes by the lists that a kubeconfig has, since it needs no header.
func isKubeconfig(header document.Header, text string) bool {
	if schema.Group(header.APIVersion) != "" {
		return false
	}
	hasKey := func(key string) bool { return strings.Contains(text, key+":") || strings.Contains(text, key+`":`) }
	if strings.EqualFold(header.Kind, "Config") {
		return slices.ContainsFunc(kubeconfigLists, hasKey)
	}
	if schema.Versions(header.Kind) != nil {
		return false
	}
	startsLine := func(key string) bool { return strings.HasPrefix(text, key) || strings.Contains(text, "\n"+key) }
	hasEntries := hasKey("cluster") && hasKey("server") && (hasKey("context") || hasKey("user"))
	return startsLine("clusters:") && startsLine("contexts:") && hasEntries
}

var kubeconfigLists = []string{"clusters", "contexts", "users"}

// isProgramFile reports whether the file is one that a program reads, and that nothing sends to a cluster.
func (f *facts) isProgramFile() bool {
	return f.program != "" && !f.holdsOthers && f.template == "" && !f.rendered && f.Use.Part <= Data
}
