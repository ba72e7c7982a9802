package references

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidImage finds an image that no runtime can pull.
var InvalidImage = &rule.Rule{
	Name:    "invalid-image",
	Summary: "An image's name cannot be pulled as it is written.",
	Explanation: "The API server takes any text, and the kubelet then fails to read it. The name must be in lower " +
		"case, with no scheme, and with one colon before a tag that is not empty. " +
		"A word in capitals is taken for a placeholder that a build tool fills in.",
	Effects: accepted("InvalidImageName", "invalid reference format", "repository name must be lowercase"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Pod + "    image: https://registry.example/Shop:1.4\n",
		Was:     "https://registry.example/Shop",
		Becomes: "registry.example/shop",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.MapsOf("Container").ReadBy(model.Kubectl), Visit: checkImage}},
	SelfContained: true,
}

// imageSyntax is the grammar of the OCI distribution specification: a registry, a path, a tag and a digest.
var imageSyntax = sync.OnceValue(func() *regexp.Regexp {
	const (
		registry = `(([a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)*|\[[a-fA-F0-9:]+\])(:\d+)?/)?`
		step     = `[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*`
		tag      = `(:\w[\w.-]{0,127})?`
		digest   = `(@(sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}))?`
	)
	return regexp.MustCompile("^" + registry + step + "(/" + step + ")*" + tag + digest + "$")
})

func checkImage(d *rule.Document, container *tree.Node) {
	for image := range d.Strings(container, "image") {
		if isPlainImage(image.Value) || isFilledIn(image.Value) || imageSyntax().MatchString(image.Value) {
			continue
		}
		problem := rule.Problem{
			Span:    d.Place(image),
			Message: "no runtime can pull " + rule.Show(image.Value),
			Help:    "write it as REGISTRY/name:tag, with the name in lower case",
			Askable: true,
		}
		if mended := mendImage(image.Value); imageSyntax().MatchString(mended) {
			problem.Fixes = rule.OfferValues(d, image, mended)
		}
		d.Report(problem)
	}
}

// isPlainImage spares most images the regular expression, which takes longer to compile than a file does to check.
func isPlainImage(text string) bool {
	isWord := func(word string) bool {
		return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
	}
	name, tag, hasTag := strings.Cut(text, ":")
	const longest = 128
	for word := range strings.SplitSeq(asDashes.Replace(name), "-") {
		if !isWord(word) {
			return false
		}
	}
	return len(text) < longest && (!hasTag || isWord(joinWords.Replace(tag)) && isWord(tag[:1]))
}

var (
	asDashes  = strings.NewReplacer("/", "-", ".", "-")
	joinWords = strings.NewReplacer(".", "", "-", "")
)

// isFilledIn reports whether a tool is meant to replace an image, or a part of it. White space has a rule of its own.
func isFilledIn(text string) bool {
	for part := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune("/:@", char) }) {
		if part == strings.ToUpper(part) && part != strings.ToLower(part) {
			return true
		}
	}
	return strings.ContainsAny(text, "$<>{}%#()[] \t\n") || strings.HasPrefix(text, "ko://") || strings.Contains(text, "...")
}

func mendImage(text string) string {
	if _, rest, hasScheme := strings.Cut(text, "://"); hasScheme {
		text = rest
	}
	text = strings.Trim(strings.NewReplacer("::", ":", "//", "/", ";", ":").Replace(text), "/,")
	name, tag := text, ""
	if colon := strings.LastIndexByte(text, ':'); colon > strings.LastIndexByte(text, '/') {
		name, tag = text[:colon], text[colon:]
	}
	return strings.ToLower(name) + tag
}
