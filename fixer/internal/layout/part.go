package layout

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

const (
	// mostCuts bounds the places at which one line is tried as two.
	mostCuts = 4
	// A key is looked for within a line only between these lengths. A shorter one ends too many words by chance.
	shortestGluedKey = 4
	longestKey       = 120
)

// addPartings tries a troubled line as two lines that were joined.
func (l *variantList) addPartings() {
	if !l.isTroubled(l.index) {
		return
	}
	line, index := *l.line, l.index
	for _, cut := range l.cutsOf(line) {
		head := strings.TrimRight(line.Text[:cut], " \t")
		first := &variant{Line: outline.Parse(head), cost: costLostLineEnd}
		second := &variant{Line: outline.Parse(line.Text[cut:]), inserted: true, gap: cut - len(head)}
		isEntry := first.HasKey && !isOddKey(first.Key()) || first.Dashes > 0 && first.Bare() != ""
		if !isEntry || !l.readsAsItIs(first, index) || len(first.rest) > 0 || !l.readsAsItIs(second, index) {
			continue
		}
		if first.value == blockHeader {
			continue
		}
		if second.gap == 0 {
			first.cost += costGlued
		}
		inSentence := isProse(first.Bare()) || second.value == plainValue && isProse(second.Bare())
		if second.HasKey && !l.isKnownKey(second.name) && !strings.Contains(second.name, "/") && second.gap <= 1 {
			first.cost += costUnfamiliarKey
			if inSentence {
				first.cost += costOddReading
			}
		}
		first.slips = []slip{{cause: JoinedLines}}
		first.next = second
		l.all = append(l.all, first)
	}
}

// readsAsItIs reports whether a variant's value needs no further edit.
func (s *search) readsAsItIs(v *variant, index int) bool {
	before := len(v.slips)
	return v.Role == outline.Content && s.readValue(v, index) && len(v.slips) == before
}

// cutsOf returns the offsets within a line at which a key or an item could start a second line.
func (s *search) cutsOf(line outline.Line) []int {
	var cuts []int
	text := line.Text[:line.ValueEnd]
	for at := line.Start + 1; at < len(text) && len(cuts) < mostCuts && s.spend(1); at++ {
		before := text[at-1]
		switch {
		case strings.HasPrefix(text[at:], "- "):
			if before == ' ' || !isWordRune(rune(before)) || outline.Parse(text[at:]).HasKey {
				cuts = append(cuts, at)
			}
		case strings.IndexByte(` :"']}`, before) >= 0:
			if keyAt(text, at) != "" {
				cuts = append(cuts, at)
			}
		case at > line.Value:
			// With no gap at all, only a key that is known shows where the value ends.
			key := keyAt(text, at)
			if len(key) >= shortestGluedKey && s.isKnownKey(key) && !s.isKnownKey(wordAround(text, at)) {
				cuts = append(cuts, at)
				at += len(key)
			}
		}
	}
	return cuts
}

// keyAt returns the key that starts at an offset, or "".
func keyAt(text string, at int) string {
	rest := text[at:min(len(text), at+longestKey)]
	length := keyLength(rest)
	after := text[at+length:]
	if length == 0 || after != ":" && !strings.HasPrefix(after, ": ") {
		return ""
	}
	return rest[:length]
}

// wordAround returns the run of a key's characters that holds an offset.
func wordAround(text string, at int) string {
	start := len(strings.TrimRightFunc(text[:at], isKeyRune))
	return text[start : start+keyLength(text[start:])]
}
