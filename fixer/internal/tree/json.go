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

// HasJSONEscapes reports whether a text is JSON with an escape that YAML lacks. Parse takes those, as JSON does.
func HasJSONEscapes(text string) bool { return maskJSONEscapes(text) != text }

// maskJSONEscapes hides, at the same length, the escapes that JSON has and YAML lacks. It changes only JSON.
func maskJSONEscapes(text string) string {
	if !strings.Contains(text, `\`) || !json.Valid([]byte(text)) {
		return text
	}
	return strings.NewReplacer(`\\`, `\\`, `\/`, `//`, `\ud`, `\u1`, `\uD`, `\u1`).Replace(text)
}

// readJSONEscapes gives each string and key the value that JSON reads, in place of what the parser made of the mask.
func (t *Tree) readJSONEscapes() {
	for i := range t.room.nodes {
		n := &t.room.nodes[i]
		if n.Style == DoubleQuoted && strings.Contains(t.Raw(n), `\`) {
			_ = json.Unmarshal([]byte(t.Raw(n)), &n.Value) // the whole text is valid JSON
		}
	}
}
