package rule

import (
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Shape is what the shape stage hands a rule: a document, and the right to say what its nodes are.
// Each rule gets one of its own. Where the text does not parse, the tree has no nodes.
type Shape struct {
	*Document
	// own holds this rule's claims. Other rules see them only once the step has ended.
	own map[*tree.Node]bool
}

// Claim marks a node as explained, so that the later steps and stages say nothing of it or of what it holds.
func (s *Shape) Claim(n *tree.Node) {
	if s.own == nil {
		s.own = map[*tree.Node]bool{}
	}
	s.own[n] = true
}

// Claimed reports whether an earlier step or this rule has explained the node, or a node that holds it.
func (s *Shape) Claimed(n *tree.Node) bool {
	for above := n; above != nil && len(s.own) > 0; above = above.Parent {
		if s.own[above] {
			return true
		}
	}
	return s.isClaimed(n)
}

// Assume has an entry checked from here on as the field that its key was meant to be.
func (s *Shape) Assume(n *tree.Node, field *schema.Field) {
	n.Field = field
	n.Bind(field.Type())
}

// Publish makes the rule's claims the document's, and reports whether it has any.
// The engine calls it at the end of a step.
func (s *Shape) Publish() bool {
	if s.claimed == nil && len(s.own) > 0 {
		s.claimed = map[*tree.Node]bool{}
	}
	for n := range s.own {
		s.claimed[n] = true
	}
	return len(s.own) > 0
}
