package helm

import (
	"iter"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/model/outline"
)

// actionLine is a line of a template, with the actions that start on it.
type actionLine struct {
	outline.Line
	// path holds the keys that the line lies under, and its own. It is only valid until the next line.
	path    []outline.Step
	actions []gotmpl.Action
}

// actionLines yields the lines of a template on which an action starts.
func actionLines(text string) iter.Seq[actionLine] {
	return func(yield func(actionLine) bool) {
		actions := gotmpl.Actions(text)
		var path outline.Path
		for line := range outline.All(gotmpl.Blanked(text, actions)) {
			path.Advance(line)
			count := 0
			for count < len(actions) && actions[count].Start < line.Offset+len(line.Text) {
				count++
			}
			if count > 0 && !yield(actionLine{line, path.Steps, actions[:count]}) {
				return
			}
			actions = actions[count:]
		}
	}
}

// words cuts an action's code into its functions and their arguments.
func words(code string) []string {
	return strings.FieldsFunc(code, func(char rune) bool {
		return unicode.IsSpace(char) || strings.ContainsRune("(|,", char)
	})
}

// withoutStrings returns an action's code without its string literals.
func withoutStrings(code string) string {
	return strings.ReplaceAll(gotmpl.BlankStrings(code), `"`, "")
}
