package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/report"
)

func (in *invocation) sharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&in.target, "for", "",
		"check for one `CONSUMER`[@MAJOR.MINOR]: kubeadm, kubectl, kustomize, terraform, terraform-split or helm")
	flags.StringArrayVar(&in.crds, "crds", nil,
		"check custom resources against the CRDs or JSON schemas at `PATH`")
	flags.StringArrayVarP(&in.values, "values", "f", nil, "render charts with the values in a `FILE`, as Helm does")
	flags.StringArrayVar(&in.set, "set", nil, "render charts with `KEY=VALUE`, as Helm does")
	flags.StringSliceVar(&in.ignore, "ignore", nil, "leave out a `RULE`")
	flags.StringArrayVar(&in.exclude, "exclude", nil, "skip the paths that match a `GLOB`, as in .gitignore")
	flags.StringVar(&in.project, "project", "",
		"judge the paths among all the files of a `FOLDER`, and report only them")
	flags.StringVar(&in.stdinName, "stdin-filename", "", "treat standard input as the file at `PATH`")
	flags.BoolVar(&in.onNode, "on-node", false, "also hold kubeadm files and pods against this machine, reading only")
	flags.BoolVar(&in.showSecrets, "show-secrets", false, "do not hide Secret data, tokens and keys")
	flags.BoolVar(&in.noColour, "no-color", false, "use no colour, as NO_COLOR does")
	// These fail only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("for", completeTargets)
	_ = root.RegisterFlagCompletionFunc("ignore", completeRules)
}

func (in *invocation) reportFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&in.format, "format", "text", "write the report as `FORMAT`: text, json, github or sarif")
	flags.BoolVar(&in.strict, "strict", false, "exit 1 on warnings too")
	flags.BoolVar(&in.requireChecked, "require-checked", false, "exit 1 if any document was not checked in full")
	formats := cobra.FixedCompletions(report.Names, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("format", formats) // the flag exists
}

func (in *invocation) fixFlags(fix *cobra.Command) {
	flags := fix.Flags()
	flags.BoolVar(&in.all, "all", false, "also make the best fix of each finding that needs review")
	flags.BoolVar(&in.diff, "diff", false, "print a patch and write nothing; exit 1 if it is not empty")
	flags.BoolVar(&in.backup, "backup", false, "first keep a copy of each file under $XDG_STATE_HOME/yamend")
	flags.BoolVar(&in.inPlace, "in-place", false,
		"write into the existing file, for hard links and bind mounts; implies --backup")
}

// completeExplain offers a rule first, and then paths.
func completeExplain(command *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completeRules(command, args, word)
}

func completeTargets(_ *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
	var targets []string
	for _, consumer := range slices.Concat(model.Consumers(), model.Programs()) {
		targets = append(targets, string(consumer))
		for _, release := range consumer.Releases() {
			if strings.HasPrefix(word, string(consumer)+"@") {
				targets = append(targets, fmt.Sprintf("%s@%s", consumer, release))
			}
		}
	}
	targets = slices.DeleteFunc(targets, func(target string) bool { return !strings.HasPrefix(target, word) })
	return targets, cobra.ShellCompDirectiveNoFileComp
}

func completeRules(_ *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, rule := range fixer.Rules() {
		if strings.HasPrefix(rule.Name, word) {
			names = append(names, rule.Name+"\t"+rule.Summary)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
