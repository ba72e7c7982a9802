package cli

import (
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/display"
)

// sourceOf returns the lines of one version of a file, in which the secrets of another are hidden too.
func sourceOf(version, other *fixer.Report) *display.Source {
	var known *display.Source
	var search sync.WaitGroup
	search.Go(func() { known = display.NewSource(other) })
	source := display.NewSource(version)
	search.Wait()
	return source.Knowing(known)
}

func (in *invocation) visibleLine(source *display.Source, number int) string {
	line := source.Line(number)
	if !in.showSecrets {
		line.Text, _ = line.Masked()
	}
	return display.Escape(line.Text)
}

// visibleText returns a file for a terminal, with secrets hidden and control characters drawn.
func (in *invocation) visibleText(checked, before *fixer.Report) string {
	var text strings.Builder
	source := sourceOf(checked, before)
	for number := 1; number <= source.Count() && checked.File.Text != ""; number++ {
		text.WriteString(in.visibleLine(source, number) + "\n")
	}
	return text.String()
}
