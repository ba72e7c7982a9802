package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "`", "", "\n\n", "\n.PP\n")

// writeManPage writes yamend(1) from the commands themselves, so that it cannot fall behind them.
func writeManPage(w io.Writer, root *cobra.Command) {
	fmt.Fprintf(w, ".TH YAMEND 1 \"\" \"yamend %s\"\n.SH NAME\nyamend \\- %s\n.SH SYNOPSIS\n.B yamend\n[options] [PATH...]\n.br\n.B yamend\nCOMMAND [options] ...\n.SH DESCRIPTION\n%s\n.SH COMMANDS\n",
		root.Version, strings.ToLower(root.Short[:1])+root.Short[1:], roff.Replace(root.Long))
	for _, command := range root.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(w, ".TP\n.B %s\n%s.\n.RS\n", roff.Replace(command.Use), roff.Replace(command.Short))
		command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { writeManFlag(w, flag) })
		fmt.Fprintln(w, ".RE")
	}
	fmt.Fprintln(w, ".SH OPTIONS")
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { writeManFlag(w, flag) })
	fmt.Fprintf(w, `.SH EXIT STATUS
0 if no error remains, 1 if one does or \-\-diff has changes, 2 if yamend could not run.
.SH ENVIRONMENT
NO_COLOR turns colour off. VISUAL or EDITOR names the editor. Backups are kept under XDG_STATE_HOME.
.SH EXAMPLES
.nf
%s
.fi
`, roff.Replace(root.Example))
}

func writeManFlag(w io.Writer, flag *pflag.Flag) {
	if name, usage := pflag.UnquoteUsage(flag); flag.Name != "help" {
		fmt.Fprintf(w, ".TP\n.B %s\n%s\n", strings.TrimSpace(roff.Replace("--"+flag.Name+" "+name)), roff.Replace(usage))
	}
}
