package tree

import (
	"encoding/json"
	"strings"
)

// inJSON respells a YAML value as the same data in JSON, where the document is JSON.
// Every new value passes through here, so that no rule has to know which of the two it writes.
func (h Habits) inJSON(text string) string {
	if !h.JSON || json.Valid([]byte(text)) {
		return text
	}
	parsed, err := Parse("- " + text + "\n")
	if err != nil || len(parsed.Root.Items()) != 1 {
		return text // the proof withdraws a fix that writes this
	}
	return asJSON(parsed.Root.Children[0])
}

// keyInJSON is inJSON for a key, which is a string even where it looks like a number.
func (h Habits) keyInJSON(key string) string {
	if h.JSON && !Classify(key).IsString() {
		return jsonString(key)
	}
	return h.inJSON(key)
}

func asJSON(n *Node) string {
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = asJSON(child)
		if child.Key != nil {
			parts[i] = jsonString(child.Name()) + ": " + parts[i]
		}
	}
	switch {
	case n.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Class.IsString():
		return jsonString(n.Value)
	}
	return Reading(n.Value)
}

func jsonString(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
