// Package envsubst finds the variables that Flux's post-build step, or the envsubst command, fills in.
//
// The grammar is that of fluxcd/pkg/envsubst: a name in `${ }`, which an operator of the shell's and its argument
// may follow. `$${NAME}` is an escape, and `$NAME` is left alone.
package envsubst

import (
	"strings"

	"github.com/yamend/yamend/model"
)

// Variable is one `${NAME}`, from the dollar to the closing brace.
type Variable struct {
	model.Span
	Name string
	// HasDefault is true where it gives a value of its own if the name is not set, as `${NAME:=1}` does.
	HasDefault bool
}

// longest bounds the search for a closing brace, so that a line of openings takes linear time.
const longest = 1000

// Find returns the variables of a text, in order. One within another's argument counts as a part of that.
func Find(text string) []Variable {
	if !strings.Contains(text, "${") {
		return nil
	}
	var found []Variable
	for at := 0; at < len(text); at++ {
		ahead := strings.IndexByte(text[at:], '$')
		if ahead < 0 {
			break
		}
		at += ahead
		switch {
		case strings.HasPrefix(text[at:], "$$"):
			at++
		case strings.HasPrefix(text[at:], "${"):
			variable, ok := read(text[:min(len(text), at+longest)], at)
			if ok {
				found = append(found, variable)
				at = variable.End - 1
			}
		}
	}
	return found
}

// Holds reports whether a text has a variable.
func Holds(text string) bool { return len(Find(text)) > 0 }

// Replace returns a text in which each variable has given way to a stand-in.
func Replace(text, standIn string) string {
	var replaced strings.Builder
	done := 0
	for _, variable := range Find(text) {
		replaced.WriteString(text[done:variable.Start] + standIn)
		done = variable.End
	}
	return replaced.String() + text[done:]
}

// read reads the variable that opens at an offset. It fails for Terraform's `${var.name}` and GitHub's `${{ a }}`.
func read(text string, start int) (Variable, bool) {
	// `${#NAME}` is the length of the value.
	body := strings.TrimPrefix(text[start+len("${"):], "#")
	rest := strings.TrimLeftFunc(body, isNameRune)
	name := body[:len(body)-len(rest)]
	if name == "" || rest == "" || !strings.Contains("}:=,^/#%", rest[:1]) {
		return Variable{}, false
	}
	length := lengthToBrace(rest)
	if length == 0 {
		return Variable{}, false
	}
	givesDefault := rest[0] == '=' || rest[0] == ':' && strings.Contains("=-?+", rest[1:2])
	span := model.Span{Start: start, End: len(text) - len(rest) + length}
	return Variable{Span: span, Name: name, HasDefault: givesDefault}, true
}

// lengthToBrace measures a text up to and with the brace that closes its variable. It returns 0 where the line
// has none, or has a template's action first.
func lengthToBrace(text string) int {
	depth := 1
	for at := range len(text) {
		switch {
		case text[at] == '\n', strings.HasPrefix(text[at:], "{{"):
			return 0
		case strings.HasPrefix(text[at:], "${"):
			depth++
		case text[at] == '}':
			depth--
		}
		if depth == 0 {
			return at + 1
		}
	}
	return 0
}

func isNameRune(char rune) bool {
	return char == '_' || char >= '0' && char <= '9' || char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z'
}
