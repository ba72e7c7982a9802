package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/display"
)

// fieldPath matches what may be a kind with some fields after it, and cannot be a consumer's message.
var fieldPath = regexp.MustCompile(`^[A-Za-z][\w.\[\]-]*$`)

// explainField prints what the app's inspector shows of a field. The paths are searched for CRDs.
func (in *invocation) explainField(path string, args []string) error {
	workspace, err := in.workspaceOfKinds(args)
	if err != nil {
		return err
	}
	subject, err := workspace.LookUp(path)
	if err != nil {
		return err
	}
	in.printWrapped("", subject.Kind+" in "+subject.APIVersion)
	if subject.Field.Path != "" {
		in.printWrapped("", subject.Field.Path+": "+cmp.Or(display.TypeOf(subject.Field), "any value"))
	}
	for _, fact := range display.Facts(subject.Field) {
		in.printWrapped("  ", fact)
	}
	for _, paragraph := range display.Paragraphs(subject.Field.Description) {
		fmt.Fprintln(in.stdout)
		in.printWrapped("  ", paragraph)
	}
	if subject.Below != nil {
		fmt.Fprint(in.stdout, "\nFields:\n")
	}
	for _, below := range subject.Below {
		in.printWrapped("  ", below.Path+": "+cmp.Or(display.TypeOf(below), "any value"))
		if len(below.Values) > 0 {
			in.printWrapped("      ", "values: "+strings.Join(below.Values, ", "))
		}
		if below.Description != "" {
			in.printWrapped("      ", display.FirstSentence(below.Description))
		}
	}
	return nil
}

// workspaceOfKinds opens the files of some paths and those of --crds. There may be none of either.
func (in *invocation) workspaceOfKinds(args []string) (*fixer.Workspace, error) {
	if len(args) == 0 {
		args = in.crds
	}
	if len(args) == 0 {
		options, err := in.optionsOfFlags()
		return fixer.Open(options), err
	}
	all, err := in.gatherNamed(args)
	if err != nil {
		return nil, err
	}
	for _, entry := range all.entries {
		if entry.Err != nil && !entry.Found {
			return nil, entry.Err
		}
	}
	return all.workspace, nil
}

// printWrapped prints a text that may come from a CRD.
func (in *invocation) printWrapped(indent, text string) {
	lines := display.Wrap(display.Escape(text), manualWidth-len(indent))
	fmt.Fprintln(in.stdout, indent+strings.Join(lines, "\n"+indent))
}
