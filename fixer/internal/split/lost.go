package split

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// topKey is a key at the margin of a piece.
type topKey struct {
	name       string
	start, end int
	// gap is where the comments and blank lines above the key begin.
	gap int
}

// cutAtLostMarkers divides the current piece wherever the keys of a header come round again.
func (c *cutter) cutAtLostMarkers() {
	keys := c.top
	const fewestKeys = 4 // two for each of two objects
	if len(keys) < fewestKeys {
		return
	}
	first, end := 0, c.current().End
	var seen []string
	for i, key := range keys {
		if !isHeaderKey(key.name) {
			continue
		}
		if !slices.Contains(seen, key.name) {
			seen = append(seen, key.name)
		} else if len(seen) > 1 && c.startsObject(keys[i:]) && !isLoneRepeat(keys[first:], i-first) {
			start := objectStart(keys, first, i)
			at := c.boundary(keys[start])
			c.current().End = at
			c.pieces = append(c.pieces, Piece{
				Span:   model.Span{Start: at, End: end},
				Form:   Lost,
				Cut:    model.Span{Start: keys[start].gap, End: keys[start].end},
				Filled: true,
			})
			first, seen = start, []string{key.name}
		}
	}
}

// isLoneRepeat reports whether one object's keys only have its apiVersion twice: the kind stands before the repeat,
// and the metadata behind it, or the other way round. Two objects would have more in common.
func isLoneRepeat(keys []topKey, repeat int) bool {
	const mostKeys = 8
	if keys[repeat].name != "apiVersion" || len(keys) > mostKeys {
		return false
	}
	isRepeat := func(key topKey) bool { return hasKey(keys[:repeat], key.name) }
	return !slices.ContainsFunc(keys[repeat+1:], isRepeat)
}

// objectStart returns the first key of an object, given that of its header and that of the object above.
// An object need not start with its header: a few keys before it are its own, if the object above has had them too.
func objectStart(keys []topKey, above, header int) int {
	const mostBeforeHeader, mostCompared = 4, 100
	start := header
	for start > above+2 && header-start < mostBeforeHeader {
		name := keys[start-1].name
		if isHeaderKey(name) || !hasKey(keys[above:min(start-1, above+mostCompared)], name) {
			break
		}
		start--
	}
	return start
}

// startsObject reports whether the coming keys are a header. Where nothing is indented, a reference
// to another object also has an apiVersion and a kind at the margin, so metadata must follow too.
func (c *cutter) startsObject(keys []topKey) bool {
	ahead, needed := 12, 2
	if !c.nested {
		ahead, needed = 3, 3
		firstTwo := c.text[keys[0].start:keys[min(1, len(keys)-1)].end]
		if strings.Contains(firstTwo, "Configuration") {
			needed = 2 // kubeadm's kinds have no metadata
		}
	}
	var found []string
	for _, key := range keys[:min(len(keys), ahead)] {
		if slices.Contains(found, key.name) {
			break
		}
		if isHeaderKey(key.name) {
			found = append(found, key.name)
		}
	}
	return len(found) >= needed
}

func hasKey(keys []topKey, name string) bool {
	return slices.ContainsFunc(keys, func(key topKey) bool { return key.name == name })
}

// boundary returns where an object begins: at the comments at the margin that stand directly above its first key.
func (c *cutter) boundary(key topKey) int {
	at := key.start
	for at > key.gap {
		above := strings.LastIndexByte(c.text[:at-1], '\n') + 1
		if c.text[above] != '#' {
			break
		}
		at = above
	}
	return at
}
