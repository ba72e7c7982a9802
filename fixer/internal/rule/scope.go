package rule

import (
	"iter"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/project"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Setting is what holds for a whole file: who reads it, and what it is to them.
type Setting struct {
	// Target has no consumer for YAML that is no manifest.
	Target model.Target
	// Asked is true where the user named the consumer, and Exact where its release is known rather than inferred.
	Asked, Exact bool
	// Manifest is true where the documents are meant to be objects, rather than any YAML.
	Manifest bool
	// Partial is true where a kustomization patches with the file or completes it.
	Partial bool
	// Patch is true where a kustomization patches with the file.
	Patch bool
	// Kustomization is true for the file that kustomize starts from.
	Kustomization bool
	// Encrypted is true for a file that SOPS has encrypted.
	Encrypted bool
}

// Context is what every rule is given.
type Context struct {
	Setting
	// Name is the file's name in the project.
	Name    string
	Project *project.Project
	// Definition returns the CRD of a kind, or nil.
	Definition func(group, kind string) *project.Definition
}

// Range returns the releases of a consumer that count: the target's, or else all.
func (c *Context) Range(consumer model.Consumer) model.Target {
	if c.Target.Consumer == consumer {
		return c.Target
	}
	releases := consumer.Releases()
	return model.Target{Consumer: consumer, From: releases[0], To: releases[len(releases)-1]}
}

// Concerns reports whether a fault that only one consumer minds could be shown.
func (c *Context) Concerns(consumers ...model.Consumer) bool {
	return slices.Contains(consumers, c.Target.Consumer) || !c.Asked && c.Manifest
}

// Reporter collects a rule's problems.
type Reporter struct{ Problems []Problem }

// Report records a problem.
func (r *Reporter) Report(problem Problem) { r.Problems = append(r.Problems, problem) }

// Document is what a document rule is given. Where the text does not parse, the tree has no nodes.
type Document struct {
	*Context
	*tree.Tree
	Reporter
	// Objects holds the root, or the items of a List.
	Objects []*Object
	// Broken is the parser's complaint, or nil.
	Broken *tree.SyntaxError
	// Actions are the template actions that stand outside strings. A document with any is not parsed.
	Actions []model.Span

	claimed map[*tree.Node]bool
	byType  map[string][]*tree.Node
}

// Report records a problem. What only a distant CRD refuses is tentative.
func (d *Document) Report(problem Problem) {
	if d.Broken == nil && len(d.Objects) == 1 && d.Objects[0].Definition != nil && !d.Dropped {
		problem.Tentative = problem.Tentative || !d.Project.Vouches(d.Objects[0].Definition, d.Name)
	}
	d.Reporter.Report(problem)
}

// Claim marks a node as explained, so that later rules say nothing of it or of what it holds.
func (d *Document) Claim(n *tree.Node) {
	if d.claimed == nil {
		d.claimed = map[*tree.Node]bool{}
	}
	d.claimed[n] = true
}

// Claimed reports whether an earlier rule has explained the node, or a node that holds it.
func (d *Document) Claimed(n *tree.Node) bool {
	for ; n != nil && d.claimed != nil; n = n.Parent {
		if d.claimed[n] {
			return true
		}
	}
	return false
}

// HasClaims reports whether any node is claimed.
func (d *Document) HasClaims() bool { return len(d.claimed) > 0 }

// Assume checks an entry from here on as the field that its key was meant to be.
func (d *Document) Assume(n *tree.Node, field *schema.Field) {
	n.Field, d.byType = field, nil
	n.Bind(field.Type())
}

// Typed returns the maps of a schema type, such as "Container".
func (d *Document) Typed(name string) []*tree.Node {
	if d.byType == nil {
		d.byType = map[string][]*tree.Node{}
		for _, n := range d.Nodes {
			if n.Kind == tree.Map && n.Type != nil && n.Type.Name != "" && !n.Type.Loose && !n.IsMerge() {
				d.byType[n.Type.Name] = append(d.byType[n.Type.Name], n)
			}
		}
	}
	return d.byType[name]
}

// Strings yields the unclaimed, non-empty strings at a path of keys under a node. A list on the way, or at the end, stands for its items.
func (d *Document) Strings(n *tree.Node, keys ...string) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) { d.strings(n, keys, yield) }
}

func (d *Document) strings(n *tree.Node, keys []string, yield func(*tree.Node) bool) bool {
	switch {
	case n == nil:
	case n.Kind == tree.List:
		for _, item := range n.Children {
			if !d.strings(item, keys, yield) {
				return false
			}
		}
	case len(keys) > 0:
		return d.strings(n.Own(keys[0]), keys[1:], yield)
	case n.Kind == tree.Scalar && n.IsString() && n.Value != "" && !d.Claimed(n):
		return yield(n)
	}
	return true
}

// Reader returns the consumer that owns the document's kind.
func (d *Document) Reader() model.Consumer {
	switch {
	case len(d.Objects) > 0 && d.Objects[0].Schema != nil:
		return d.Objects[0].Schema.Reader()
	case d.Target.Consumer == model.Kubeadm:
		return model.Kubeadm
	case d.Kustomization:
		return model.Kustomize
	}
	return model.Kubectl
}

// Summary is the little that file rules need to know of each document, so that its tree can be let go.
type Summary struct {
	APIVersion, Kind, Name, Namespace string
	// Digest sums up the data. It is 0 for a document that holds none, or does not parse.
	Digest uint64
	Broken bool
	// Hollow is true for a document that is only `null` or `{}`.
	Hollow bool
	// Dangling is true where an alias names no anchor.
	Dangling bool
}

// Piece is a document of a file.
type Piece struct {
	split.Piece
	Summary
	Index int

	once     sync.Once
	document *Document
}

// File is what a file rule is given.
type File struct {
	*Context
	Reporter
	// Text always ends in a line end. FinalNewline says whether the file itself does.
	Text         string
	FinalNewline bool
	Encoding     model.Encoding
	// Pieces is nil for a Text, Template or Terraform rule.
	Pieces []*Piece
	// Unreadable is set by a rule that found the file's own syntax broken.
	Unreadable bool
}

// Open parses a document again. Its tree has no nodes if it does not parse.
func (f *File) Open(p *Piece) *Document {
	p.once.Do(func() { p.document, _ = Read(f.Context, f.Text[p.Start:p.End]) }) // the first read has already met any limit
	return p.document
}

// At turns a span of a document into one of the file.
func (p *Piece) At(span model.Span) model.Span {
	return model.Span{Start: p.Start + span.Start, End: p.Start + span.End}
}

// Change makes a part of a file rule's fix.
func (p *Piece) Change(change tree.Change) Part { return Part{Piece: p, Change: change} }

// Filled returns the documents that hold data.
func (f *File) Filled() []*Piece {
	var filled []*Piece
	for _, p := range f.Pieces {
		if p.Filled && !p.Hollow {
			filled = append(filled, p)
		}
	}
	return filled
}
