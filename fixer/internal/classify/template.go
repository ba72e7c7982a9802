package classify

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Template says what template a file is, as in "a Jinja template". It returns "" for plain YAML.
func Template(name, text string) string {
	found := tags(text)
	best := len(dialects)
	for _, tag := range found {
		best = min(best, tag.row)
	}
	// A name such as app.yaml.j2 vouches for tags that stand only within strings.
	byName := slices.IndexFunc(dialects, func(d dialect) bool { return slices.Contains(d.extensions, path.Ext(name)) })
	if byName >= 0 && (len(found) > 0 || mentionsTag(text)) {
		best = min(best, byName)
	}
	if best == len(dialects) {
		return ""
	}
	return dialects[best].name
}

func mentionsTag(text string) bool {
	return slices.ContainsFunc([]string{"{{", "{%", "<%", "${", "%{"}, func(open string) bool {
		return strings.Contains(text, open)
	})
}

// Actions finds the tags that keep a consumer from reading a document. It finds none where YAML takes
// every tag for a string or a comment, since the consumer then judges the document as it stands.
func Actions(text string) []model.Span {
	var actions []model.Span
	readAsMap := false
	for _, tag := range tags(text) {
		if text[tag.Start] != '#' {
			actions = append(actions, tag.Span)
			readAsMap = readAsMap || text[tag.Start] == '{'
		}
	}
	if len(actions) == 0 || !readAsMap && parses(text) {
		return nil
	}
	return actions
}

func parses(text string) bool {
	_, err := tree.Parse(text)
	return err == nil
}

// tag runs from a template's tag to the end of its line. Its row indexes dialects.
type tag struct {
	model.Span
	row int
}

// tags finds the lines that have a tag outside strings, block scalars and ordinary comments.
func tags(text string) []tag {
	if !mayHoldTag(text) {
		return nil
	}
	var found []tag
	closes := lastCloses{text: text, byRow: map[int]int{}}
	for line, inPlain := range linesOutsideStrings(text) {
		if !strings.ContainsAny(line.Text, firstCharacters) {
			continue
		}
		for row := range dialects {
			d := &dialects[row]
			if inPlain && d.prints {
				continue
			}
			if at := d.find(line); at >= 0 && closes.of(row) >= line.Offset {
				end := len(strings.TrimRight(line.Text, " \t"))
				found = append(found, tag{model.Span{Start: line.Offset + at, End: line.Offset + end}, row})
				break
			}
		}
	}
	return found
}

// lastCloses finds where each dialect's last tag may end. It looks only once, however many tags are never closed.
type lastCloses struct {
	text  string
	byRow map[int]int
}

func (c lastCloses) of(row int) int {
	last, isKnown := c.byRow[row]
	if !isKnown {
		last = strings.LastIndex(c.text, dialects[row].close)
		c.byRow[row] = last
	}
	return last
}

// mayHoldTag reports whether a text has something like a tag, in whatever place.
// That spares most files the scan by lines, though nearly all have a `#` or a `{`.
func mayHoldTag(text string) bool {
	for _, sharing := range byFirstCharacter() {
		for at := 0; ; at++ {
			ahead := strings.IndexByte(text[at:], sharing[0].open[0])
			if ahead < 0 {
				break
			}
			at += ahead
			for _, d := range sharing {
				if d.mayStartAt(text, at) {
					return true
				}
			}
		}
	}
	return false
}

// byFirstCharacter groups the dialects whose openings start alike, so that one search serves them all.
var byFirstCharacter = sync.OnceValue(func() [][]*dialect {
	groups := map[byte][]*dialect{}
	for row, d := range dialects {
		groups[d.open[0]] = append(groups[d.open[0]], &dialects[row])
	}
	return slices.Collect(maps.Values(groups))
})

// mayStartAt reports whether something like the dialect's tag stands at an offset.
func (d *dialect) mayStartAt(text string, at int) bool {
	// Trying the form at each opening of a long line would take the square of its length.
	const longestTried = 500
	if !strings.HasPrefix(text[at:], d.open) {
		return false
	}
	// A tag that must start an entry or a comment follows no other sign, as the `%` of a format string does.
	if (d.places == atEntry || d.places == inComment) && at > 0 && text[at-1] > ' ' {
		return false
	}
	line, _, ends := strings.Cut(text[at:min(len(text), at+longestTried)], "\n")
	return !ends || d.startsAt(strings.TrimSuffix(line, "\r"), 0)
}

// firstCharacters holds a character of each dialect's opening, so that most lines are passed over at once.
const firstCharacters = "{#%<@"

// linesOutsideStrings yields the lines that start in neither a quoted nor a block scalar,
// each with whether it carries on a plain one.
func linesOutsideStrings(text string) iter.Seq2[outline.Line, bool] {
	return func(yield func(outline.Line, bool) bool) {
		var scanner outline.Scanner
		// plain is true after a line with a plain value. Lines that are indented beyond its owner carry it on.
		plain, owner := false, 0
		end := 0
		for raw := range strings.Lines(text) {
			start := end
			end += len(raw)
			wasInQuotes := scanner.InQuotes()
			line := scanner.Next(strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r"))
			inPlain := plain && line.Indent > owner
			switch {
			case line.Role == outline.Body, line.Role == outline.Continuation && wasInQuotes:
				continue
			case line.Role == outline.Continuation:
				line = outline.Parse(line.Text) // a line of JSON reads like one of YAML
			case line.Role == outline.Content && (line.HasKey || line.Dashes > 0):
				bare := line.Bare()
				plain, owner = bare != "" && !strings.ContainsAny(bare[:1], `"'[{|>`), line.Owner()
			}
			line.Offset = start
			if !yield(line, inPlain) {
				return
			}
		}
	}
}
