// Package gotmpl finds the actions of a Go template, and the literal YAML between them.
package gotmpl

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Action is one `{{ }}`.
type Action struct {
	model.Span
	// Body is what stands between the braces, without trim marks and spaces.
	Body string
	// TrimsLeft and TrimsRight are true for `{{-` and `-}}`.
	TrimsLeft, TrimsRight bool
	// Depth counts the blocks around the action, and Scoped is true where one of them sets the dot.
	Depth  int
	Scoped bool
}

// Word returns the action's first word.
func (a Action) Word() string {
	return a.Body[:strings.IndexAny(a.Body+" ", " \t\r\n(|")]
}

// IsComment reports whether the action is a `{{/* */}}`.
func (a Action) IsComment() bool { return strings.HasPrefix(a.Body, "/*") }

// Opens reports whether the action starts a block, which an `end` must close.
func (a Action) Opens() bool {
	return slices.Contains([]string{"if", "range", "with", "define", "block"}, a.Word())
}

// Prints reports whether the action writes a value, rather than steering the template.
func (a Action) Prints() bool {
	steers := a.Opens() || slices.Contains([]string{"else", "end", "break", "continue"}, a.Word())
	assigns := strings.HasPrefix(a.Body, "$") && (strings.Contains(a.Body, ":=") || strings.Contains(a.Body, " = "))
	return !steers && !a.IsComment() && !assigns
}

// Actions lists a template's actions, up to the first that is never closed.
func Actions(text string) []Action {
	var actions []Action
	// scoped says of each open block whether it, or one around it, sets the dot.
	var scoped []bool
	for at := 0; ; {
		start := strings.Index(text[at:], "{{")
		if start < 0 {
			return actions
		}
		start += at
		at = actionEnd(text, start+len("{{"))
		if at < 0 {
			return actions
		}
		a := Action{Span: model.Span{Start: start, End: at}, Depth: len(scoped)}
		a.Scoped = len(scoped) > 0 && scoped[len(scoped)-1]
		a.read(text[start+len("{{") : at-len("}}")])
		switch {
		case a.Opens():
			scoped = append(scoped, a.Scoped || a.Word() != "if")
		case a.Word() == "end":
			scoped = scoped[:max(0, len(scoped)-1)]
		}
		actions = append(actions, a)
	}
}

// read takes what stands between the braces. A dash trims where any white space parts it from the code.
func (a *Action) read(inner string) {
	const spaces = " \t\r\n"
	if rest, hasDash := strings.CutPrefix(inner, "-"); hasDash && strings.TrimLeft(rest, spaces) != rest {
		inner, a.TrimsLeft = rest, true
	}
	if rest, hasDash := strings.CutSuffix(inner, "-"); hasDash && strings.TrimRight(rest, spaces) != rest {
		inner, a.TrimsRight = rest, true
	}
	a.Body = strings.TrimSpace(inner)
}

// actionEnd returns the offset after the closing braces, passing over strings and comments, or -1.
func actionEnd(text string, at int) int {
	for ; at < len(text); at++ {
		closer := ""
		switch {
		case strings.HasPrefix(text[at:], "}}"):
			return at + 2
		case strings.HasPrefix(text[at:], "/*"):
			closer = "*/"
		case isQuoteConstant(text, at):
			closer = "'"
		case text[at] == '`':
			closer = "`"
		case text[at] == '"':
			end, _ := outline.QuoteEnd(text, at)
			at = end - 1
		}
		if closer != "" {
			end := strings.Index(text[at+1:], closer)
			if end < 0 {
				return -1
			}
			at += end + len(closer)
		}
	}
	return -1
}

// isQuoteConstant reports whether a character constant such as '"' starts at an offset. Its quote opens no string.
func isQuoteConstant(code string, at int) bool {
	return strings.HasPrefix(code[at:], `'"'`) || strings.HasPrefix(code[at:], "'`'")
}

// standIn is what Blanked makes of the shortest action that prints, `{{.}}`.
const standIn = "xxxxx"

// HoldsBlanked reports whether a part of a text from Blanked has the letters that stand in for an action.
func HoldsBlanked(part string) bool { return strings.Contains(part, standIn) }

// Blanked returns the text with each action that prints overwritten by letters, and the others by
// spaces. Offsets and lines stay as they are, so that the literal YAML can be scanned.
func Blanked(text string, actions []Action) string {
	blanked := []byte(text)
	for _, a := range actions {
		filler := byte(' ')
		if a.Prints() && !a.TrimsLeft {
			filler = standIn[0]
		}
		for at := a.Start; at < a.End; at++ {
			if blanked[at] == '\n' {
				filler = ' '
			} else if blanked[at] != '\r' {
				blanked[at] = filler
			}
		}
	}
	return string(blanked)
}

// LiteralLines returns the lines that start with literal YAML whose indentation reaches the output.
func LiteralLines(text string) []outline.Line {
	actions := Actions(text)
	var lines []outline.Line
	// next indexes the first action that ends after the line's start.
	next, defining := 0, -1
	for line := range outline.All(Blanked(text, actions)) {
		for ; next < len(actions) && actions[next].End <= line.Offset; next++ {
			if a := actions[next]; a.Word() == "define" {
				defining = a.Depth + 1
			} else if a.Word() == "end" && a.Depth == defining {
				defining = -1
			}
		}
		start := line.Offset + line.Indent
		trimmed := next > 0 && actions[next-1].TrimsRight && strings.TrimSpace(text[actions[next-1].End:start]) == ""
		startsWithText := next == len(actions) || actions[next].Start > start
		if line.Role == outline.Content && defining < 0 && !trimmed && startsWithText {
			line.Text = text[line.Offset : line.Offset+len(line.Text)]
			lines = append(lines, line)
		}
	}
	return lines
}

// LikelyIndent guesses the column of a line with tabs from the line above it.
func LikelyIndent(text string, line outline.Line) int {
	written := len(strings.ReplaceAll(line.Text[:line.Indent], "\t", "  "))
	for end := line.Offset; end > 0; {
		start := strings.LastIndexByte(text[:end-1], '\n') + 1
		above := outline.Parse(strings.TrimRight(text[start:end], "\r\n"))
		end = start
		switch {
		case above.Role != outline.Content || strings.HasPrefix(above.Text[above.Indent:], "{{"):
		case strings.Contains(above.Text[:above.Indent], "\t"):
			return written
		case above.HasKey && above.Bare() == "":
			return above.Start + 2
		case line.Dashes > 0:
			return above.Indent
		default:
			return above.Start
		}
	}
	return written
}

// BlankStrings returns an action's code with its string literals overwritten, so that offsets stay as they are.
func BlankStrings(code string) string {
	blanked := []byte(code)
	for at := 0; at < len(code); {
		end := at + 1
		switch {
		case isQuoteConstant(code, at):
			end = at + len(`'"'`)
		case code[at] == '"':
			end, _ = outline.QuoteEnd(code, at)
		case code[at] == '`':
			end += max(0, strings.IndexByte(code[end:], '`')) + 1
		default:
			at = end
			continue
		}
		for ; at < min(end, len(code)); at++ {
			blanked[at] = '"'
		}
	}
	return string(blanked)
}
