package split

import (
	"slices"
	"strings"
)

// This file looks at what follows a line, to tell a cut from text that only looks like one.

// following returns the next line that holds data, from an offset on. After many that hold none, it
// gives up and returns the line that it has come to.
func (c *cutter) following(at int) (line string, found bool) {
	const mostSkipped = 200
	looked := 0
	for line := range strings.Lines(c.text[at:]) {
		body := strings.TrimSpace(line)
		holdsData := body != "" && body[0] != '#'
		if holdsData || looked > mostSkipped {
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
	if c.blockOwner < 0 || !slices.ContainsFunc(c.firstKeys(), isHeader) {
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
	line, _ := c.following(at)
	return isHeaderKey(keyOf(strings.TrimSpace(line)))
}

// restarts reports whether the next line with data repeats a header key of the current piece, at its margin.
func (c *cutter) restarts(at int) bool {
	line, _ := c.following(at)
	body := strings.TrimLeft(line, " \t")
	key := keyOf(body)
	return len(line)-len(body) <= c.margin && isHeaderKey(key) && hasKey(c.firstKeys(), key)
}

// firstKeys returns the keys of the current piece among which a header is looked for. Their bound keeps time linear.
func (c *cutter) firstKeys() []topKey {
	const most = 100
	return c.top[:min(len(c.top), most)]
}
