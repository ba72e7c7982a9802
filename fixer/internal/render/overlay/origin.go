package overlay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// The library does not say where a field came from. So this file looks for the same field in all that had a hand in
// the object, from the last to the first, and takes the one that holds the most of it.

// Origin is the node that a person wrote, and that a built one came from.
type Origin struct {
	*Document
	// Node is nil for a document that has none.
	Node *tree.Node
	// IsExact is true where the node is the very field, and false where it is the nearest that holds it.
	IsExact bool
	// Patch is nil unless the document is one.
	Patch *Patch
}

// NodeAt returns the node of the object's tree that a finding is about. Where that starts at the first key of an
// item, and its message does not name the key, it is about the item.
func (o *Object) NodeAt(offset int, message string) *tree.Node {
	n := o.Tree().LastBegunBy(offset)
	if n == nil {
		return o.Tree().Root
	}
	opensItem := n.Key != nil && n.Begin() == offset && n.Parent.Key == nil && n.Parent.Children[0] == n
	if opensItem && !strings.Contains(message, show(n.Name())) {
		return n.Parent
	}
	return n
}

// PlacesOfLine returns where a line of the object's text was written: in its source, and then where it got its value.
func (o *Object) PlacesOfLine(line model.Span) []Place {
	n := o.NodeAt(line.End, "")
	if n == nil {
		return nil
	}
	if n.Kind == tree.Map && n.Key == nil && len(n.Children) > 0 {
		n = n.Children[0]
	}
	var places []Place
	if o.Source() != nil {
		if first := o.OriginInSource(n); first.IsExact {
			places = append(places, first.Where(n, n.Begin()))
		}
	}
	last := o.Origin(n)
	return append(places, last.At(last.Node))
}

// wayTo lists the nodes from a child of the root down to a node.
func wayTo(n *tree.Node) []*tree.Node {
	var way []*tree.Node
	for ; n != nil && n.Parent != nil; n = n.Parent {
		way = append(way, n)
	}
	slices.Reverse(way)
	return way
}

// Origin returns where a node of the object's tree came from.
func (o *Object) Origin(n *tree.Node) Origin {
	s := search{way: wayTo(n), score: -1}
	if source := o.Source(); source != nil {
		s.weigh(Origin{Document: source, Node: source.Root}, 0)
	} else {
		s.best, s.score = o.generator(), 0
	}
	s.weighPatches(o)
	if s.score%2 == 0 && n.Is(tree.Scalar) && len(s.way) > 0 {
		return o.setting(s.way, s.best)
	}
	return s.best
}

// OriginInSource returns the part of the object's source that comes nearest to a node. It must have a source.
func (o *Object) OriginInSource(n *tree.Node) Origin {
	s := search{way: wayTo(n), score: -1}
	s.weigh(Origin{Document: o.Source(), Node: o.Source().Root}, 0)
	return s.best
}

// OriginInPatch returns the part of a patch that comes nearest to a node, and whether that reaches the node or what
// holds it. Its document is nil where no patch applies.
func (o *Object) OriginInPatch(n *tree.Node) (Origin, bool) {
	s := search{way: wayTo(n), score: -1}
	s.weighPatches(o)
	return s.best, s.best.Document != nil && s.score/2 >= max(1, len(s.way)-1)
}

// search looks for the written node that holds the most of the way to a built one.
type search struct {
	way  []*tree.Node
	best Origin
	// score is twice the depth that the best reaches, and one more if it has the same value.
	score int
}

// weigh considers a written node that stands for the built one at some depth of the way.
func (s *search) weigh(from Origin, depth int) {
	reached, further := follow(from.Node, s.way[depth:])
	from.Node, from.IsExact = reached, depth+further == len(s.way)
	score := 2 * (depth + further)
	isValue := from.IsExact && len(s.way) > 0 && reached.Is(tree.Scalar)
	if isValue && isSameValue(reached, s.way[len(s.way)-1]) {
		score++
	}
	// Of two that hold a map, the first has written it. Of two that hold a value, the last has.
	if score > s.score || score == s.score && isValue {
		s.best, s.score = from, score
	}
}

func isSameValue(written, built *tree.Node) bool {
	return written.Text() == built.Text() || tree.Reading(written.Text()) == built.Text()
}

func (s *search) weighPatches(o *Object) {
	for _, patch := range o.plan.Patches {
		for _, d := range o.documentsIn(patch) {
			if d.Root.Is(tree.Map) {
				s.weigh(Origin{Document: d, Node: d.Root, Patch: patch}, 0)
			}
			for _, operation := range d.Root.Items() {
				pointer, value := operation.Get("path"), operation.Get("value")
				tokens := tokensOf(pointer.Text())
				depth := sharedDepth(tokens, s.way)
				if value != nil && depth == len(tokens) {
					s.weigh(Origin{Document: d, Node: value, Patch: patch}, depth)
				} else if pointer != nil && 2*depth > s.score {
					s.best, s.score = Origin{Document: d, Node: pointer, Patch: patch}, 2*depth
				}
			}
		}
	}
}

// pointer returns the path of the operation whose whole value the origin is, or nil.
func (from Origin) pointer() *tree.Node {
	n := from.Node
	if from.Patch == nil || n.Name() != "value" || n.Parent.Parent != from.Root || !from.Root.Is(tree.List) {
		return nil
	}
	return n.Parent.Get("path")
}

// Where returns the place of a fault that starts at an offset of a built node: its key, or else its value.
func (from Origin) Where(built *tree.Node, offset int) Place {
	isOnKey := from.IsExact && built.Key != nil && offset == built.Begin()
	switch {
	case isOnKey && from.pointer() != nil:
		return from.At(from.pointer())
	case isOnKey && from.Node.Key != nil:
		return from.PlaceOf(from.Head(from.Node))
	}
	return from.At(from.Node)
}

// setting returns the line of a kustomization that holds a value which no resource or patch has, or else another.
func (o *Object) setting(way []*tree.Node, otherwise Origin) Origin {
	leaf := way[len(way)-1]
	var fields []string
	switch {
	case leaf.Name() == "namespace", leaf.Name() == "name" && o.Kind == "Namespace":
		fields = []string{"namespace"}
	case leaf.Name() == "image":
		fields = []string{"images"}
	case leaf.Name() == "replicas":
		fields = []string{"replicas"}
	case leaf.Parent.Name() == "annotations":
		fields = []string{"commonAnnotations"}
	case slices.Contains([]string{"labels", "matchLabels", "selector"}, leaf.Parent.Name()):
		fields = []string{"labels", "commonLabels"}
	case leaf.Name() == "name":
		fields = []string{"namePrefix", "nameSuffix"}
	}
	for _, name := range o.plan.Kustomizations() {
		for _, d := range o.plan.Documents(name) {
			for _, field := range fields {
				if n := holderOf(d.Root.Get(field), leaf.Text()); n != nil {
					return Origin{Document: d, Node: n}
				}
			}
		}
	}
	return otherwise
}

// holderOf returns the last scalar under a node whose text is part of a value.
func holderOf(under *tree.Node, value string) (found *tree.Node) {
	if under == nil {
		return nil
	}
	for n := range under.Walk() {
		if n.Text() != "" && n.Name() != "name" && strings.Contains(value, n.Text()) {
			found = n
		}
	}
	return found
}

// follow goes from a written node along the way to a built one, and returns how far it got.
func follow(n *tree.Node, way []*tree.Node) (*tree.Node, int) {
	for depth, built := range way {
		next := counterpart(n, built)
		if next == nil {
			return n, depth
		}
		n = next
	}
	return n, len(way)
}

// mergeKeys are the fields by which the items of a list are told apart, the most telling first.
var mergeKeys = []string{"mountPath", "devicePath", "containerPort", "port", "name", "ip", "topologyKey"}

// counterpart returns the child of a collection that stands for the child of another, or nil.
func counterpart(collection, child *tree.Node) *tree.Node {
	if child.Key != nil {
		return collection.Get(child.Name())
	}
	items := collection.Items()
	for _, key := range mergeKeys {
		if value := child.Get(key).Text(); value != "" {
			if i := slices.IndexFunc(items, func(item *tree.Node) bool { return item.Get(key).Text() == value }); i >= 0 {
				return items[i]
			}
			return nil
		}
	}
	if i := slices.IndexFunc(items, func(item *tree.Node) bool { return tree.Equal(item, child) }); i >= 0 {
		return items[i]
	}
	if child.Index() < len(items) && len(items) == len(child.Parent.Children) {
		return items[child.Index()]
	}
	return nil
}

// sharedDepth returns how far a pointer leads along a way. Later steps may have moved a list's items.
func sharedDepth(tokens []string, way []*tree.Node) int {
	for i, token := range tokens[:min(len(tokens), len(way))] {
		_, err := strconv.Atoi(token)
		isItem := way[i].Key == nil && (token == "-" || err == nil)
		if !isItem && token != way[i].Name() {
			return i
		}
	}
	return min(len(tokens), len(way))
}
