package expression

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/cel"
	k8scel "k8s.io/apiserver/pkg/cel"

	"github.com/yamend/yamend/fixer/internal/spell"
)

// How CEL's complaints of an unknown name begin.
const (
	unknownField = "undefined field '"
	unknownName  = "undeclared reference to '"
)

// Each near name is tried by compiling the expression again, so these bound the work.
const (
	mostUnknownNames = 5
	mostTried        = 3
	longestTried     = 4000
)

// causes returns the complaints of unknown names, or else the first of the others, since the rest may only follow.
func causes(issues *cel.Issues) []*cel.Error {
	all := slices.SortedStableFunc(slices.Values(issues.Errors()), func(a, b *cel.Error) int {
		return cmp.Or(a.Location.Line()-b.Location.Line(), a.Location.Column()-b.Location.Column())
	})
	unknown := slices.DeleteFunc(slices.Clone(all), func(e *cel.Error) bool { return nameIn(e) == "" })
	if len(unknown) == 0 {
		return all[:1]
	}
	return unknown[:min(len(unknown), mostUnknownNames)]
}

// nameIn returns the unknown name that a complaint is about, or "".
func nameIn(complaint *cel.Error) string {
	for _, opening := range []string{unknownField, unknownName} {
		if rest, found := strings.CutPrefix(complaint.Message, opening); found {
			name, _, _ := strings.Cut(rest, "'")
			return name
		}
	}
	return ""
}

func (s *Scope) explain(text string, complaint *cel.Error) Fault {
	at := offsetOf(text, complaint)
	name := nameIn(complaint)
	start := findName(text, name, at)
	if start < 0 {
		// The list of the tokens that the parser would have taken helps nobody.
		message, _, _ := strings.Cut(complaint.Message, " expecting {")
		message = strings.NewReplacer("token recognition error at:", "CEL cannot read",
			"Syntax error: ", "", selfType, self, "\n", " ").Replace(message)
		_, size := utf8.DecodeRuneInString(text[at:])
		return Fault{Message: message, Start: at, End: at + size}
	}
	fault := Fault{Start: start, End: start + len(name)}
	var known []string
	switch {
	case strings.HasPrefix(complaint.Message, unknownField):
		fault.Message, known = "there is no field `"+name+"`", s.fieldNames()
	case strings.HasPrefix(text[fault.End:], "("):
		fault.Message, known = "there is no function `"+name+"`", s.functionNames()
	default:
		fault.Message, known = "there is no variable `"+name+"` here", s.variableNames()
	}
	if len(text) > longestTried {
		return fault
	}
	slices.Sort(known)
	near := spell.Near(name, slices.Compact(known))
	for _, other := range near[:min(len(near), mostTried)] {
		if s.knowsName(text[:start]+other+text[fault.End:], other) {
			fault.Near = append(fault.Near, other)
		}
	}
	return fault
}

// knowsName reports whether a name that has been put into an expression means something in its place.
func (s *Scope) knowsName(text, name string) bool {
	_, issues := s.env.Compile(text)
	return !slices.ContainsFunc(issues.Errors(), func(e *cel.Error) bool { return nameIn(e) == name })
}

// offsetOf turns a complaint's line and column, which counts characters, into a byte of the text.
// One at the very end is put on the last character.
func offsetOf(text string, complaint *cel.Error) int {
	line, column := 1, 0
	last := 0
	for at, char := range strings.TrimRight(text, " \t\r\n") {
		if line > complaint.Location.Line() || line == complaint.Location.Line() && column >= complaint.Location.Column() {
			return at
		}
		last = at
		column++
		if char == '\n' {
			line, column = line+1, 0
		}
	}
	return last
}

// findName returns where a name stands that CEL has complained of at an offset, or -1.
// CEL points at the bracket after a function's name, and at or before any other name.
func findName(text, name string, at int) int {
	if name == "" {
		return -1
	}
	if strings.HasSuffix(text[:at], name) && text[at] == '(' {
		return at - len(name)
	}
	for start := at; start+len(name) <= len(text); start++ {
		if strings.HasPrefix(text[start:], name) && !isInName(text, start-1) && !isInName(text, start+len(name)) {
			return start
		}
	}
	return -1
}

func isInName(text string, at int) bool {
	if at < 0 || at >= len(text) {
		return false
	}
	char := text[at]
	return char == '_' || char >= '0' && char <= '9' || char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z'
}

// fieldNames lists the fields of every type in the scope, since CEL does not say which type lacks one.
func (s *Scope) fieldNames() (names []string) {
	for _, root := range s.types {
		for _, typ := range k8scel.FieldTypeMap(root.TypeName(), root) {
			names = slices.AppendSeq(names, maps.Keys(typ.Fields))
		}
	}
	return names
}

func (s *Scope) functionNames() []string {
	names := slices.Collect(maps.Keys(s.env.Functions()))
	for _, macro := range s.env.Macros() {
		names = append(names, macro.Function())
	}
	return names
}

func (s *Scope) variableNames() []string {
	names := []string{"true", "false", "null"}
	for _, variable := range s.env.Variables() {
		names = append(names, variable.Name())
	}
	return names
}
