package valueschema

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

func listOf(value any) []any {
	list, _ := value.([]any)
	return list
}

// textsOf returns the texts of a list, or the one text.
func textsOf(value any) (texts []string) {
	for _, each := range append(slices.Clip(listOf(value)), value) {
		if text, isText := each.(string); isText {
			texts = append(texts, text)
		}
	}
	return texts
}

// numberOf also takes the integers that --set gives.
func numberOf(value any) (float64, bool) {
	switch value := value.(type) {
	case float64:
		return value, true
	case int64:
		return float64(value), true
	case int:
		return float64(value), true
	}
	return 0, false
}

func typeOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "number"
}

var wordsOfType = map[string]string{
	"null": "null", "boolean": "true or false", "string": "a string", "array": "a list", "object": "a map",
	"number": "a number", "integer": "a whole number",
}

func (p place) wrongType(types []string) Fault {
	var words []string
	for _, name := range types {
		words = append(words, wordsOfType[name])
	}
	got := typeOf(p.value)
	fault := p.fault("must be "+strings.Join(words, " or "), "got "+got+", want "+strings.Join(types, " or "))
	fault.Types = types
	return fault
}

// canonical writes a value so that equal ones have the same text.
func (v *validation) canonical(value any) string {
	if !v.affords(1) {
		return ""
	}
	text, _ := json.Marshal(value) // the values were read from JSON
	v.steps += len(text) / bytesPerStep
	return string(text)
}

// checkSort applies `type`, `const` and `enum`.
func (v *validation) checkSort(keywords map[string]any, at place) []Fault {
	number, isNumber := numberOf(at.value)
	fits := func(name string) bool {
		return name == typeOf(at.value) || name == "integer" && isNumber && number == math.Trunc(number) || wordsOfType[name] == ""
	}
	types := textsOf(keywords["type"])
	if types != nil && v.affords(len(types)) && !slices.ContainsFunc(types, fits) {
		return []Fault{at.wrongType(types)}
	}
	if only, isGiven := keywords["const"]; isGiven {
		if faults := v.checkChoice([]any{only}, at); faults != nil {
			return faults
		}
	}
	return v.checkChoice(listOf(keywords["enum"]), at)
}

func (v *validation) checkChoice(choices []any, at place) []Fault {
	if len(choices) == 0 {
		return nil
	}
	own := v.canonical(at.value)
	var written []string
	for _, choice := range choices {
		written = append(written, v.canonical(choice))
	}
	if slices.Contains(written, own) || !v.affords(0) {
		return nil
	}
	const mostShown = 8
	if len(written) > mostShown {
		written = append(written[:mostShown], "…")
	}
	words := strings.Join(written, ", ")
	if len(written) > 1 {
		words = "one of " + words
	}
	fault := at.fault("must be "+words, "value must be "+strings.ReplaceAll(words, `"`, "'"))
	fault.Allowed = textsOf(choices)
	return []Fault{fault}
}

func (v *validation) checkContent(keywords map[string]any, at place) []Fault {
	switch value := at.value.(type) {
	case map[string]any:
		return v.checkMap(keywords, value, at)
	case []any:
		return v.checkList(keywords, value, at)
	case string:
		return v.checkText(keywords, value, at)
	}
	if number, isNumber := numberOf(at.value); isNumber {
		return checkNumber(keywords, number, at)
	}
	return nil
}

func checkNumber(keywords map[string]any, number float64, at place) (faults []Fault) {
	demand := func(keyword, words string, holds func(limit float64) bool) {
		if limit, isGiven := numberOf(keywords[keyword]); isGiven && !holds(limit) {
			faults = append(faults, at.fault(fmt.Sprint("must be ", words, " ", limit), keyword))
		}
	}
	demand("minimum", "at least", func(limit float64) bool { return number >= limit })
	demand("maximum", "at most", func(limit float64) bool { return number <= limit })
	// In draft 4 these are switches of the two above.
	above, below := "exclusiveMinimum", "exclusiveMaximum"
	if keywords[above] == true {
		demand("minimum", "more than", func(limit float64) bool { return number != limit })
	}
	if keywords[below] == true {
		demand("maximum", "less than", func(limit float64) bool { return number != limit })
	}
	demand(above, "more than", func(limit float64) bool { return number > limit })
	demand(below, "less than", func(limit float64) bool { return number < limit })
	demand("multipleOf", "a multiple of", func(step float64) bool {
		const rounding = 1e-9
		return step <= 0 || math.Abs(number/step-math.Round(number/step)) < rounding
	})
	return faults
}

// checkSize applies a pair of keywords such as minItems and maxItems.
func checkSize(keywords map[string]any, ending string, size int, unit string, at place) []Fault {
	if least, isGiven := numberOf(keywords["min"+ending]); isGiven && float64(size) < least {
		fault := at.fault(fmt.Sprint("has too few ", unit, ": the least is ", least), "min"+ending)
		fault.IsUnset = size == 0
		return []Fault{fault}
	}
	if most, isGiven := numberOf(keywords["max"+ending]); isGiven && float64(size) > most {
		return []Fault{at.fault(fmt.Sprint("has too many ", unit, ": the most is ", most), "max"+ending)}
	}
	return nil
}

// demandedFormats are those that Helm knows. It takes any text for another.
var demandedFormats = strings.Fields(`date date-time duration email hostname ipv4 ipv6 iri iri-reference json-pointer
	period regex relative-json-pointer semver time uri uri-reference uri-template uuid`)

func (v *validation) checkText(keywords map[string]any, text string, at place) []Fault {
	if !v.affords(len(text) / bytesPerStep) {
		return nil
	}
	faults := checkSize(keywords, "Length", utf8.RuneCountInString(text), "characters", at)
	if pattern, isGiven := keywords["pattern"].(string); isGiven {
		if matches, isKnown := v.matches(pattern, text); isKnown && !matches {
			// Helm quotes the value here, which may be a secret.
			faults = append(faults, at.fault("must match the pattern `"+pattern+"`", "… does not match pattern"))
		}
	}
	if format, _ := keywords["format"].(string); v.isOld && slices.Contains(demandedFormats, format) {
		v.leaveOut("`format`")
	}
	return faults
}

// matches uses Go's regular expressions, as Helm does.
func (v *validation) matches(pattern, text string) (matches, isKnown bool) {
	// A count in braces repeats a part of the pattern up to a thousand times.
	const mostRepeats = 1000
	compiled, isCompiled := v.patterns[pattern]
	if !isCompiled && v.affords(len(pattern)*(1+mostRepeats/bytesPerStep*strings.Count(pattern, "{"))) {
		compiled, _ = regexp.Compile(pattern) // it is nil on an error
		v.patterns[pattern] = compiled
	}
	if compiled == nil || !v.affords(1+len(pattern)*len(text)/bytesPerStep) {
		v.leaveOut("a `pattern`")
		return false, false
	}
	return compiled.MatchString(text), true
}
