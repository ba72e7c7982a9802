package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// longestRespelt bounds the lines that are tried with a character fewer, or as two: each try is a copy of the line.
const longestRespelt = 4096

// These are the least that the variants of each sort of edit cost.
const (
	leastColon     = min(costLostSpace, costLostColon, costWrongColon)
	leastExtraDash = min(costExtraDash, costSlip)
	leastItem      = min(costLostSpace, costLostDash-costItemLike)
	leastValue     = min(costQuotedItem, costLostBar, costLeftoverBrackets, costDoubled)
	leastRespelt   = min(costDoubled, costWrongColon, costStray-costItemLike, costStrayLetter-costItemLike)
)

// editedLine holds the variants of one line, by sort of edit.
type editedLine struct {
	colons, extraDashes, items, values, respellings, partings variantList
}

// placeEdited tries a line with each edit. The variants of a sort are made only once some state can afford them.
func (s *search) placeEdited(st state, index int) {
	try := func(list *variantList, least int, fill func(*variantList)) {
		if st.cost+least > s.bound {
			return
		}
		if list.search == nil {
			*list = variantList{search: s, index: index, line: &s.rows[index].line}
			fill(list)
		}
		for _, v := range list.all {
			s.placeNode(st, index, v)
		}
	}
	try(&s.edited.colons, leastColon, (*variantList).addColons)
	try(&s.edited.extraDashes, leastExtraDash, (*variantList).addExtraDashes)
	try(&s.edited.items, leastItem+st.leastForItem(), (*variantList).addItems)
	try(&s.edited.values, leastValue, (*variantList).addValues)
	try(&s.edited.respellings, leastRespelt, (*variantList).addRespellings)
	try(&s.edited.partings, costLostLineEnd, (*variantList).addPartings)
}

// leastForItem returns the least that a list item costs for its place: nothing where a list is open or may open.
func (st *state) leastForItem() int {
	for f := st.top; f != nil; f = f.parent {
		if f.list {
			return 0
		}
	}
	if st.tail.kind != awaitsValue {
		return unreachable
	}
	return priceOpening(st.tail.typ, true)
}

// isTroubled reports whether a line, taken by itself, is anything but a plain key or item.
// Only such a line is tried with a character fewer, or as two.
func (s *search) isTroubled(index int) bool {
	written := s.asWritten(index)
	switch {
	case s.rows[index].body || len(s.lines[index]) >= longestRespelt:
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

// variantList collects the variants that one sort of edit makes of a line.
type variantList struct {
	*search
	index int
	line  *outline.Line
	all   []*variant
}

// add takes in the line as an edit leaves it, if its value can be read. It returns the variant all the same.
func (l *variantList) add(why slip, cost, offset int, text string) *variant {
	v := l.arena.variants.put(variant{Line: outline.Parse(text), cost: cost, offset: offset, slips: []slip{why}})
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

// addExtraDashes tries an item with a dash fewer, or with its text nearer to the dash.
func (l *variantList) addExtraDashes() {
	line := l.line
	indent, body := line.Text[:line.Indent], line.Text[line.Start:]
	if line.Dashes == 0 || body == "" {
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
func (l *variantList) addItems() {
	if l.line.Dashes > 0 {
		return
	}
	indent, body := l.line.Text[:l.line.Indent], l.line.Text[l.line.Start:]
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
	item := indent + "- " + body
	l.add(why, cost, -2, item)
	l.add(why, cost+costDashHalfDeleted, -1, item)
	l.add(why, cost+costDashDeleted, 0, item)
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
	case (value == "{}" || value == "[]") && l.hasChildren(l.index, *line):
		below := l.lineAt(l.nextContent(l.index))
		// A line that is one column further right is as likely a sibling with a space too many.
		areChildren := (value == "[]") == (below.Dashes > 0) && below.Indent != line.Start+1
		why := slip{cause: LeftoverBrackets, detail: value, evident: areChildren}
		l.add(why, costLeftoverBrackets, 0, strings.TrimRight(text[:line.Value], " \t")+text[line.ValueEnd:])
	case value == line.Key()+":" || strings.HasPrefix(value, line.Key()+": "):
		l.add(slip{cause: KeyTwice}, costDoubled, 0, text[:line.Start]+text[line.Value:])
	}
}
