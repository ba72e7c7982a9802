package chart

import (
	"path"
	"strings"
)

// ignores are the lines of a .helmignore. They look like those of git, but Helm reads them in its own way.
type ignores []string

func parseIgnores(text string) ignores {
	patterns := ignores{"templates/.?*"}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		// A line with `!` makes Helm leave out all that does not match it. That is never meant, and is passed over.
		if line != "" && line[0] != '#' && line[0] != '!' {
			patterns = append(patterns, line)
		}
	}
	return patterns
}

// match reports whether Helm leaves out a file or a folder. A pattern with no slash matches at any depth.
func (patterns ignores) match(name string, isFolder bool) bool {
	for _, pattern := range patterns {
		pattern, needsFolder := strings.CutSuffix(pattern, "/")
		compared := name
		if !strings.Contains(pattern, "/") {
			compared = path.Base(name)
		}
		matches, _ := path.Match(strings.TrimPrefix(pattern, "/"), compared) // a malformed pattern matches nothing
		if matches && (isFolder || !needsFolder) {
			return true
		}
	}
	return false
}
