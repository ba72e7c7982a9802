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

func (in *invocation) commands() *cobra.Command {
	root := &cobra.Command{
		Use:   "yamend [PATH...]",
		Short: "Show why a manifest will be refused, on the line that causes it, and mend it",
		Long: "yamend opens Kubernetes manifests, kubeadm files, kustomizations, charts and Terraform\nmodules, shows each fault on its true line, previews the fix and writes it on confirm.\n" +
			"Every other byte stays as it was.\n\nA PATH is a file, a folder or - for standard input. With no terminal, it runs `check`.",
		Example:       "  " + in.program + " kubeadm.yaml\n  " + in.program + " check --for kubectl@1.34 deploy/\n  " + in.program + " fix --all --diff .\n  kubeadm init --config kubeadm.yaml 2>&1 | " + in.program + " explain - kubeadm.yaml",
		Version:       currentVersion(),
		Args:          cobra.ArbitraryArgs,
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: in.program},
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(_ *cobra.Command, args []string) error { return in.runApp(args) },
	}
	root.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return nil, cobra.ShellCompDirectiveDefault
	}
	root.SetVersionTemplate("yamend " + currentVersion() + "\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	check := &cobra.Command{Use: "check PATH...", Short: "Report the faults; exit 1 if an error is among them",
		RunE: func(_ *cobra.Command, args []string) error { return in.runCheck(args) }}
	fix := &cobra.Command{Use: "fix PATH...", Short: "Make the safe fixes, and report what is left",
		RunE: func(_ *cobra.Command, args []string) error { return in.runFix(args) }}
	explain := &cobra.Command{Use: "explain {RULE | KIND[.FIELD...] | ERROR-TEXT | -} [PATH...]", Short: "Explain a rule or a field, or find the cause of a consumer's error message",
		Args: cobra.MinimumNArgs(1), RunE: func(_ *cobra.Command, args []string) error { return in.runExplain(args[0], args[1:]) },
		ValidArgsFunction: func(command *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return completeRules(command, args, word)
		}}
	rules := &cobra.Command{Use: "rules", Short: "List the rules", Args: cobra.NoArgs, Run: func(*cobra.Command, []string) { in.listRules() }}
	man := &cobra.Command{Use: "man", Short: "Print the manual page", Args: cobra.NoArgs, Run: func(*cobra.Command, []string) { writeManPage(in.stdout, root) }}
	root.AddCommand(check, fix, explain, rules, man)

	in.sharedFlags(root)
	for _, command := range []*cobra.Command{root, check, fix} {
		command.Flags().StringVar(&in.format, "format", "text", "write the report as `FORMAT`: text, json, github or sarif")
		command.Flags().BoolVar(&in.strict, "strict", false, "exit 1 on warnings too")
		command.Flags().BoolVar(&in.requireChecked, "require-checked", false, "exit 1 if any document was not checked in full")
		_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(report.Names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	}
	for _, command := range []*cobra.Command{check, fix} {
		command.Flags().BoolVar(&in.verify, "verify", false, "also ask the installed consumer, about a private copy")
	}
	fix.Flags().BoolVar(&in.all, "all", false, "also make the best fix of each finding that needs review")
	fix.Flags().BoolVar(&in.diff, "diff", false, "print a patch and write nothing; exit 1 if it is not empty")
	fix.Flags().BoolVar(&in.backup, "backup", false, "first keep a copy of each file under $XDG_STATE_HOME/yamend")
	fix.Flags().BoolVar(&in.inPlace, "in-place", false, "write into the existing file, for hard links and bind mounts; implies --backup")
	return root
}

func (in *invocation) sharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&in.target, "for", "", "check for one `CONSUMER`[@MAJOR.MINOR]: kubeadm, kubectl, kustomize, terraform, terraform-split or helm")
	flags.StringArrayVar(&in.crds, "crds", nil, "check custom resources against the CRDs or JSON schemas at `PATH`")
	flags.StringArrayVarP(&in.values, "values", "f", nil, "render charts with the values in a `FILE`, as Helm does")
	flags.StringArrayVar(&in.set, "set", nil, "render charts with `KEY=VALUE`, as Helm does")
	flags.StringSliceVar(&in.ignore, "ignore", nil, "leave out a `RULE`")
	flags.StringArrayVar(&in.exclude, "exclude", nil, "skip the paths that match a `GLOB`, as in .gitignore")
	flags.StringVar(&in.project, "project", "", "judge the paths among all the files of a `FOLDER`, and report only them")
	flags.StringVar(&in.stdinName, "stdin-filename", "", "treat standard input as the file at `PATH`")
	flags.BoolVar(&in.onNode, "on-node", false, "also hold kubeadm files and pods against this machine, reading only")
	flags.BoolVar(&in.showSecrets, "show-secrets", false, "do not hide Secret data, tokens and keys")
	flags.BoolVar(&in.noColour, "no-color", false, "use no colour, as NO_COLOR does")
	// These fail only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("for", completeTargets)
	_ = root.RegisterFlagCompletionFunc("ignore", completeRules)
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
	return slices.DeleteFunc(targets, func(target string) bool { return !strings.HasPrefix(target, word) }), cobra.ShellCompDirectiveNoFileComp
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

func (in *invocation) listRules() {
	for _, rule := range fixer.Rules() {
		fmt.Fprintf(in.stdout, "%-28s%s\n", rule.Name, rule.Summary)
	}
}
