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

// longestRespelt bounds the lines that are tried with a character fewer, or as two: each try is a copy of the line.
const longestRespelt = 4096

// variants lists every way to read a line.
func (s *search) variants(index int) []*variant {
	list := variantList{search: s, index: index, line: s.lineAt(index)}
	written := s.asWritten(index)
	if written != nil {
		list.all = append(list.all, written)
	}
	list.addColons()
	list.addDashes()
	list.addValues()
	if len(list.line.Text) < longestRespelt && s.isTroubled(index, written) {
		list.all = append(list.all, s.respellings(index, list.line)...)
		list.all = append(list.all, s.partings(index, list.line)...)
	}
	return list.all
}

// isTroubled reports whether a line, taken by itself, is anything but a plain key or item.
func (s *search) isTroubled(index int, written *variant) bool {
	switch {
	case s.rows[index].body:
		return false
	case written == nil || len(written.slips) > 0:
		return true
	case !written.HasKey:
		// A key that lines up with an item's text shows that the text was meant to be a key too.
		below := s.lineAt(s.nextContent(index))
		startsMap := below.HasKey && below.Dashes == 0 && below.Indent == written.Start
		return written.Dashes == 0 || startsMap || s.hasChildren(index, written.Line)
	}
	itemWithColon := written.Dashes > 0 && written.value == noValue && !s.hasChildren(index, written.Line)
	return itemWithColon || isOddKey(written.Key())
}

// variantList collects the variants of one line.
type variantList struct {
	*search
	index int
	line  outline.Line
	all   []*variant
}

// add takes in the line as an edit leaves it, if its value can be read. It returns the variant all the same.
func (l *variantList) add(why slip, cost, offset int, text string) *variant {
	v := &variant{Line: outline.Parse(text), cost: cost, offset: offset, slips: []slip{why}}
	if v.Role == outline.Content && l.readValue(v, l.index) {
		l.all = append(l.all, v)
	}
	return v
}

// addColons tries the first word as a key that lost its colon, or the space after that.
func (l *variantList) addColons() {
	text, body := l.line.Text, l.line.Text[l.line.Start:]
	word := body[:keyLength(body)]
	end, rest := l.line.Start+len(word), body[len(word):]
	if word == "" || end == l.line.KeyEnd {
		return
	}
	if len(rest) > 1 && rest[0] == ':' && rest[1] != ' ' && !strings.HasPrefix(rest, "://") {
		l.add(slip{cause: MissingSpace}, costLostSpace, 0, text[:end+1]+" "+text[end+1:])
	} else if rest == "" || rest[0] == ' ' {
		l.add(slip{cause: MissingColon}, costLostColon+l.priceNewKey(word, rest), 0, text[:end]+":"+rest)
	}
	separator := strings.TrimLeft(rest, " ")
	if strings.HasPrefix(separator, "; ") || strings.HasPrefix(separator, "= ") || separator == ";" {
		l.add(slip{cause: MissingColon, detail: separator[:1]}, costWrongColon, 0, text[:end]+":"+separator[1:])
	} else if separator != rest && len(separator) > 1 && separator[0] == ':' && separator[1] != ' ' {
		l.add(slip{cause: MissingSpace}, costLostSpace, 0, text[:end]+": "+separator[1:]) // the two were swapped
	}
}

// priceNewKey prices making a key of a word, as a reader would judge it with the rest of its line.
func (l *variantList) priceNewKey(word, rest string) int {
	rest, _, _ = strings.Cut(strings.TrimSpace(rest), " #")
	known := l.isKnownKey(outline.Unquote(word))
	switch {
	case isBase64(word), !strings.ContainsFunc(word, isWordRune) && word != "<<":
		return costOddReading
	case known:
		return 0
	case rest != "" && isProse(word+" "+rest) && !strings.ContainsAny(rest[:1], `"'[{`):
		return costOddReading
	}
	return costUnfamiliarKey
}

// addDashes tries the line with a dash or the space after one more, and with a dash fewer.
func (l *variantList) addDashes() {
	line := l.line
	indent, body := line.Text[:line.Indent], line.Text[line.Start:]
	if line.Dashes == 0 {
		l.addItems(indent, body)
		return
	}
	if body == "" {
		return
	}
	cost := costExtraDash
	if line.HasKey && l.habits.leads[line.Name()] > line.Dashes {
		cost += costHabit
	}
	gap := line.Start - line.Indent
	l.add(slip{cause: ExtraDash}, cost, gap, indent+body)
	l.add(slip{cause: ExtraDash}, cost+costDashTypedIn, 0, indent+body)
	if line.Dashes == 1 && gap != 2 {
		l.add(slip{cause: Indentation}, costSlip, 0, indent+"- "+body)
	} else if line.Dashes > 1 {
		l.add(slip{cause: ExtraDash}, costExtraDash, 0, indent+"- "+body)
	}
}

// addItems tries a line that is no item as one.
func (l *variantList) addItems(indent, body string) {
	isFlag := !l.line.HasKey && l.isFlag(l.index, body)
	if len(body) > 1 && body[0] == '-' {
		cost := costLostSpace
		if isFlag {
			cost += costOddReading
		}
		l.add(slip{cause: MissingSpace, detail: "-", evident: !isFlag}, cost, 0, indent+"- "+body[1:])
	}
	itemLike := l.habits.leads[l.line.Name()] > 0
	if !l.line.HasKey {
		itemLike = isFlag || body[0] != '-' && l.isLikeNextItems(l.index, body)
	}
	cost := costLostDash
	if itemLike {
		cost -= costItemLike
	}
	why := slip{cause: MissingDash, evident: itemLike}
	l.add(why, cost, -2, indent+"- "+body)
	l.add(why, cost+costDashHalfDeleted, -1, indent+"- "+body)
	l.add(why, cost+costDashDeleted, 0, indent+"- "+body)
}

// addValues tries the line with its value read otherwise: as text, or as left over from an edit.
func (l *variantList) addValues() {
	line, text := l.line, l.line.Text
	if !line.HasKey {
		return
	}
	if line.Dashes > 0 {
		item := text[line.Start:line.ValueEnd]
		// Several words are no key. But the last of them may be one, of a second line that was joined on.
		words := strings.Fields(line.Key())
		isText := len(words) > 1 && !isCommonKey(words[len(words)-1]) && line.Bare() != "" && !hasLoneQuote(item)
		why := slip{cause: NeedsQuotes, evident: isText}
		l.add(why, costQuotedItem, 0, text[:line.Start]+tree.Quote(item)+text[line.ValueEnd:]).needsText = true
	}
	value := line.ValueText()
	switch {
	case value == "":
		colon := len(strings.TrimRight(text[:line.Value], " \t"))
		l.add(slip{cause: MissingBar}, costLostBar, 0, text[:colon]+" |"+text[colon:]).needsText = true
	case (value == "{}" || value == "[]") && l.hasChildren(l.index, line):
		below := l.lineAt(l.nextContent(l.index))
		// A line that is one column further right is as likely a sibling with a space too many.
		areChildren := (value == "[]") == (below.Dashes > 0) && below.Indent != line.Start+1
		why := slip{cause: LeftoverBrackets, detail: value, evident: areChildren}
		l.add(why, costLeftoverBrackets, 0, strings.TrimRight(text[:line.Value], " \t")+text[line.ValueEnd:])
	case value == line.Key()+":" || strings.HasPrefix(value, line.Key()+": "):
		l.add(slip{cause: KeyTwice}, costDoubled, 0, text[:line.Start]+text[line.Value:])
	}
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
