package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// valueKind is what a line's value leaves open for the next line.
type valueKind uint8

const (
	noValue valueKind = iota
	plainValue
	quotedValue
	aliasValue
	flowList
	flowMap
	blockHeader
)

// variant is one way to read a line: as written, or with a small token edit.
type variant struct {
	outline.Line
	// name is the key without quotes, and hash its hash.
	name  string
	hash  uint64
	value valueKind
	class tree.Class
	cost  int
	// offset is how many columns the variant's first token stands right of the written one.
	offset int
	// rest holds the further lines that a quoted scalar or flow collection takes, mended.
	rest  []string
	slips []slip
	// needsText is true for a variant that makes a string, and so only fits where one belongs.
	needsText bool
	// next is a second line that the variant makes of the same written one.
	next *variant
	// inserted is true for a line that had no start of its own, and so no column. The gap is
	// the number of spaces that stood before it within another line.
	inserted bool
	gap      int
	// pinned is true for a line that must stay at the column where it was written.
	pinned bool
}

// slip is a token edit, some lines below the line that the variant reads.
type slip struct {
	cause  Cause
	below  int
	detail string
	// sign is the stray character, or the one that was escaped for nothing.
	sign string
	// evident is true where the line itself shows that the edit is what was meant.
	// The edit's place in the document must bear that out too: see evidence.go.
	evident bool
}

// has reports whether a variant's first edit has a cause.
func (v *variant) has(cause Cause) bool { return len(v.slips) > 0 && v.slips[0].cause == cause }

func (v *variant) isEdited() bool { return len(v.slips) > 0 || v.inserted }

// swallowsKey reports whether a value that was put in quotes holds a field of its map, as when two lines were joined.
func (v *variant) swallowsKey(typ *schema.Type) bool {
	before, _, found := strings.Cut(v.Bare(), ": ")
	return found && v.HasKey && typ.Field(before[strings.LastIndexByte(before, ' ')+1:]) != nil
}

// asWritten reads a line with no edit but those that its value needs in order to parse.
func (s *search) asWritten(index int) *variant {
	row := &s.rows[index]
	if row.written == nil {
		row.written = s.arena.variants.put(variant{Line: row.line})
		v := row.written
		if v.Dashes == 1 && strings.Contains(v.Text[v.Indent:v.Start], "\t") {
			v.rewrite(v.Indent+1, v.Start, " ", slip{cause: Tab, evident: true})
		}
		row.unreadable = !s.readValue(row.written, index)
	}
	if row.unreadable {
		return nil
	}
	return row.written
}

// keyLength measures the word or quoted text that could be a key at the start of a text.
func keyLength(text string) int {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		end, closed := outline.QuoteEnd(text, 0)
		if closed {
			return end
		}
	}
	if strings.HasPrefix(text, "<<") {
		return 2
	}
	if strings.HasPrefix(text, "-") {
		return 0
	}
	return len(text) - len(strings.TrimLeftFunc(text, isKeyRune))
}
