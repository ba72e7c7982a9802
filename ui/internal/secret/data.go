package secret

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

var (
	// headerKeys are the keys of a Secret that hold no secret.
	headerKeys = []string{"apiVersion", "kind", "metadata", "type", "immutable", "sops"}
	// plainMetadata holds one word each, and nestedMetadata more lines.
	plainMetadata  = []string{"name", "namespace", "uid", "resourceVersion", "creationTimestamp", "generateName"}
	nestedMetadata = []string{"labels", "annotations", "ownerReferences", "finalizers", "managedFields"}

	// inlineData finds the data within a line of JSON or of a flow map.
	inlineData = pattern(`(?i)(^|[^a-z:/.-])(string)?data\\?["']?\s*:\s*`)
)

// dataScan walks through a part that is or holds a Secret.
//
// In a Secret, all is hidden but what is known to be its header, since a slip may have put the data anywhere.
// In another document, such as a List, the data runs from its key up to a line that is surely not more of it.
type dataScan struct {
	part
	spans []model.Span
	// dataColumn is the column of the key that opened the data, and -1 outside it.
	dataColumn int
	// guessed is true where no key opened the data, but a line that a header would not have.
	guessed bool
	// commented is true for the data of an example that is all comments, in a document of another kind.
	commented bool
	// inSecretItem is true after the kind of a List's item that is a Secret, until the next item.
	inSecretItem bool
	// entryColumn is the column of the data's keys, and -1 before the first.
	entryColumn int
	// publicColumn is the column of a key such as `labels`, under which nothing is secret, or -1.
	publicColumn int
	// inBlock is true after the header of a block scalar in the data, and blockIsEmpty until its first line.
	inBlock, blockIsEmpty bool
}

// findData adds the data of the part's Secrets.
func (p part) findData(spans []model.Span) []model.Span {
	if !p.isSecret() && len(p.secretColumns) == 0 {
		return spans
	}
	s := dataScan{part: p, spans: spans, dataColumn: -1, entryColumn: -1, publicColumn: -1}
	for l := range p.lines() {
		if l.isEmpty() || l.isAction() {
			continue
		}
		if s.endsData(l) {
			s.dataColumn, s.inBlock, s.guessed, s.commented = -1, false, false, false
		}
		if s.dataColumn >= 0 {
			s.dataLine(l)
		} else {
			s.otherLine(l)
		}
	}
	return s.spans
}

func (s *dataScan) hide(span model.Span) { s.spans = append(s.spans, span) }

func opensData(l line) bool {
	isData := nearAny(l.name(), "data", "stringData") && (l.key != "" || l.afterName() == len(l.text))
	return isData || strings.HasSuffix(l.key, "last-applied-configuration")
}

func (s *dataScan) endsData(l line) bool {
	isMetadata := slices.Contains(plainMetadata, l.key) || slices.Contains(nestedMetadata, l.key)
	switch {
	case s.commented && !l.comment:
		return true
	case s.guessed && isMetadata && !s.inBlock:
		return true
	case s.dataColumn < 0 || l.start > s.dataColumn || l.comment:
		return false
	case nearAny(l.name(), headerKeys...) || opensData(l):
		return true
	case s.dataColumn <= s.margin || l.key == "" || looksRandom(l.key):
		return false
	}
	return isMetadata || l.start < s.dataColumn && (l.dashed || l.value == len(l.text)) ||
		l.dashed && l.start == s.dataColumn && l.value == len(l.text)
}

// dataLine hides the value of an entry, and the whole of any other line.
func (s *dataScan) dataLine(l line) {
	if s.entryColumn < 0 && !l.comment {
		s.entryColumn = l.start
	}
	aligned := l.start == s.entryColumn
	// A key that has slipped is still named, or no message about it could be understood.
	slipped := !s.inBlock && !l.glued && l.hasValue()
	isEntry := l.key != "" && !l.mistyped && !looksRandom(l.key) && (aligned && !s.blockIsEmpty || slipped)
	s.blockIsEmpty = false
	if !isEntry {
		s.hide(l.whole())
		return
	}
	s.inBlock, s.blockIsEmpty = l.opensBlock(), l.opensBlock()
	if l.hasValue() {
		s.hide(l.from(l.value))
	}
}

func (s *dataScan) otherLine(l line) {
	if l.dashed && s.secretColumns[l.start] {
		s.inSecretItem = false
	}
	if l.start <= s.publicColumn && !l.comment {
		s.publicColumn = -1
	}
	// A reference to a Secret has the same `kind`, so other data counts only if it is level with that.
	if !s.isSecret() && !s.isList() && !s.secretColumns[l.start] {
		return
	}
	if opensData(l) {
		s.openData(l, l.afterName())
		return
	}
	inline := inlineData().FindStringIndex(l.text)
	if inline != nil {
		s.openData(l, inline[1])
	}
	if near(l.key, "kind") && s.secretColumns[l.start] {
		s.inSecretItem = near(l.word(), "Secret")
	}
	isOfSecret := s.isSecret() || s.isList() && s.inSecretItem && l.start > s.margin
	if isOfSecret && s.publicColumn < 0 && inline == nil {
		s.headerLine(l)
	}
}

func (s *dataScan) openData(l line, value int) {
	s.dataColumn, s.entryColumn = l.start, -1
	if l.comment {
		s.commented = !s.isSecret() && !s.isList()
		s.dataColumn = max(s.margin, strings.IndexByte(l.text, '#'))
	}
	l.value = value
	if l.hasValue() {
		s.hide(l.from(value))
	}
	s.inBlock, s.blockIsEmpty = l.opensBlock(), l.opensBlock()
}

// headerLine hides what a line outside a Secret's data has that a header would not.
func (s *dataScan) headerLine(l line) {
	name := l.name()
	switch {
	case l.comment || strings.HasPrefix(l.text, "---"):
		for span, word := range words(l.text) {
			if looksRandom(word) {
				s.hide(l.span(span.Start, span.End))
			}
		}
	case nearAny(name, nestedMetadata...) || name == "sops":
		s.publicColumn = l.start
	case nearAny(name, headerKeys...) || nearAny(name, plainMetadata...):
		// Where two lines have been joined, the second follows the value.
		l.value = l.afterName()
		rest := l.text[l.afterWord():]
		if l.word() != "" && strings.IndexByte(rest, ' ') > 0 && rest[0] != '#' {
			s.hide(l.from(l.afterWord()))
		}
	case strings.HasPrefix(l.text, "{{") && s.entryColumn < 0:
		// This is an action of a Helm template that stands above the data.
	default:
		// The key of the data has been lost or misspelt.
		s.dataColumn, s.entryColumn, s.guessed = s.margin, -1, true
		if !s.isSecret() {
			s.dataColumn = l.start
		}
		if l.key == "" || l.mistyped || looksRandom(l.key) || l.hasValue() || l.opensBlock() {
			s.dataLine(l)
		}
	}
}
