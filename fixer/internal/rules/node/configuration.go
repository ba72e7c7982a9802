package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const (
	kubeletConfig = "KubeletConfiguration"
	proxyConfig   = "KubeProxyConfiguration"
)

var configuredBy = map[string]model.Consumer{kubeletConfig: model.Kubelet, proxyConfig: model.KubeProxy}

// configuration is the document that configures the kubelet or kube-proxy, with the releases that will read it.
type configuration struct {
	*rule.Document
	root   *tree.Node
	target model.Target
}

// onConfiguration makes a check of each document of a kind.
func onConfiguration(kind string, check func(configuration)) rule.Check {
	visit := func(d *rule.Document, root *tree.Node) {
		target, isKnown := installed(d, configuredBy[kind])
		if isKnown {
			check(configuration{Document: d, root: root, target: target})
		}
	}
	return rule.ValueCheck{Of: rule.Kinds(kind).ReadBy(model.Kubeadm), Visit: visit}
}

// at returns the unclaimed node at a dotted path, or nil.
func (c configuration) at(path string) *tree.Node {
	n := c.root
	for key := range strings.SplitSeq(path, ".") {
		n = c.Child(n, key)
		if n == nil {
			return nil
		}
	}
	return n
}

// texts returns the strings at a dotted path, except those that are empty or yet to be filled in.
func (c configuration) texts(path string) []*tree.Node {
	all := slices.Collect(c.Strings(c.root, strings.Split(path, ".")...))
	return slices.DeleteFunc(all, func(n *tree.Node) bool { return isFilledInLater(n.Value) })
}

// entries returns the entries of a top-level map, except those whose key is yet to be filled in.
func (c configuration) entries(field string) []*tree.Node {
	parent := c.at(field)
	if !parent.Is(tree.Map) {
		return nil
	}
	all := slices.Collect(c.Entries(parent))
	return slices.DeleteFunc(all, func(n *tree.Node) bool { return isFilledInLater(n.Name()) })
}

// refuse reports a value on which the program exits, and offers each of the better ones for review.
func (c configuration) refuse(n *tree.Node, message, says string, better ...string) {
	c.reportValue(exits(c.target, says), n, message, better...)
}

// reportValue completes a problem with a value's place and its fixes, and reports it.
func (c configuration) reportValue(problem rule.Problem, n *tree.Node, message string, better ...string) {
	problem.Span = c.Place(n)
	problem.Message = message
	problem.Askable = true
	problem.Fixes = append(problem.Fixes, rule.OfferValues(c.Document, n, better...)...)
	c.Report(problem)
}

// refuseKey reports a key on which the program exits, and offers the nearest of the known ones.
func (c configuration) refuseKey(entry *tree.Node, message, says string, known []string) {
	problem := exits(c.target, says)
	problem.Span = c.Span(entry.Key)
	problem.Message = message
	problem.Help = "use " + rule.OneOf(known)
	for _, near := range nearChoices(entry.Name(), known) {
		if entry.Parent.Own(near) == nil {
			problem.Fixes = append(problem.Fixes, rule.OfferKeys(c.Document, entry, near)...)
		}
	}
	c.Report(problem)
}

// hasFlag reports whether the file gives the kubelet one of some flags. A flag overrides the configuration.
func (c configuration) hasFlag(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(c.KubeletArguments, name) })
}

// mayGetElsewhere reports whether a setting that is absent may come from one of some flags, or from another file.
func (c configuration) mayGetElsewhere(flags ...string) bool { return c.Partial || c.hasFlag(flags...) }

// releasesBefore returns those of the program's releases that are older than one.
func (c configuration) releasesBefore(first model.Release) component.Releases {
	return slices.DeleteFunc(c.target.Releases(), func(release model.Release) bool { return release >= first })
}

// isSettled reports whether a node is a string that stands in its place, and is not yet to be filled in.
func isSettled(n *tree.Node) bool {
	return n.Kind == tree.Scalar && n.IsString() && !isFilledInLater(n.Value)
}
