package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// The weights of the signs that a value is the one that an alias meant. They add up.
const (
	// likelyPlace is what a value needs to be offered: one strong sign, or two weak ones.
	likelyPlace = 3
	// objectName is for metadata.name and `*app` or `*name`, the commonest anchor of all.
	objectName = 6
	// namedAfterKey is for `*port` and `port:` or `HTTP_PORT:`.
	namedAfterKey = 3
	// namedAfterValue is for `*redis` and the value `redis`.
	namedAfterValue = 3
	// namedAfterParent is for `*probes` and the map before it under `probes:`.
	namedAfterParent = 3
	// namedAfterAnchor is for `*host` and `&api-host`, or the other way round.
	namedAfterAnchor = 3
	// likeKey is for a value under a key like the alias's own. Alone it says little, as most keys recur.
	likeKey = 2
	// sharedWord is for a name that ends as the key or the anchor does, or is a word of the value.
	sharedWord = 1
)

// likelyPlaces offers the earlier values that the alias's name, key and type point to most.
func (m *missingAnchor) likelyPlaces() []anchorGuess {
	// A comment that still has the anchor shows that its value is gone, and is none of the others.
	if strings.Contains(m.Text, "&"+m.name+"\n") || strings.Contains(m.Text, "&"+m.name+"\r") {
		return nil
	}
	var best []*tree.Node
	bestWeight := likelyPlace
	for _, n := range m.Nodes {
		if !m.canAnchor(n) {
			continue
		}
		weight := m.weigh(n)
		if weight > bestWeight {
			best, bestWeight = nil, weight
		}
		isRepeat := slices.ContainsFunc(best, func(other *tree.Node) bool { return tree.Equal(other, n) })
		if weight == bestWeight && !isRepeat && len(best) < mostAnchorFixes {
			best = append(best, n)
		}
	}
	var guesses []anchorGuess
	used := usedAnchors(m.Document)
	for _, n := range best {
		if n.Anchor() != "" {
			guesses = append(guesses, m.joinNames(n, used)...)
		} else {
			guesses = append(guesses, m.addAnchor(n))
		}
	}
	return guesses
}

// canAnchor reports whether a value could stand in the alias's place, and has or can be given an anchor.
func (m *missingAnchor) canAnchor(n *tree.Node) bool {
	isValue := n.Kind != tree.Alias && !n.IsEmpty()
	if !isValue || !m.isAbove(n) || !tree.IsAnchorName(m.name) {
		return false
	}
	// An anchor before an item's first key would be that key's.
	if isBlockCollection(n) && n.Key == nil && n.Anchor() == "" {
		return false
	}
	alias := m.aliases[0]
	switch {
	case alias.IsMerge() || alias.Parent.IsMerge():
		return n.Kind == tree.Map
	case !alias.Type.Known():
		return n.Kind == tree.Scalar || m.suitsCollection(n)
	case alias.Type.Shape.IsMapping():
		return n.Kind == tree.Map
	case alias.Type.Is(schema.List):
		return n.Kind == tree.List
	case alias.Type.Shape.IsInteger():
		return n.Kind == tree.Scalar && !n.IsString()
	case alias.Type.Is(schema.String):
		return n.IsString()
	}
	return n.Kind == tree.Scalar
}

// suitsCollection reports whether an alias with no schema stands where a map or list like this one may.
func (m *missingAnchor) suitsCollection(n *tree.Node) bool {
	alias := m.aliases[0]
	if (alias.Key == nil) != (n.Key == nil) {
		return false
	}
	return n.Anchor() != "" || n.Parent == alias.Parent || n.Label() == alias.Label()
}

func isBlockCollection(n *tree.Node) bool { return len(n.Children) > 0 && n.Style != tree.Flow }

// weigh adds up the signs that the aliases meant a value.
func (m *missingAnchor) weigh(n *tree.Node) int {
	alias, name, key := m.aliases[0], stem(m.name), keyWords(n)
	if m.belongsElsewhere(n) {
		key = nil
	}
	weight := 0
	add := func(sign bool, worth int) {
		if sign {
			weight += worth
		}
	}
	nameWords, aliasKey := stemWords(m.name), keyWords(alias)
	add((name == "app" || name == "name") && n == m.Root.Own("metadata").Own("name"), objectName)
	add(name != "name" && endsWithWords(key, nameWords), namedAfterKey)
	add(n.Value == m.name, namedAfterValue)
	add(n.Kind == tree.Map && n.Parent == alias.Parent && stem(n.Parent.Name()) == name, namedAfterParent)
	add(n.Anchor() != "" && areAlike(stemWords(n.Anchor()), nameWords), namedAfterAnchor)
	add(areAlike(key, aliasKey) && !isGeneric(key), likeKey)
	add(n.Anchor() != "" && strings.HasSuffix(name, stem(n.Anchor())), sharedWord)
	endsAsKey := len(key) > 0 && !isGeneric(key) && strings.HasSuffix(name, key[len(key)-1])
	add(endsAsKey || slices.Contains(words(n.Value), name), sharedWord)
	return weight
}

// ownQualifiers are the words that may stand before "port" or "host" in a key on the object's own port or host.
var ownQualifiers = []string{"app", "container", "http", "listen", "server", "service", "target", "web"}

// belongsElsewhere reports whether a value's key speaks of something that the alias does not, as `REDIS_PORT` does
// beside `*port`, or the `namespace` of a `sourceRef`.
func (m *missingAnchor) belongsElsewhere(n *tree.Node) bool {
	alias := m.aliases[0]
	if strings.HasSuffix(n.Parent.Name(), "Ref") && n.Parent.Name() != alias.Parent.Name() {
		return true
	}
	known := slices.Concat(ownQualifiers, keyWords(alias), words(m.Root.Own("metadata").Own("name").Text()))
	name := stem(m.name)
	return slices.ContainsFunc(keyWords(n), func(word string) bool {
		return !slices.Contains(known, word) && !strings.Contains(name, word)
	})
}

// addAnchor guesses that a value lacks the anchor.
func (m *missingAnchor) addAnchor(n *tree.Node) anchorGuess {
	change := tree.Splice(n.Start, n.Start, "&"+m.name+" ")
	place := m.Place(n)
	if isBlockCollection(n) {
		place = m.Head(n)
		afterColon := place.End + strings.IndexByte(m.Text[place.End:], ':') + 1
		change = tree.Splice(afterColon, afterColon, " &"+m.name)
	}
	return anchorGuess{
		title:  "put " + m.anchor() + " on " + rule.Show(shortPath(n)),
		change: change.Touching(m.aliases...),
		cause:  m.alias() + " below may mean this value, which has no anchor " + m.anchor(),
		place:  place,
	}
}

// shortPath names a value by its last two keys, since the end of a long path is what tells it from others.
func shortPath(n *tree.Node) string {
	return strings.TrimPrefix(strings.TrimPrefix(n.Path(), grandparentPath(n)), ".")
}

func grandparentPath(n *tree.Node) string {
	const keysShown = 2
	for keys := 0; keys < keysShown && n.Parent != nil; n = n.Parent {
		if n.Key != nil {
			keys++
		}
	}
	return n.Path()
}

// keyWords returns the words of what a value is called: its key, that of its list, or the name of its variable.
func keyWords(n *tree.Node) []string {
	variable := n.Parent.Own("name").Text()
	if n.Name() == "value" && variable != "" {
		return stemWords(variable)
	}
	return stemWords(n.Label())
}
