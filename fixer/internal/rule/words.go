package rule

import (
	"strings"
)

// Show puts text from the file into a message, cut short if it is long.
func Show(text string) string {
	const longest = 60
	line, _, more := strings.Cut(text, "\n")
	if more || len(line) > longest {
		text = strings.ToValidUTF8(line[:min(len(line), longest)], "") + "..."
	}
	return "`" + text + "`"
}

// OneOf lists alternatives in a message.
func OneOf(words []string) string {
	const most = 12
	shown := make([]string, min(len(words), most))
	for i := range shown {
		shown[i] = Show(words[i])
	}
	switch {
	case len(words) > most:
		return strings.Join(shown, ", ") + " and others"
	case len(shown) < 2:
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:len(shown)-1], ", ") + " or " + shown[len(shown)-1]
}

// AllOf is OneOf for things that all count.
func AllOf(words []string) string { return strings.Replace(OneOf(words), "` or `", "` and `", 1) }

// OneLine makes the words of a CRD, a chart or a library fit in a message.
func OneLine(text string) string {
	const longest = 300
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
