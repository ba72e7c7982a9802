package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

type githubFormat struct{ Options }

var (
	// The runner also acts on the older form ##[command], anywhere in a line.
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C", "##[", "## [")
)

// Join puts the gravest annotations first, since GitHub shows only the first few of a step.
func (g githubFormat) Join(w io.Writer, files []string) error {
	var lines []string
	for _, level := range []string{"::error ", "::warning ", "::notice "} {
		for _, text := range files {
			for line := range strings.Lines(text) {
				if strings.HasPrefix(line, level) {
					lines = append(lines, line)
				}
			}
		}
	}
	return concatenate(w, lines)
}

// Inert keeps a line of plain output from being a command to GitHub's runner. A line starts with a path, if with
// anything that a file's author chose, and `./` before that names the same file.
func Inert(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = "./" + line
	}
	return strings.ReplaceAll(line, "##[", "## [")
}

func (g githubFormat) File(file *File) string {
	var out strings.Builder
	path := githubProperty.Replace(display.Escape(filepath.ToSlash(file.File.Path)))
	for _, f := range file.Shown {
		if f.Severity == model.Note && !g.Notes {
			continue
		}
		place := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.EndLine)
		if f.Line == f.EndLine {
			place += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		help := f.Help
		if len(f.Fixes) > 0 {
			help = f.Fixes[0].Title + " (" + display.Safety(f.Fixes[0]) + " fix)"
		}
		message := display.Escape(g.mask(file, f, f.Message))
		if help != "" {
			message += "\nhelp: " + display.Escape(g.mask(file, f, help))
		}
		level := strings.Replace(f.Severity.String(), "note", "notice", 1)
		fmt.Fprintf(&out, "::%s file=%s,%s,title=%s::%s\n", level, path, place, f.Rule, githubData.Replace(message))
	}
	if answer := file.Answer; answer != nil && !answer.Accepted {
		message := githubData.Replace(answer.Summary() + "\n" + display.Escape(g.answer(file)))
		fmt.Fprintf(&out, "::error file=%s,line=%d,title=%s::%s\n", path, max(1, answer.Line), verifyRule, message)
	}
	return out.String()
}
