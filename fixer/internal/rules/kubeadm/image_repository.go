package kubeadm

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

const (
	firstToCheckRepository = 126
	badRepository          = "invalid image repository format"
)

// repositoryForm matches what may stand before an image's name: a registry, folders, or both.
var repositoryForm = sync.OnceValue(func() *regexp.Regexp {
	const (
		label    = `[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?`
		registry = `(` + label + `(\.` + label + `)*|\[[a-fA-F0-9:]+\])(:\d+)?`
		folder   = `[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*`
	)
	return regexp.MustCompile(`^(` + registry + `|` + folder + `)(/` + folder + `)*$`)
})

func checkImageRepository(d *rule.Document, n *tree.Node) {
	if repositoryForm().MatchString(n.Value) {
		return
	}
	message := "`imageRepository` takes no scheme and no final `/`"
	better := withoutScheme(n.Value)
	// A final slash may be where the path was cut short.
	safe := !strings.HasSuffix(n.Value, "/")
	if !repositoryForm().MatchString(better) {
		message = "`imageRepository` must be a registry and a lower-case path, with no tag"
		better = strings.ToLower(better)
		safe = false
	}
	if !repositoryForm().MatchString(better) {
		better = ""
	}
	d.Report(refusedFrom(firstToCheckRepository, badRepository, betterValue(d, n, message, better, safe)))
}
