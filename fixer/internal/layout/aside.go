package layout

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// setAside tries a line as no part of the data: as stray text that becomes a comment or,
// where it holds data that cannot be read, as a line to which something else happened.
func (s *search) setAside(st state, index int) {
	if st.cost+min(costMoreJunk, costLostHash) > s.bound {
		return
	}
	price, stray := s.priceStrayText(&st, index)
	record := move{column: s.rows[index].indent, fate: commented, fit: untyped}
	if !stray {
		if s.parses || s.cheapest <= st.cost+costUnexplained {
			return
		}
		price, record.fate = costUnexplained, unexplained
	}
	if st.tail.kind == inBlock {
		price += s.priceEnding(&st.tail) + s.priceCuttingText(&st, index, nil)
	}
	if st.tail.kind != awaitsValue {
		st.tail = tail{}
	}
	st.structure = mix(mix(st.structure, -3), index)
	s.commit(st, index, shifting{cost: price, shift: st.shift, shiftDepth: st.shiftDepth, mode: st.mode}, record)
}

// priceStrayText prices making a comment of a line, and reports whether the line could be stray text at all.
func (s *search) priceStrayText(st *state, index int) (price int, stray bool) {
	line := s.lineAt(index)
	text := line.Text[line.Indent:]
	commentAbove := s.lineAt(index-1).Role == outline.Comment
	commentBelow := s.lineAt(index+1).Role == outline.Comment
	moreOfIt := st.moves != nil && st.moves.index == index-1 && st.moves.fate == commented
	words := text
	if line.HasKey {
		words = line.Key()
	}
	prose := isProse(words)
	switch {
	case otherCommentSign(text) != "":
		return costLostHash, true
	case (line.HasKey || line.Dashes > 0) && !(prose && line.Dashes == 0):
		// Between two comments, even a key or a dash may be a heading or a bullet.
		return costJunk, commentAbove && commentBelow && line.Indent == 0 && !s.parses && !s.isKnownKey(line.Name())
	case strings.ContainsAny(text[:1], `{}[]"`) && strings.ContainsFunc(text, isWordRune):
		return 0, false // a line of JSON, whose data a comment would lose
	case commentAbove && commentBelow && len(strings.Fields(text)) != 2, prose && (commentAbove || commentBelow):
		return costLostHash, true
	case moreOfIt:
		return costMoreJunk, true
	case prose:
		return costLoneProse, true
	}
	return costJunk, true
}

// otherCommentSign returns the sign with which another language starts a comment, if a text starts with one.
func otherCommentSign(text string) string {
	if strings.HasPrefix(text, "// ") {
		return "//"
	}
	for _, sign := range []string{"//", "; ", "-- "} {
		if strings.HasPrefix(text, sign) && !outline.Parse(text[len(sign):]).HasKey {
			return strings.TrimSpace(sign)
		}
	}
	return ""
}

// asComment returns a line as a comment. One that holds no word has nothing worth keeping.
func asComment(line string) string {
	text := strings.TrimLeft(line, " \t")
	indent := strings.ReplaceAll(line[:len(line)-len(text)], "\t", "  ")
	sign := otherCommentSign(text)
	if sign != "" {
		return indent + "#" + text[len(sign):]
	}
	if !strings.ContainsFunc(text, isWordRune) && !strings.Contains(text, "#") {
		return ""
	}
	return indent + "# " + text
}
