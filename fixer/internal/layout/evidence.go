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
// A repair is evident only where one of our tests beats that rival. Whatever they do not know is
// for review. This file has the tests for edits within a line, evidence_moves.go those for moves,
// and judge.go those that look at the repaired document.

// editIsEvident reports whether a line's place bears out an edit of its text.
func (s *search) editIsEvident(m *move, edit slip) bool {
	v := m.variant
	closesValue := edit.cause == UnclosedQuote || edit.cause == UnclosedBracket
	if closesValue && s.breaksOffAt(m.lastLine()) {
		return false
	}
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
		isFreeText := slices.Contains([]string{"annotations", "data", "stringData", "env", "args", "command"}, m.owner)
		if edit.detail == "@" && !isFreeText && v.name != "schedule" {
			return false // only free text has a reason to start so
		}
		return edit.evident && (!m.typ.Known() || m.typ.Shape == schema.String)
	case KeyTwice:
		return s.valueIsEvident(m)
	case StrayCharacter:
		return s.strayIsEvident(m, edit)
	case LeftoverBrackets:
		return edit.evident && !s.mayHaveLostSibling(m)
	case StraySpace, Tab:
		return edit.evident
	}
	return false
}

// mayHaveLostSibling reports whether the lines below empty brackets may as well belong to a next key
// whose own line is gone. Then the brackets are right as they are.
func (s *search) mayHaveLostSibling(m *move) bool {
	next := s.nextContent(m.index)
	child := s.asWritten(next)
	if child == nil {
		return true
	}
	if m.field == nil {
		// With no schema any key may be gone. But a comment between the two is the example that a default comes with.
		hasExample := s.lineAt(m.index+1).Role == outline.Comment || s.lineAt(next+1).Role == outline.Comment
		return !hasExample && !s.standsElsewhereUnder(m.variant.name, child.name, next)
	}
	isRival := func(field *schema.Field) bool {
		return field != m.field && !m.within.hasField(field.Name)
	}
	return slices.ContainsFunc(s.fieldsThatHold(m.within.typ, child), isRival)
}

// breaksOffAt reports whether the text ends within a line, as a copy that was cut short does.
func (s *search) breaksOffAt(index int) bool {
	return index == len(s.lines)-1 && !strings.HasSuffix(s.request.Text, "\n")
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
	known := s.isFamiliar(v.name, m.index)
	domain, name, qualified := strings.Cut(v.name, "/")
	if qualified && !known {
		// Kubernetes recommends only a few names in this domain, so any other is one of them, cut short.
		known = s.isFamiliar(domain, m.index) && (domain != "app.kubernetes.io" || slices.Contains(recommendedLabels, name))
	}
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
		// A line of another language ends so, as in `port 80;`.
		endsStatement := strings.ContainsAny(word[len(word)-1:], ";,")
		return startsLikeValue(word) && !strings.Contains(word, " ") && !hasLoneQuote(word) && !endsStatement
	}
	return true
}

// startIsEvident reports whether the first character of a value is its own,
// and no wrong key in place of the space before it.
func (s *search) startIsEvident(m *move) bool {
	word := m.variant.Bare()
	isEnum := m.field != nil && m.field.Enum != nil
	switch {
	case m.variant.value == quotedValue && strings.HasPrefix(word[1:], " "):
		return false // the space and the quote may have been swapped
	case m.variant.value != plainValue || !isWordRune(rune(word[0])):
		return true
	case isEnum, len(schema.Versions(word)) > 0, m.variant.name == "apiVersion" && s.request.Type.Closed():
		return true // any other word than the right one is refused
	case m.variant.class == tree.Bool || isAmount(word):
		return true
	}
	head := word[:len(word)-len(strings.TrimLeftFunc(word, isWordRune))]
	return slices.Contains(commonValues, head) || s.isFamiliar(word, m.index) || s.startsOtherWord(head, m.index)
}

func (s *search) spaceIsEvident(m *move, edit slip) bool {
	v := m.variant
	switch {
	case edit.detail != "-":
		isLikeSibling := m.sibling != "" && (m.fit == tolerated || v.value == quotedValue)
		keyIsWhole := s.keyIsEvident(m) || isLikeSibling && !isOddKey(v.Key())
		return keyIsWhole && s.valueIsEvident(m) && s.startIsEvident(m)
	case v.HasKey:
		return s.keyIsEvident(m)
	}
	// Among arguments, a word behind one dash may be a flag of a program that writes them so.
	item := v.Bare()
	amongFlags := holdsFlags(m.owner) || m.owner == "command" && m.sibling != ""
	mayBeFlag := amongFlags && !strings.HasPrefix(item, "--") && strings.IndexAny(item, `/"'|>$`) != 0
	mayBeNegative := v.value == plainValue && (v.class == tree.Int || v.class == tree.Float)
	inList := m.fit == tolerated || m.sibling == "-"
	return edit.evident && inList && !mayBeFlag && !mayBeNegative && startsLikeValue(item) && s.startIsEvident(m)
}

// dashIsEvident judges a dash that is put before a line.
// The edit is evident by itself where the line is like other items.
func (s *search) dashIsEvident(m *move, edit slip) bool {
	v := m.variant
	switch {
	case !v.HasKey:
		amongFlags := holdsFlags(m.owner) || m.owner == "command" || s.isLikeNextItems(m.index, v.Bare())
		inPlace := !strings.HasPrefix(v.Bare(), "-") || amongFlags
		return edit.evident && inPlace && v.offset == 0 && (m.fit == tolerated || m.sibling == "-")
	case v.offset == -2:
		// The line stands where an item's second key does, so the first may be gone with its dash.
		return m.fit == vouched && (edit.evident || v.name == "name")
	case m.sibling == "-":
		// The line may as well be a key of the item above that slid left, unless items are known to start with it.
		return m.fit == vouched && (edit.evident || isCommonLead(v.name))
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
		endsDoubled := strings.HasSuffix(s.lineAt(m.index).ValueText(), edit.sign+edit.sign)
		return endsDoubled && strings.Count(v.Bare(), edit.sign) == 2
	}
	return edit.sign == ":" && !s.keyIsUntouched(m) && s.keyIsEvident(m) && s.valueIsEvident(m)
}

func (s *search) keyIsUntouched(m *move) bool { return m.variant.Key() == s.lineAt(m.index).Key() }
