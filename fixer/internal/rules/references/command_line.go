package references

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// CommandInOneItem finds a whole command line where the name of a program belongs.
var CommandInOneItem = &rule.Rule{
	Name:    "command-in-one-item",
	Summary: "The first item of a container's `command` holds a whole command line.",
	Explanation: "No shell reads `command`, so the runtime looks for a program whose name has the spaces in it. " +
		"The fix hands the line to a shell. An image that has none needs an item for each word.",
	Effects: accepted("executable file not found in $PATH"),
	Example: rule.Example{
		For:     "kubectl",
		Bad:     sample.Container + "    command: [sleep 3600]\n",
		Was:     "[sleep",
		Becomes: "[sh, -c, sleep",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.MapsOf("Container").ReadBy(model.Kubectl), Visit: checkCommand}},
	SelfContained: true,
}

func checkCommand(d *rule.Document, container *tree.Node) {
	command := d.Child(container, "command")
	if command == nil || command.Kind != tree.List || len(command.Children) != 1 {
		return
	}
	for line := range d.Strings(command) {
		// Windows takes a whole line, and its paths have spaces.
		isForWindows := strings.Contains(line.Value, `\`) || strings.Contains(line.Value, ".exe")
		if !strings.Contains(strings.TrimSpace(line.Value), " ") || isForWindows || strings.Contains(line.Value, "{{") {
			continue
		}
		shell := tree.Splice(line.Start, line.Start, "sh, -c, ").Touching(command)
		if !line.InFlow() {
			dash := "- "
			if at := d.Dash(line); at >= 0 {
				dash = strings.Repeat(" ", d.Column(at)) + d.Text[at:line.Start]
			}
			shell = tree.Splice(line.Start, line.Start, "sh\n"+dash+"-c\n"+dash).Touching(command)
		}
		d.Report(rule.Problem{
			Span:    d.Place(line),
			Message: "no shell reads this, so all of it is taken for the name of a program",
			Help:    "give each word an item of its own",
			Fixes:   rule.Review("run it with `sh -c`", shell),
		})
	}
}
