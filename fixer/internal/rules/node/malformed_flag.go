package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// MalformedFlag finds a flag that is written as for a shell.
var MalformedFlag = &rule.Rule{
	Name:    "malformed-flag",
	Summary: "A flag is written as for a shell: with a space before its value, one dash, quotes, or spaces in a list.",
	Explanation: "No shell reads a pod's command, so each item reaches the program as it is written. " +
		"`--flag value` is then one unknown flag, and quotes are part of the value.",
	Effects: everyProgram("unknown shorthand flag: ", "does not take any arguments", "unknown command"),
	Example: rule.Example{
		For:     "kubectl@1.34",
		Bad:     sample.Scheduler + "    - --bind-address 127.0.0.1\n",
		Was:     "address 127",
		Becomes: "address=127",
	},
	Checks:        onCommandLines(findMalformedFlags),
	SelfContained: true,
}

func findMalformedFlags(d *rule.Document, line *commandLine) {
	for _, item := range line.strays {
		reportStray(d, line.target, item)
	}
	for _, each := range line.arguments {
		// A list is read as CSV, which has quotes of its own.
		if isQuoted(each.value) && each.flag.Type != component.Strings {
			reportQuotes(d, line.target, each)
		}
		if listsNames(line.target.Consumer, each) {
			checkSpaces(d, line, each)
		}
	}
}

func reportStray(d *rule.Document, target model.Target, item *tree.Node) {
	text := item.Value
	bare := strings.TrimLeft(text, "-–— ")
	name := bare[:strings.IndexAny(bare+"=", "= \t")]
	isFlag := component.FlagOf(target.Consumer, name).In != nil

	isVerbosity := strings.TrimRight(text, "0123456789") == "-v"
	if text == "" || text == "--" || isVerbosity {
		return
	}

	var problem rule.Problem
	switch {
	case strings.HasPrefix(text, "--"):
		written, _, _ := strings.Cut(text, "=")
		problem = exits(target, "unknown flag: "+written)
		problem.Message = "the space makes one name of " + rule.Show(written)
	case strings.HasPrefix(text, "-"):
		problem = exits(target, "unknown shorthand flag: ")
		problem.Message = "a flag starts with two dashes, and " + rule.Show(text) + " has one"
	default:
		problem = exits(target)
		problem.Message = rule.Show(text) + " is no flag, and " + string(target.Consumer) + " takes nothing else"
	}
	problem.Span = d.Place(item)
	if isFlag {
		better := "--" + name
		value := strings.TrimPrefix(strings.TrimSpace(bare[len(name):]), "=")
		if value != "" {
			better += "=" + strings.TrimSpace(value)
		}
		problem.Fixes = rule.OfferValues(d, item, better)
	} else {
		problem.Help = "write each flag as `--name=value`, in an item of its own"
	}
	d.Report(problem)
}

func isQuoted(value string) bool {
	return len(value) >= 2 && strings.ContainsAny(value[:1], `"'`) && value[len(value)-1] == value[0]
}

func reportQuotes(d *rule.Document, target model.Target, each *argument) {
	problem := exits(target, "invalid argument")
	if namesFile(each) {
		problem = exits(target, noSuchFile)
	} else if each.flag.Type == component.String && choicesOf(target.Consumer, each.name) == nil {
		problem = runsOn(target)
	}
	problem.Span = each.wholeValue(d)
	problem.Message = "no shell takes these quotes off, so they are part of the value of " + each.shown()
	problem.Fixes = rule.Review("remove the quotes", each.setValue(d, each.value[1:len(each.value)-1]))
	d.Report(problem)
}

// listsNames reports whether a value is a list of names that must each be known.
func listsNames(program model.Consumer, each *argument) bool {
	isClosed := slices.Contains(pluginFlags, each.name) || choicesOf(program, each.name) != nil
	return isClosed && each.flag.Type == component.Strings
}

// checkSpaces finds a space in such a list. The programs do not trim it off the name beside it.
func checkSpaces(d *rule.Document, line *commandLine, each *argument) {
	var names []string
	for _, item := range each.parts() {
		names = append(names, item.text)
	}
	tidy := strings.Join(names, ",")
	if !strings.Contains(each.value, " ") || strings.Contains(tidy, " ") {
		return
	}
	problem := exits(line.target)
	if isFilteredByKubeadm(line, each) {
		problem = droppedByKubeadm
	}
	problem.Span = each.wholeValue(d)
	problem.Message = "a space in " + each.shown() + " becomes part of the name beside it, which is then unknown"
	problem.Fixes = rule.Review("remove the spaces", each.setValue(d, tidy))
	d.Report(problem)
}
