package paths

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// ignores holds lines of .gitignore files, the outermost first.
type ignores []pattern

type pattern struct {
	// base is the folder of the file, and parts the glob's segments below it.
	base                string
	parts               []string
	negated, onlyFolder bool
}

func parseIgnores(base, text string) ignores {
	var all ignores
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \r\n"); line == "" || line[0] == '#' {
			continue
		}
		p := pattern{base: strings.TrimSuffix(base, "/") + "/"}
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.onlyFolder = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		p.parts = strings.Split(strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(line, "./"), "/"), "[!", "[^"), "/")
		all = append(all, p)
	}
	return all
}

func readIgnores(folder string) ignores {
	file, _ := model.Load(filepath.Join(filepath.FromSlash(folder), ".gitignore")) // an absent file ignores nothing
	return parseIgnores(filepath.ToSlash(folder), file.Text)
}

// inheritedIgnores reads the .gitignore files above a folder, if it lies within a repository.
func inheritedIgnores(folder string) ignores {
	var all ignores
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return all
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return nil
		}
		folder, all = parent, slices.Concat(readIgnores(parent), all)
	}
}

// match applies git's rule that the last matching line decides.
func (all ignores) match(name string, isFolder bool) bool {
	for _, p := range slices.Backward(all) {
		if rest, below := strings.CutPrefix(name, p.base); below && (isFolder || !p.onlyFolder) && matchParts(p.parts, strings.Split(rest, "/")) {
			return !p.negated
		}
	}
	return false
}

// matchParts returns only to the last `**`, which keeps it from taking exponential time.
func matchParts(globs, names []string) bool {
	g, n, starGlob, starName := 0, 0, -1, 0
	for n < len(names) {
		if g < len(globs) && globs[g] == "**" {
			g, starGlob, starName = g+1, g+1, n
			continue
		}
		if g < len(globs) {
			if matched, _ := path.Match(globs[g], names[n]); matched { // a malformed glob matches nothing
				g, n = g+1, n+1
				continue
			}
		}
		if starGlob < 0 {
			return false
		}
		starName++
		g, n = starGlob, starName
	}
	return g == len(globs)
}
