package index

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file knows the end-to-end tests of Chainsaw and kuttl, which most operators have. Their files look like
// manifests, but an assertion only names the fields that it compares, and a step may patch what an earlier one made.

// comparisons are the operations of Chainsaw whose files never go to a cluster.
var comparisons = []string{"assert", "error", "delete"}

// chainsawExpression matches a key or a value in parentheses, which Chainsaw works out first.
var chainsawExpression = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^ *|[:-] +)["']?\(.*\)["']?(:|\s*$)`)
})

// kuttlStep returns the number and dash that the names of one step's files start with, or "".
func kuttlStep(base string) string {
	number, _, hasDash := strings.Cut(base, "-")
	if !hasDash || number == "" || strings.Trim(number, "0123456789") != "" {
		return ""
	}
	return number + "-"
}

// isPattern reports whether a test compares objects with a file, or makes one from it, and never applies it as it is.
func (x *Index) isPattern(name string) bool {
	base := path.Base(name)
	if hasWord(base, "assert", "asserts") {
		return true
	}
	if step := kuttlStep(base); step != "" && strings.HasPrefix(base, step+"errors") {
		return true
	}
	test := x.chainsawTestIn(path.Dir(name))
	if test == "" || test == name {
		return false
	}
	isNamed := func(glob string) bool {
		matches, _ := path.Match(path.Join(path.Dir(test), glob), name) // a malformed glob names nothing
		return matches
	}
	return slices.ContainsFunc(x.comparedBy(test), isNamed) || chainsawExpression().MatchString(x.text(name))
}

// isTestStep reports whether a file lies in a test, which applies it on top of what is there.
func (x *Index) isTestStep(name string) bool {
	step := kuttlStep(path.Base(name))
	if step != "" && x.snapshot.Stat(path.Join(path.Dir(name), step+"assert.yaml")) == source.File {
		return true
	}
	return x.chainsawTestIn(path.Dir(name)) != ""
}

// findChainsawTestIn returns the test in a folder or the one above, or "".
func (x *Index) findChainsawTestIn(folder string) string {
	for _, place := range []string{folder, path.Dir(folder)} {
		for _, base := range []string{"chainsaw-test.yaml", "chainsaw-test.yml"} {
			if test := path.Join(place, base); x.snapshot.Stat(test) == source.File {
				return test
			}
		}
	}
	return ""
}

// comparedBy lists the paths and globs that a Chainsaw test compares objects with.
func (x *Index) comparedBy(test string) []string {
	text := x.text(test)
	return x.compared.of(test, text, func([]string) []string {
		var globs []string
		for root := range roots(text) {
			if !root.Is(tree.Map) {
				continue
			}
			for n := range root.Walk() {
				if n.Name() == "file" && slices.Contains(comparisons, n.Parent.Name()) {
					globs = append(globs, n.Text())
				}
			}
		}
		return globs
	})
}
