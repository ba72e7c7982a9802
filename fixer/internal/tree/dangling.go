package tree

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// maskDanglingAliases hides each alias without an anchor, at the same length, so that the rest of the document
// can be checked. One that has a value behind or below it becomes an anchor, and any other becomes plain text.
// It returns their offsets.
func maskDanglingAliases(text string) (string, map[int]bool) {
	masked, offsets, anchors := []byte(text), map[int]bool{}, map[string]bool{}
	for line := range outline.All(text) {
		if line.Role != outline.Content && line.Role != outline.Continuation {
			continue
		}
		bare := line.Bare()
		inFlow := line.Role == outline.Continuation || strings.HasPrefix(bare, "[") || strings.HasPrefix(bare, "{")
		for at := line.Start; at < line.ValueEnd; at++ {
			mayStartNode := at == line.Start || at == line.Value || inFlow && strings.Contains(" [{,", line.Text[at-1:at])
			if !mayStartNode {
				continue
			}
			switch line.Text[at] {
			case '"', '\'':
				end, _ := outline.QuoteEnd(line.Text, at)
				at = end - 1
			case '&':
				anchors[anchorName(line.Text[at+1:])] = true
			case '*':
				name := anchorName(line.Text[at+1:])
				if anchors[name] {
					continue
				}
				masked[line.Offset+at], offsets[line.Offset+at] = 'x', true
				if !inFlow && at == line.Value && valueFollows(text, line, name) {
					masked[line.Offset+at], anchors[name] = '&', true
				}
			}
		}
	}
	return string(masked), offsets
}

func anchorName(text string) string {
	end := strings.IndexAny(text, " \t,]}:")
	if end < 0 {
		return text
	}
	return text[:end]
}

// IsAnchorName reports whether the consumers' parsers take the whole of a text as the name of an anchor.
func IsAnchorName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return name != "" && strings.Trim(name, allowed) == ""
}

// valueFollows reports whether the alias that opens a line's value has a value behind it, or a block below it.
func valueFollows(text string, line outline.Line, name string) bool {
	if !IsAnchorName(name) || !line.HasKey && line.Dashes == 0 {
		return false
	}
	rest := line.ValueText()[len("*")+len(name):]
	if rest != "" {
		return rest[0] == ' '
	}
	for below := range outline.All(text[NextLine(text, line.Offset):]) {
		if below.Role == outline.Blank || below.Role == outline.Comment {
			continue
		}
		isListOfKey := line.HasKey && below.Dashes > 0 && below.Indent == line.Owner()
		return below.Indent > line.Owner() || isListOfKey
	}
	return false
}
