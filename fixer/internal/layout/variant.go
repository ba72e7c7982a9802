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
}

// slip is a token edit, some lines below the line that the variant reads.
type slip struct {
	cause  Cause
	below  int
	detail string
	guess  bool
}

func (v *variant) has(cause Cause) bool { return len(v.slips) > 0 && v.slips[0].cause == cause }

// swallowsKey reports whether a value that was put in quotes holds a field of its map, as when two lines were joined.
func (v *variant) swallowsKey(typ *schema.Type) bool {
	before, _, found := strings.Cut(v.Bare(), ": ")
	return found && v.HasKey && typ.Field(before[strings.LastIndexByte(before, ' ')+1:]) != nil
}

// asWritten reads a line with no edit but those that its value needs in order to parse.
func (s *search) asWritten(index int) *variant {
	row := &s.rows[index]
	if row.written == nil {
		row.written = &variant{Line: outline.Parse(s.lines[index])}
		if v := row.written; v.Dashes == 1 && strings.Contains(v.Text[v.Indent:v.Start], "\t") {
			v.rewrite(v.Indent+1, v.Start, " ", slip{cause: Tab})
		}
		row.unreadable = !s.readValue(row.written, index)
	}
	if row.unreadable {
		return nil
	}
	return row.written
}

// variants lists every way to read a line.
func (s *search) variants(index int) []*variant {
	var all []*variant
	if written := s.asWritten(index); written != nil {
		all = append(all, written)
	}
	line := s.rows[index].written.Line
	add := func(cause Cause, cost, offset int, text string) *variant {
		v := &variant{Line: outline.Parse(text), cost: cost, offset: offset, slips: []slip{{cause: cause}}}
		if v.Role == outline.Content && s.readValue(v, index) {
			all = append(all, v)
		}
		return v
	}
	text, indent, body := line.Text, line.Text[:line.Indent], line.Text[line.Start:]
	if word := keyLength(body); word > 0 && line.Start+word != line.KeyEnd {
		at, rest := line.Start+word, body[word:]
		if len(rest) > 1 && rest[0] == ':' && rest[1] != ' ' && !strings.HasPrefix(rest, "://") {
			add(MissingSpace, costToken-15, 0, text[:at+1]+" "+text[at+1:])
		} else if rest == "" || rest[0] == ' ' {
			add(MissingColon, costToken, 0, text[:at]+":"+rest)
		}
		if separator := strings.TrimLeft(rest, " "); strings.HasPrefix(separator, "; ") || strings.HasPrefix(separator, "= ") || separator == ";" {
			add(MissingColon, costToken-45, 0, text[:at]+":"+separator[1:]).slips[0].detail = separator[:1]
		}
	}
	if len(body) > 1 && body[0] == '-' && line.Dashes == 0 {
		add(MissingSpace, costToken-15, 0, indent+"- "+body[1:]).slips[0].detail = "-"
	}
	habit := 0
	if line.HasKey && s.habits.leads[line.Name()] > line.Dashes {
		habit = costHabit
	}
	if line.Dashes == 0 {
		for offset, extra := range []int{0, 25, 10} {
			add(MissingDash, costSlip+extra-2*habit+10, offset-2, indent+"- "+body)
		}
	} else if gap := line.Start - line.Indent; body != "" {
		add(ExtraDash, costSlip+habit, gap, indent+body)
		add(ExtraDash, costSlip+habit+10, 0, indent+body)
		if line.Dashes == 1 && gap != 2 {
			add(Indentation, costSlip, 0, indent+"- "+body)
		} else if line.Dashes > 1 {
			add(ExtraDash, costSlip, 0, indent+"- "+body)
		}
	}
	if line.HasKey && line.Dashes > 0 {
		add(NeedsQuotes, costSlip+10, 0, text[:line.Start]+tree.Quote(text[line.Start:line.ValueEnd])+text[line.ValueEnd:]).needsText = true
	}
	if line.HasKey && line.Value == line.ValueEnd {
		colon := len(strings.TrimRight(text[:line.Value], " \t"))
		add(MissingBar, costToken-10, 0, text[:colon]+" |"+text[colon:]).needsText = true
	}
	return all
}

// keyLength measures the word or quoted text that could be a key at the start of a text.
func keyLength(text string) int {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		if end, closed := outline.QuoteEnd(text, 0); closed {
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
