package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// longLine is the length from which a terminal, a mail or an encoder may have wrapped or cut a line.
const longLine = 60

// textOf returns a line without its comment, if it can be more of a plain scalar.
func textOf(line string) (text string, commented, ok bool) {
	text, _, commented = strings.Cut(strings.TrimSpace(line), " #")
	return text, commented, !strings.Contains(text, ": ") && !strings.HasSuffix(text, ":")
}

// placeContinuation tries a line as the next line of a plain scalar.
func (s *search) placeContinuation(st state, index int) {
	text, commented, ok := textOf(s.lines[index])
	if !ok {
		return
	}
	t := st.tail
	st.cost += s.priceContinuation(&t, index, text)
	st.tail.prose, st.tail.word = true, false
	if commented {
		st.tail = tail{}
	}
	st.structure = mix(st.structure, -1)
	record := move{owner: st.top.name(), fit: untyped}
	if !t.prose {
		record.fit = doubtful
	}
	var buffer [8]int
	for _, column := range s.columns(&st, index, nil, t.column+1, max(t.column, 0)+s.habits.step, buffer[:0]) {
		var options [3]shifting
		for _, how := range s.shiftings(&st, index, column, nil, textDepth, options[:0]) {
			if how.cost >= costSlip && !t.prose {
				how.cost += costWordMoved
			}
			record.column = column
			s.commit(st, index, how, record)
		}
	}
}

func (s *search) priceContinuation(t *tail, index int, text string) int {
	row := &s.rows[index]
	oneWord := !strings.Contains(text, " ")
	switch {
	case t.typ.Known() && t.typ.Shape != schema.String:
		return costMisfit
	case row.keyLike && t.item:
		return costItemSwallowed
	case row.keyLike && t.word:
		return costItemSwallowed + costOddValue
	case t.word && !t.item && oneWord && strings.Contains(text, ":") && !strings.Contains(text, "://"):
		return costKeySwallowed
	case t.item && t.word && oneWord && row.indent == t.column+2:
		return costWordSwallowed
	case !t.prose && (row.indent <= t.column || oneWord):
		return costWordRunsOn
	}
	return 0
}

// placeWrapped tries a line as the rest of the word that ends the line above, as of an image or of base64.
// The rest of a sentence needs no joining: it only has to be indented.
func (s *search) placeWrapped(st state, index int) {
	row := &s.rows[index]
	if s.strict || !st.tail.word || row.keyLike || st.mode != asIs {
		return
	}
	text, commented, ok := textOf(s.lines[index])
	// No text is left of a line that only looks blank, as one with a stray carriage return does.
	isOneWord := text != "" && !strings.Contains(text, " ")
	if !ok || !isOneWord {
		return
	}
	above := s.lineAt(index - 1)
	isText := !st.tail.typ.Known() || st.tail.typ.Shape.IsText()
	if above.Role != outline.Content || !isText || row.indent > st.tail.column {
		return
	}
	price := costWrappedShort
	if len(above.Text) >= longLine || isBase64(text) {
		price = costWrapped
	}
	if row.indent > 0 {
		price += costWrappedIndented
	}
	if !strings.ContainsFunc(text, isWordRune) && text[0] != '=' {
		price += costOddReading
	}
	if commented {
		st.tail = tail{}
	}
	st.structure = mix(st.structure, -2)
	how := shifting{cost: price, shift: st.shift, shiftDepth: st.shiftDepth}
	s.commit(st, index, how, move{column: row.indent, fate: joined, fit: untyped, owner: st.top.name()})
}
