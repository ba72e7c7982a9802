package layout

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// mendEscapes keeps the backslashes of a double-quoted scalar that has an escape which YAML lacks.
func (v *variant) mendEscapes(at, end int) {
	if v.Text[at] != '"' {
		return
	}
	mended, why := escapesMended(v.Text[at:end])
	if why.cause != none {
		v.rewrite(at, end, mended, why)
	}
}

// escapesMended returns a double-quoted scalar with no bad escape, and the slip, whose cause is none where it had none.
func escapesMended(quoted string) (string, slip) {
	inner := quoted[1 : len(quoted)-1]
	var doubled strings.Builder
	var why slip
	good, onlySlashes := 0, true
	for i := 0; i < len(inner); i++ {
		doubled.WriteByte(inner[i])
		if inner[i] != '\\' || i+1 == len(inner) {
			continue
		}
		i++
		if isEscape(inner[i:]) {
			good++
		} else {
			doubled.WriteByte('\\')
			why = slip{cause: BadEscape, detail: strings.ToValidUTF8(inner[i-1:i+1], "")}
			onlySlashes = onlySlashes && inner[i] == '/'
		}
		doubled.WriteByte(inner[i])
	}
	switch {
	case why.cause == none:
		return quoted, why
	case onlySlashes && strings.Count(inner, "/") == strings.Count(inner, `\/`):
		// This is JSON's way to write a slash. An encoder writes every slash so, and a pattern for sed only some.
		why.evident, why.sign = true, "/"
		return strings.NewReplacer(`\\`, `\\`, `\/`, "/").Replace(quoted), why
	case strings.Contains(inner, `\"`) || strings.Contains(inner, `\\`):
	case windowsPath().MatchString(inner):
		why.evident = true // even the backslash of \temp or \new is only a backslash there
		return tree.Quote(inner), why
	case good == 0:
		why.evident = pattern().MatchString(inner)
		return tree.Quote(inner), why
	}
	// The author knew of escapes, so the sound ones keep their meaning.
	return `"` + doubled.String() + `"`, why
}

var (
	windowsPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z]:\\\w`) })
	// pattern finds a repeated class of a regular expression, which no stray backslash makes.
	pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[dswDSW][+*{]`) })
)

func isEscape(text string) bool {
	digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[text[0]]
	if digits == 0 {
		return strings.Contains("0abt\tnvfre \"'\\N_LP", text[:1])
	}
	return len(text) > digits && strings.Trim(text[1:1+digits], "0123456789abcdefABCDEF") == ""
}
