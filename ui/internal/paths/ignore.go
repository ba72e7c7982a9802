package paths

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// ignores holds lines of .gitignore files, the outermost first.
type ignores []pattern

type pattern struct {
	// base is the folder of the file, and segments are those of the glob below it.
	base                string
	segments            []segment
	negated, onlyFolder bool
}

func parseIgnores(base, text string) ignores {
	var all ignores
	for line := range strings.Lines(text) {
		if p, ok := parsePattern(withoutLineEnd(line)); ok {
			p.base = strings.TrimSuffix(base, "/") + "/"
			all = append(all, p)
		}
	}
	return all
}

// withoutLineEnd also drops the spaces at the end of a line, but for one after a backslash.
func withoutLineEnd(line string) string {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// parsePattern fails for a line that can match nothing.
func parsePattern(line string) (p pattern, ok bool) {
	if line == "" || line[0] == '#' {
		return pattern{}, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.onlyFolder = strings.CutSuffix(line, "/")
	if !strings.Contains(line, "/") {
		p.segments = []segment{anyDepth}
	}
	for glob := range strings.SplitSeq(strings.TrimPrefix(line, "/"), "/") {
		parsed, ok := parseSegment(glob)
		if !ok {
			return pattern{}, false
		}
		p.segments = append(p.segments, parsed)
	}
	// `a/**` is what lies in the folder, and not the folder itself.
	if p.segments[len(p.segments)-1].anyDepth {
		p.segments = append(p.segments, anyName)
	}
	return p, true
}

// parseExcludes reads the globs of --exclude. Unlike git it takes `./a`, since a shell completes a path so.
func parseExcludes(globs []string) ignores {
	var all ignores
	for _, glob := range globs {
		glob, isNegated := strings.CutPrefix(glob, "!")
		if strings.HasPrefix(glob, "./") {
			glob = glob[len("."):]
		}
		if isNegated {
			glob = "!" + glob
		}
		all = append(all, parseIgnores("", glob)...)
	}
	return all
}

func readIgnores(folder string) ignores {
	file, _ := model.Load(filepath.Join(filepath.FromSlash(folder), ".gitignore")) // an absent file ignores nothing
	return parseIgnores(filepath.ToSlash(folder), file.Text)
}

// match applies git's rule that the last matching line decides.
func (all ignores) match(name string, isFolder bool) bool {
	for _, p := range slices.Backward(all) {
		rest, isBelow := strings.CutPrefix(name, p.base)
		if isBelow && (isFolder || !p.onlyFolder) && matchSegments(p.segments, strings.Split(rest, "/")) {
			return !p.negated
		}
	}
	return false
}
