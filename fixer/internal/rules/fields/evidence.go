package fields

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Quotes or brackets make almost any value fit its type, also one that another slip has put there.
// The functions of this file tell where something shows that the value itself is what the author meant.

// reachOfIndent is how many levels too deep a line is likely to slip.
const reachOfIndent = 3

// wordsForNothing are written for an empty list, and are no item of one.
var wordsForNothing = []string{"none", "nil", "null", "empty", "undefined", "false", "true", "todo"}

// mayBeOuterField reports whether an entry of a free map may be a field of a map around it, indented too far.
func mayBeOuterField(n *tree.Node) bool {
	if n.Key == nil || n.Field != nil {
		return false
	}
	outer := n.Parent.Parent
	for range reachOfIndent {
		if outer == nil {
			break
		}
		field := outer.Type.Field(n.Name())
		if field != nil && n.Fits(field.Type()) && outer.Own(n.Name()) == nil {
			return true
		}
		outer = outer.Parent
	}
	return false
}

// onlyLacksQuotes reports whether a number or a boolean, as typed, is a string that its field takes.
func onlyLacksQuotes(n *tree.Node) bool {
	if isWithinLostQuotes(n) {
		return false
	}
	switch {
	case n.Type.Shape == schema.Duration:
		return n.Value == "0"
	case n.Type.Shape != schema.String:
		return false
	case n.Field != nil && n.Field.Enum != nil:
		return slices.Contains(n.Field.Choices(), n.Value)
	case n.Name() == "image" && n.Field != nil:
		return false // this is a tag that has lost its image
	case n.Field != nil && (n.Name() == "kind" || n.Name() == "apiVersion"):
		return false // no kind or version is a number or a boolean
	case isFieldAmongLabels(n), lacksEvictionUnit(n):
		return false
	}
	return !mayBeOuterField(n)
}

// isFieldAmongLabels reports whether a label has the name of some kind's field, and so may have strayed there.
func isFieldAmongLabels(n *tree.Node) bool {
	isLabel := slices.Contains([]string{"labels", "matchLabels", "selector", "nodeSelector"}, n.Parent.Name())
	return isLabel && n.Field == nil && n.Name() != "version" && schema.IsFieldName(n.Name())
}

// lacksEvictionUnit reports whether a number among the kubelet's eviction settings needs a unit as well as quotes.
// In quotes, a threshold of 10 is ten bytes. Only inodes and process IDs are counted.
func lacksEvictionUnit(n *tree.Node) bool {
	if !strings.HasPrefix(n.Parent.Name(), "eviction") || n.Field != nil || n.Value == "0" {
		return false
	}
	isCounted := n.Name() == "pid.available" || strings.HasSuffix(n.Name(), ".inodesFree")
	return !isCounted || n.Parent.Name() == "evictionSoftGracePeriod"
}

// isEmbeddedJSON reports whether a value in brackets is JSON text, in a place that takes any text.
func isEmbeddedJSON(d *rule.Shape, n *tree.Node) bool {
	takesAnyText := n.Field != nil && n.Name() == "value" ||
		slices.Contains([]string{"annotations", "data", "stringData"}, n.Parent.Name())
	return takesAnyText && len(n.Children) > 0 && !n.InFlow() && json.Valid([]byte(d.Raw(n))) && !mayBeOuterField(n)
}

// isWholeItem reports whether a scalar is one clean word that the author gave as the value of a list's key.
// A word on a line of its own may be a comment that lost its `#`, or an item that lost a part of its dash.
func isWholeItem(d *rule.Shape, n *tree.Node) bool {
	if n.Field != nil && n.Field.Enum != nil {
		return slices.Contains(n.Field.Choices(), n.Value)
	}
	if strings.Contains(d.Text[n.Key.Start:n.Start], "\n") || !n.Fits(n.Type.Elem) {
		return false
	}
	if n.Value == "*" {
		return true
	}
	word := strings.TrimPrefix(strings.TrimPrefix(n.Value, "--"), "/")
	isStray := func(c rune) bool { return !isLetterOrDigit(c) && !strings.ContainsRune("-_./:=@", c) }
	return len(word) > 1 && !strings.ContainsFunc(word, isStray) &&
		strings.TrimFunc(word, func(c rune) bool { return !isLetterOrDigit(c) }) == word &&
		!slices.Contains(wordsForNothing, strings.ToLower(word))
}

func isLetterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// hasOnlyFieldsOf reports whether each key of a map is a field of a type.
func hasOnlyFieldsOf(n *tree.Node, typ *schema.Type) bool {
	return !slices.ContainsFunc(n.Entries(), func(entry *tree.Node) bool { return typ.Field(entry.Name()) == nil })
}

// isSetting reports whether an entry looks like a flag or a variable with its value.
// A key in camel case is more likely a field that is indented too far, and a lone `value` has lost its `name`.
func isSetting(entry *tree.Node) bool {
	name := entry.Name()
	oneCase := name == strings.ToLower(name) || name == strings.ToUpper(name)
	return oneCase && !entry.IsNull() && name != "name" && name != "value" &&
		!strings.HasPrefix(name, "-") && !strings.ContainsAny(name, " =:")
}

// isWithinLostQuotes reports whether an item in brackets follows or precedes one with a quote in its text.
// It may then be the middle of a string that commas have cut up, as in `[\"80,81,82\"]`.
func isWithinLostQuotes(n *tree.Node) bool {
	if !n.InFlow() || n.Key != nil {
		return false
	}
	items, index := n.Parent.Children, n.Index()
	neighbours := items[max(index-1, 0):min(index+2, len(items))]
	return slices.ContainsFunc(neighbours, func(item *tree.Node) bool {
		return item.Style == tree.Plain && strings.ContainsAny(item.Value, `"'`)
	})
}
