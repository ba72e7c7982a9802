package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// The search knows only its own rivals, and quotes, a colon or a move make almost any text parse.
// So being the cheapest reading proves nothing. Every damaged line has one more rival, which says
// that something else happened here: a line was lost, cut short, swapped or hit by a stray key.
// A repair is evident only where one of the tests in this file beats that rival. Whatever they
// do not know is for review.

// editIsEvident reports whether a line's place bears out an edit of its text.
func (s *search) editIsEvident(m *move, edit slip) bool {
	v := m.variant
	if m.fit < untyped || s.rows[m.index].body {
		return edit.evident && m.fit == doubtful && mendsValueAlone(edit.cause)
	}
	if mendsValueAlone(edit.cause) || edit.detail == inBrackets {
		return edit.evident
	}
	switch edit.cause {
	case MissingColon:
		// `host` may be all that is left of `hosts:`.
		mayBeCut := m.fit != vouched && v.value == noValue && s.isKnownKey(v.name+"s")
		return !mayBeCut && s.keyIsEvident(m) && s.valueIsEvident(m)
	case MissingSpace:
		return s.spaceIsEvident(m, edit)
	case MissingDash:
		return s.dashIsEvident(m, edit)
	case ExtraDash, Indentation:
		return m.fit == vouched || v.Dashes > 0 && v.HasKey && s.keyIsEvident(m)
	case UnclosedQuote:
		// The quote may as well be a stray one. That makes a difference where the value would then be no string.
		isText := tree.Classify(outline.Unquote(v.Bare())).IsString()
		return edit.evident && (isText || m.typ.Known() || m.owner == "annotations" || m.owner == "labels")
	case NeedsQuotes:
		if edit.detail == "@" && m.fit != tolerated && m.owner != "env" && v.name != "schedule" {
			return false // only free text has a reason to start so
		}
		return edit.evident && (!m.typ.Known() || m.typ.Shape == schema.String)
	case KeyTwice:
		return s.valueIsEvident(m)
	case StrayCharacter:
		return s.strayIsEvident(m, edit)
	case LeftoverBrackets, StraySpace, Tab:
		return edit.evident
	}
	return false
}

// mendsValueAlone reports whether a cause lies wholly within a value's own brackets or quotes.
func mendsValueAlone(cause Cause) bool {
	return cause == UnclosedBracket || cause == MissingComma || cause == BadEscape
}

// keyIsEvident reports whether a line's key is surely a whole key, and no other word or part of one.
func (s *search) keyIsEvident(m *move) bool {
	v := m.variant
	if m.fit == vouched {
		return true
	}
	domain, _, qualified := strings.Cut(v.name, "/")
	known := s.isFamiliar(v.name, m.index) || qualified && s.isFamiliar(domain, m.index)
	return m.fit >= untyped && v.HasKey && !isOddKey(v.Key()) && known
}

// valueIsEvident reports whether what follows a mended key has the form of a value, or of none before children.
func (s *search) valueIsEvident(m *move) bool {
	v := m.variant
	switch v.value {
	case noValue, blockHeader:
		return s.hasChildren(m.index, v.Line)
	case plainValue:
		word := v.Bare()
		return startsLikeValue(word) && !strings.Contains(word, " ") && !hasLoneQuote(word)
	}
	return true
}

// startIsEvident reports whether the first character of a value is its own, and no wrong key in place of the space before it.
func (s *search) startIsEvident(m *move) bool {
	word := m.variant.Bare()
	switch {
	case m.variant.value != plainValue || !isWordRune(rune(word[0])):
		return true
	case m.field != nil && m.field.Enum != nil, len(schema.Versions(word)) > 0, m.variant.name == "apiVersion" && s.root.Closed():
		return true // any other word than the right one is refused
	case m.variant.class == tree.Bool || isAmount(word):
		return true
	}
	head := word[:len(word)-len(strings.TrimLeftFunc(word, isWordRune))]
	return s.isFamiliar(word, m.index) || isCommonValue(head) || s.startsOtherWord(head, m.index)
}

func (s *search) spaceIsEvident(m *move, edit slip) bool {
	v := m.variant
	switch {
	case edit.detail != "-":
		keyIsWhole := s.keyIsEvident(m) || !isOddKey(v.Key()) && m.sibling != "" && (m.fit == tolerated || v.value == quotedValue)
		return keyIsWhole && s.valueIsEvident(m) && s.startIsEvident(m)
	case v.HasKey:
		return s.keyIsEvident(m)
	}
	// Among arguments, a word behind one dash may be a flag of a program that writes them so.
	item := v.Bare()
	mayBeFlag := (m.owner == "args" || m.owner == "command" && m.sibling != "") && !strings.HasPrefix(item, "--") &&
		!strings.ContainsAny(item[:min(len(item), 1)], `/"'|>$`)
	inList := m.fit == tolerated || m.sibling == "-"
	return edit.evident && inList && !mayBeFlag && startsLikeValue(item) && s.startIsEvident(m)
}

// dashIsEvident judges a dash that is put before a line. The edit is evident by itself where the line is like other items.
func (s *search) dashIsEvident(m *move, edit slip) bool {
	v := m.variant
	switch {
	case !v.HasKey:
		inPlace := !strings.HasPrefix(v.Bare(), "-") || m.owner == "args" || m.owner == "command" || strings.HasPrefix(v.Bare(), "--")
		return edit.evident && inPlace && v.offset == 0 && (m.fit == tolerated || m.sibling == "-")
	case v.offset == -2:
		// The line stands where an item's second key does, so the first may be gone with its dash.
		return m.fit == vouched && (edit.evident || v.name == "name")
	}
	return m.fit == vouched
}

func (s *search) strayIsEvident(m *move, edit slip) bool {
	v := m.variant
	switch {
	case v.value == aliasValue:
		return s.keyIsUntouched(m) && strings.Contains(s.request.Text[:s.offsets[m.index]], "&"+v.Bare()[1:])
	case edit.detail == signForDash:
		return v.HasKey && m.fit == vouched || !v.HasKey && s.isLikeNextItems(m.index, v.Bare())
	case edit.detail == signForColon && edit.sign == ";":
		return s.keyIsEvident(m) && s.valueIsEvident(m)
	case edit.detail != doubledSign:
		return false
	case v.value == quotedValue && strings.ContainsAny(edit.sign, `"'`):
		// Without the second quote the string is whole, and has no other quote that the two could go with.
		return strings.Count(v.Bare(), edit.sign) == 2 && strings.HasSuffix(s.lineAt(m.index).ValueText(), edit.sign+edit.sign)
	}
	return edit.sign == ":" && !s.keyIsUntouched(m) && s.keyIsEvident(m) && s.valueIsEvident(m)
}

func (s *search) keyIsUntouched(m *move) bool { return m.variant.Key() == s.lineAt(m.index).Key() }

// fewestStairs is how many lines make a staircase that nothing else would.
const fewestStairs = 4

// movesAreEvident reports whether evidence shows the column of each of some lines that move together.
func (s *search) movesAreEvident(moves []*move) bool {
	head := moves[0]
	switch {
	case head.mode == flattened:
		return false
	case head.mode == staircase && len(moves) >= fewestStairs:
		return !slices.ContainsFunc(moves, func(m *move) bool { return m.fit == misfitting })
	case head.variant == nil:
		return s.isArmoured(moves) || s.habits.allTabs && s.rows[head.index].tabs > 0 && head.fate == placed
	}
	last := moves[len(moves)-1]
	next := s.nextContent(last.lastLine())
	if last != head && last.fit != vouched && s.rows[last.index].tabs == 0 && next < len(s.rows) && s.rows[next].indent == s.rows[last.index].indent {
		return false // the move stops between two lines that stand level
	}
	leftmost := head.column
	for _, m := range moves {
		// The lines under one that moves keep their place under it, and need no evidence of their own.
		rides := m != head && (m.follows || s.rows[m.index].tabs > 0) && m.column > leftmost
		switch {
		case m.variant == nil && !m.follows && !s.habits.allTabs:
			return false
		case m.variant == nil || rides && (m.follows || s.hasUsualTabs(m)):
		case !s.columnIsEvident(m, len(moves)):
			return false
		}
		leftmost = min(leftmost, m.column)
	}
	return true
}

// columnIsEvident judges the new column of one line, which moves with so many lines in all.
func (s *search) columnIsEvident(m *move, company int) bool {
	v := m.variant
	switch {
	case m.fit < untyped, !v.HasKey && v.Dashes == 0:
		return false
	case s.rows[m.index].tabs > 0:
		return m.fit == vouched || m.fit == tolerated && m.sibling != "" || s.hasUsualTabs(m)
	case s.mayBeUncommented(m) && company == 1:
		return false
	case m.fit == vouched:
		return true
	case s.isOffGrid([]*move{m}):
		// No line could stand there. But one column is also what a letter in place of a space gives.
		above := s.lineAt(m.index - 1)
		brokenInIndent := above.Role == outline.Blank && above.Text != ""
		onGrid := m.column%2 == 0 || s.habits.step%2 == 1
		return onGrid && !brokenInIndent && (v.Dashes > 0 || company > 1 || s.keyIsEvident(m))
	}
	// A whole level is also what a lost or a misplaced line gives. Only a habit of the document tells them apart.
	if v.Dashes > 0 && !v.HasKey {
		return m.fit == tolerated && m.sibling == "-" && m.column > s.rows[m.index].indent
	}
	return v.Dashes == 0 && s.standsElsewhereUnder(m.owner, v.name, m.index)
}

// isOffGrid reports whether some lines move by one column, so that they stood at no level and next to the right one.
func (s *search) isOffGrid(moves []*move) bool {
	if len(moves) == 0 || s.habits.step == 1 {
		return false
	}
	by := moves[0].column - s.rows[moves[0].index].indent
	return by == 1 || by == -1
}

// hasUsualTabs reports whether a line's new column is what its tabs give at one of the usual widths.
func (s *search) hasUsualTabs(m *move) bool {
	return s.habits.allTabs || priceTabs(&s.rows[m.index], m.column) == 0
}

// mayBeUncommented reports whether a line stands as it would if it were one of the commented-out lines next to it.
func (s *search) mayBeUncommented(m *move) bool {
	indent := s.rows[m.index].indent
	if indent != m.column+1 || m.field != nil && m.field.Need == schema.Demanded {
		return false
	}
	return slices.ContainsFunc([]int{m.index - 1, m.index + 1}, func(neighbour int) bool {
		line := s.lineAt(neighbour)
		return line.Role == outline.Comment && line.Indent <= m.column && !s.hasChildren(m.index, m.variant.Line)
	})
}

// standsElsewhereUnder reports whether the document has a key under a parent, on some other line than one.
func (s *search) standsElsewhereUnder(parent, key string, index int) bool {
	count := s.habits.parents[[2]string{parent, key}]
	if s.rows[index].parent == parent {
		count--
	}
	return count > 0
}

// isArmoured reports whether some lines are all of a certificate or a key, between its first and its last line.
func (s *search) isArmoured(moves []*move) bool {
	first, last := moves[0].index, moves[len(moves)-1].index
	text := func(index int) string { return strings.TrimSpace(s.lineAt(index).Text) }
	if !strings.HasPrefix(text(first), "-----BEGIN") {
		first--
	}
	if !strings.HasPrefix(text(last), "-----END") {
		last++
	}
	return strings.HasPrefix(text(first), "-----BEGIN") && strings.HasPrefix(text(last), "-----END") &&
		!slices.ContainsFunc(moves, func(m *move) bool { return m.variant != nil || strings.Contains(text(m.index), ":") })
}

// judge weighs whole damages, in the light of the repaired document.
type judge struct {
	*search
	// uneasy holds the lines that still misfit after the repair, and hollow those of keys with nothing under them.
	uneasy, hollow map[int]bool
	// body says of each line whether it stands within a block scalar after the repair.
	body []bool
}

func (s *search) newJudge(found *reading) judge {
	j := judge{search: s, body: found.draft.bodyLines()}
	j.uneasy = s.linesOf(found.tree, found.edits, func(doc *tree.Tree, n *tree.Node) bool { return misfit(doc, n, true) > 0 })
	j.hollow = s.linesOf(found.tree, found.edits, func(_ *tree.Tree, n *tree.Node) bool { return n.IsNull() && n.Value == "" })
	for _, n := range found.tree.Nodes {
		for _, later := range n.Duplicates {
			j.uneasy[s.lineOf(found.back(found.tree.Head(later).Start))] = true
		}
	}
	return j
}

// isEvident reports whether a damage is one slip, or several of a kind, with evidence for each and nothing odd left around them.
// Two kinds of slip in one place are more likely a third that the search does not know.
func (j judge) isEvident(damage *Damage) bool {
	for i, fault := range damage.Faults {
		if !fault.evident || fault.unlikely || !j.leavesAllSound(fault) {
			return false
		}
		if i > 0 && j.looksLikeAnotherSlip(damage.Faults[i-1], fault) {
			return false
		}
	}
	return true
}

func (j judge) looksLikeAnotherSlip(above, fault Fault) bool {
	if j.nextContent(above.last) < fault.first {
		return false
	}
	return fault.Cause != above.Cause || fault.Cause == Indentation || fault.Cause == MissingDash || fault.Cause == ExtraDash
}

// leavesAllSound reports whether a fault's lines and their neighbours fit after the repair, and whether
// no text has gone into or out of a block scalar, but with a header that the repair mended.
func (j judge) leavesAllSound(fault Fault) bool {
	above, below := j.previousContent(fault.first), j.nextContent(fault.last)
	givesPlace := placesLines(fault.Cause) || fault.Cause == MissingColon || fault.Cause == LeftoverBrackets
	for _, index := range []int{above, fault.first, fault.last, below} {
		if j.uneasy[index] && fault.Cause != PastedCharacter || givesPlace && j.hollow[index] {
			return false
		}
	}
	if len(fault.moves) > 0 && (fault.moves[0].variant == nil || fault.moves[0].mode == staircase) || fault.Cause == Tab && j.habits.allTabs {
		return true
	}
	next := j.nextFilled(fault.last)
	if next < len(j.body) && j.body[fault.last] && j.body[next] {
		return false // only a part of the text has moved
	}
	headerMended := false
	for index := fault.first; index <= min(below, len(j.rows)-1); index++ {
		if j.rows[index].role != outline.Blank && j.rows[index].body != j.body[index] && !headerMended {
			return false
		}
		headerMended = headerMended || index <= fault.last && j.opensText(index)
	}
	return true
}

// opensText reports whether a line is the header of a block scalar, after the repair or as it is written.
func (j judge) opensText(index int) bool {
	next := j.nextFilled(index)
	return j.lineAt(index).OpensBlock() || next < len(j.body) && j.body[next] && !j.body[index]
}
