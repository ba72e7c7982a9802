package hclcode

import (
	"strings"
	"testing"
)

func TestEverySortOfNestingHasALimit(t *testing.T) {
	const times = 2 * deepest
	for name, code := range map[string]string{
		"brackets":          strings.Repeat("(", times),
		"closed in strings": strings.Repeat(`f(")", `, times),
		"negations":         strings.Repeat("!", times) + "true",
		"conditions":        strings.Repeat("a ? b : ", times) + "c",
		"a sum":             strings.Repeat("1 + ", times) + "1",
		"splats":            "a" + strings.Repeat("[*]", times),
		"directives":        `"` + strings.Repeat("%{ if a }", times) + `"`,
	} {
		_, complaint := Parse("a = " + code + "\n")
		if complaint == nil || !strings.Contains(complaint.Summary, "over the limit") {
			t.Errorf("%s: got %v", name, complaint)
		}
	}
}

func TestLongCodeThatIsFlatIsParsed(t *testing.T) {
	const times = 2 * deepest
	for name, code := range map[string]string{
		"blocks":   strings.Repeat("locals {\n  a = [-1]\n}\n", times),
		"items":    "a = [" + strings.Repeat("-b[0], ", times) + "]\n",
		"values":   `a = "` + strings.Repeat("${b[0]} ", times) + "\"\n",
		"comments": strings.Repeat("# (\n", times),
	} {
		if _, complaint := Parse(code); complaint != nil {
			t.Errorf("%s: got %v", name, complaint)
		}
	}
}
