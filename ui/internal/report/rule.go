package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/diff"
	"github.com/yamend/yamend/ui/internal/display"
)

// Concerned names the consumers that a rule is about.
func Concerned(rule fixer.Rule) string {
	names := make([]string, len(rule.Concerns))
	for i, target := range rule.Concerns {
		names[i] = target.String()
	}
	return cmp.Or(strings.Join(names, ", "), "every consumer")
}

// Example returns a rule's example as lines of a diff, or of the file alone where no fix changes it.
func Example(rule fixer.Rule) []string {
	var lines []string
	add := func(sign, line string) {
		const longest = 100
		if line = display.Escape(line); len(line) > longest {
			line = line[:longest] + "..."
		}
		lines = append(lines, strings.TrimRight(sign+" "+line, " "))
	}
	bad, good := model.IndexLines(rule.Bad), model.IndexLines(rule.Good)
	if rule.Good == "" {
		for line := range strings.Lines(rule.Bad) {
			add(" ", strings.TrimSuffix(line, "\n"))
		}
		return lines
	}
	for _, row := range slices.Concat(diff.Compare(rule.Bad, rule.Good).Hunks...) {
		switch {
		case row.Old == 0:
			add("+", good.Text(row.New))
		case row.New == 0:
			add("-", bad.Text(row.Old))
		default:
			add(" ", bad.Text(row.Old))
		}
	}
	return lines
}

// Manual returns a rule's whole explanation as lines of at most a width.
func Manual(rule fixer.Rule, width int) []string {
	wrap := func(text string) []string { return display.Wrap(text, width) }
	lines := slices.Concat(wrap(rule.Name+": "+rule.Summary), []string{""}, wrap(rule.Explanation), []string{""}, wrap("Concerns: "+Concerned(rule)))
	for _, says := range rule.Says[:min(len(rule.Says), 4)] {
		lines = append(lines, wrap(`Shows as: "`+says+`"`)...)
	}
	if rule.Bad != "" {
		lines = slices.Concat(lines, []string{"", "Example:"}, Example(rule))
	}
	return lines
}
