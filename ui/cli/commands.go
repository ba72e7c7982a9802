package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yamend/yamend/fixer"
)

const description = `yamend opens Kubernetes manifests, kubeadm files, kustomizations, charts and Terraform
modules, shows each fault on its true line, previews the fix and writes it on confirm.
Every other byte stays as it was.

A PATH is a file, a folder or - for standard input. With no terminal, it runs ` + "`check`."

const examples = `  yamend kubeadm.yaml
  yamend check --for kubectl@1.34 deploy/
  yamend fix --all --diff .
  kubeadm init --config kubeadm.yaml 2>&1 | yamend explain - kubeadm.yaml`

func (in *invocation) commands() *cobra.Command {
	root := in.rootCommand()
	check := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report the faults; exit 1 if an error is among them",
		RunE:  func(_ *cobra.Command, args []string) error { return in.runCheck(args) },
	}
	fix := &cobra.Command{
		Use:   "fix PATH...",
		Short: "Make the safe fixes, and report what is left",
		RunE:  func(_ *cobra.Command, args []string) error { return in.runFix(args) },
	}
	explain := &cobra.Command{
		Use:               "explain {RULE | KIND[.FIELD...] | ERROR-TEXT | -} [PATH...]",
		Short:             "Explain a rule or a field, or find the cause of a consumer's error message",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeExplain,
		RunE:              func(_ *cobra.Command, args []string) error { return in.runExplain(args[0], args[1:]) },
	}
	rules := &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { in.listRules() },
	}
	man := &cobra.Command{
		Use:   "man",
		Short: "Print the manual page",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { writeManPage(in.stdout, root) },
	}
	root.AddCommand(check, fix, explain, rules, man)

	in.sharedFlags(root)
	for _, command := range []*cobra.Command{root, check, fix} {
		in.reportFlags(command)
	}
	for _, command := range []*cobra.Command{check, fix} {
		command.Flags().BoolVar(&in.verify, "verify", false, "also ask the installed consumer, about a private copy")
	}
	in.fixFlags(fix)
	return root
}

func (in *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "yamend [PATH...]",
		Short:             "Show why a manifest will be refused, on the line that causes it, and mend it",
		Long:              description,
		Example:           strings.ReplaceAll(examples, "yamend", in.program),
		Version:           currentVersion(),
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: in.program},
		SilenceErrors:     true,
		SilenceUsage:      true,
		RunE:              func(_ *cobra.Command, args []string) error { return in.runApp(args) },
	}
	root.SetVersionTemplate("yamend " + currentVersion() + "\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	return root
}

func (in *invocation) listRules() {
	for _, rule := range fixer.Rules() {
		fmt.Fprintf(in.stdout, "%-28s%s\n", rule.Name, rule.Summary)
	}
}
