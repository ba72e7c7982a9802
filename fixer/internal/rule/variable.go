package rule

import "strings"

// AwaitedValues is what a check leaves out where a value is yet to be filled in.
const AwaitedValues = "values that hold a variable"

// HasVariable reports whether a text holds `${NAME}`, `$(NAME)`, `$NAME` or a template's action.
func HasVariable(text string) bool {
	if strings.Contains(text, "{{") {
		return true
	}
	_, rest, _ := strings.Cut(text, "$")
	if rest == "" {
		return false
	}
	isCapital := rest[0] >= 'A' && rest[0] <= 'Z'
	return isCapital || rest[0] == '{' || rest[0] == '('
}
