package split

import (
	"slices"
	"strings"
)

// This file looks at what follows a line, to tell a cut from text that only looks like one.

// following returns the next line that holds data, from an offset on. It looks a bounded way.
func (c *cutter) following(at int) (line string, found bool) {
	looked := 0
	for line := range strings.Lines(c.text[at:]) {
		if body := strings.TrimSpace(line); body != "" && body[0] != '#' || looked > 200 {
			return strings.TrimRight(line, "\r\n"), true
		}
		looked++
	}
	return "", false
}

func (c *cutter) nothingFollows(at int) bool {
	_, found := c.following(at)
	return !found
}

// blockGoesOn reports whether the next line with data is still text of the open block scalar, in an object.
// A line at the margin above it has then slid out of that text, however much it looks like a cut.
func (c *cutter) blockGoesOn(at int) bool {
	if c.blockOwner < 0 || !slices.ContainsFunc(c.top[:min(len(c.top), keysSearched)], isHeader) {
		return false
	}
	line, _ := c.following(at)
	return len(line)-len(strings.TrimLeft(line, " ")) > c.blockOwner
}

func isHeader(key topKey) bool { return isHeaderKey(key.name) }

// keyFollows reports whether the next line with data is a key at the margin.
func (c *cutter) keyFollows(at int) bool {
	line, _ := c.following(at)
	return line != "" && line[0] != ' ' && keyOf(line) != ""
}

// opensObject reports whether the next line with data starts an object.
func (c *cutter) opensObject(at int) bool {
	line, found := c.following(at)
	return found && strings.TrimSpace(line) != "" && isHeaderKey(keyOf(strings.TrimSpace(line)))
}

// restarts reports whether the next line with data repeats a header key of the current piece, at its margin.
func (c *cutter) restarts(at int) bool {
	line, _ := c.following(at)
	body := strings.TrimLeft(line, " \t")
	if body == "" || len(line)-len(body) > c.margin || !isHeaderKey(keyOf(body)) {
		return false
	}
	for _, key := range c.top[:min(len(c.top), keysSearched)] {
		if key.name == keyOf(body) {
			return true
		}
	}
	return false
}

// keysSearched bounds the search for a header among a piece's keys, so that time stays linear.
const keysSearched = 100
