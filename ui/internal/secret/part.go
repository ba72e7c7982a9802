package secret

import (
	"iter"
	"strings"
)

// part is a document, with the pieces that a stray `---` has cut off it.
type part struct {
	file       string
	start, end int
	header
}

// header is what the top-level keys of a part say of it.
type header struct {
	apiVersion, kind string
	// margin is the column of the top-level keys.
	margin int
	// hasData is true for a `data` key, and hasMetadata for a `metadata` key.
	hasData, hasMetadata bool
	// hasUsers is true for a `users` key, which tells a kubeconfig that has no header.
	hasUsers bool
	// namesSecret is true where the kind, the type or a key is one that only a Secret has.
	namesSecret bool
	// secretColumns holds the column of each line, at any depth or in a comment, that has the kind Secret.
	secretColumns map[int]bool
	// generates is true for a kustomization that may have a secretGenerator.
	generates bool
}

func parts(text string, starts []int) []part {
	starts = withMarkers(text, starts)
	all := make([]part, 0, len(starts))
	for i := range starts {
		next := part{file: text, end: len(text)}
		if i > 0 {
			next.start = all[len(all)-1].end
		}
		if i+1 < len(starts) {
			next.end = max(next.start, strings.LastIndexByte(text[:starts[i+1]], '\n')+1)
		}
		next.readHeader()
		if i > 0 && all[len(all)-1].goesOnIn(next) {
			all[len(all)-1].take(next)
		} else {
			all = append(all, next)
		}
	}
	return all
}

// withMarkers adds the start of each line after a `---`, since a template is one document to the checker.
func withMarkers(text string, starts []int) []int {
	if len(starts) != 1 {
		return starts
	}
	starts = []int{0}
	offset := 0
	for text := range strings.Lines(text) {
		offset += len(text)
		if strings.TrimSpace(text) == "---" && text[0] == '-' {
			starts = append(starts, offset)
		}
	}
	return starts
}

func (p part) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		offset := p.start
		for text := range strings.Lines(p.file[p.start:p.end]) {
			if !yield(readLine(text, offset)) {
				return
			}
			offset += len(text)
		}
	}
}

var secretKind = pattern(`(?i)\bkind\W{1,8}secret\b`)

func (p *part) readHeader() {
	p.margin = -1
	for l := range p.lines() {
		if l.isEmpty() || l.isAction() || strings.HasPrefix(l.text, "---") {
			continue
		}
		name := l.name()
		isKind := near(name, "kind") && near(strings.Trim(l.text[l.afterName():], `"', `), "Secret")
		mentions := strings.Contains(l.text, "ecret") || strings.Contains(l.text, "ECRET")
		if isKind || mentions && secretKind().MatchString(l.text) || name == "stringData" && p.isList() {
			p.noteSecretAt(l.start)
		}
		p.generates = p.generates || isGenerator(l) || name == "literals" && p.kind == ""
		if p.margin < 0 && !l.comment {
			p.margin = l.start
		}
		// One column is allowed for, since a top-level key may be the one that has slipped.
		if l.start <= p.margin+1 {
			p.readKey(name, line{text: l.text, value: l.afterName()}.word(), l.comment)
		}
	}
}

func (h *header) noteSecretAt(column int) {
	if h.secretColumns == nil {
		h.secretColumns = map[int]bool{}
	}
	h.secretColumns[column] = true
}

func (h *header) readKey(name, value string, comment bool) {
	switch {
	case near(name, "data"):
		h.hasData = true
	case comment:
	case near(name, "apiVersion"):
		h.apiVersion = value
	case near(name, "kind"):
		h.kind = value
		h.namesSecret = h.namesSecret || near(value, "Secret")
	case near(name, "metadata"):
		h.hasMetadata = true
	case name == "users":
		h.hasUsers = true
	case near(name, "stringData"):
		h.namesSecret = true
	case near(name, "type"):
		h.namesSecret = h.namesSecret || near(value, "Opaque") || strings.Contains(value, "kubernetes.io/")
	}
}

// goesOnIn reports whether the next document is only more of this one: it has no header of its own, or the rest of
// this one's, or it is indented text of a block scalar.
func (p part) goesOnIn(next part) bool {
	repeats := p.kind != "" && next.kind != "" || p.apiVersion != "" && next.apiVersion != ""
	startsObject := next.kind != "" && next.apiVersion != ""
	return !repeats && !startsObject || next.margin > p.margin && p.isSecret()
}

func (p *part) take(next part) {
	p.end = next.end
	if p.kind == "" {
		p.kind = next.kind
	}
	if p.apiVersion == "" {
		p.apiVersion = next.apiVersion
	}
	if p.margin < 0 {
		p.margin = next.margin
	}
	p.hasData, p.hasMetadata = p.hasData || next.hasData, p.hasMetadata || next.hasMetadata
	p.hasUsers = p.hasUsers || next.hasUsers
	p.namesSecret = p.namesSecret || next.namesSecret
	for column := range next.secretColumns {
		p.noteSecretAt(column)
	}
	p.generates = p.generates || next.generates
}

func (h header) isList() bool { return strings.HasSuffix(h.kind, "List") }

// isSecret reports whether the part is a Secret. Of the core kinds, only that and a ConfigMap have `data`.
func (h header) isSecret() bool {
	isCore := !strings.Contains(h.apiVersion, "/") && (h.apiVersion != "" || h.hasMetadata)
	return h.namesSecret || h.hasData && isCore && !near(h.kind, "ConfigMap")
}
