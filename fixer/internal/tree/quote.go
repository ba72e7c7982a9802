package tree

import (
	"strings"
	"unicode"
)

// Quote writes text as a quoted scalar, with the fewest escapes.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsAny(text, "\n\t") {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return doubleQuote(text)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`)

func doubleQuote(text string) string { return `"` + escapes.Replace(text) + `"` }

// Spell writes a string, in quotes only where it needs them.
func Spell(text string) string {
	if Classify(text) != String {
		return Quote(text)
	}
	isFlag := len(text) > 2 && text[:2] == "--" && unicode.IsLetter(rune(text[2]))
	startsBadly := !isFlag && strings.ContainsAny(text[:1], "-?:,[]{}#&*!|>'\"%@` ")
	endsBadly := strings.ContainsAny(text[len(text)-1:], ": ")
	holdsSyntax := strings.ContainsAny(text, ",[]{}\n\t") || strings.Contains(text, ": ") || strings.Contains(text, " #")
	if startsBadly || endsBadly || holdsSyntax {
		return Quote(text)
	}
	return text
}

// isPlainInBlock reports whether a string needs no quotes outside brackets, where only a leading comma is syntax.
func isPlainInBlock(text string) bool {
	masked := strings.ReplaceAll(text, ",", "x")
	return !strings.HasPrefix(text, ",") && Spell(masked) == masked
}
