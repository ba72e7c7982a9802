package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "`", "", "\n\n", "\n.PP\n")

const manHead = `.TH YAMEND 1 "" "yamend %s"
.SH NAME
yamend \- %s
.SH SYNOPSIS
.B yamend
[options] [PATH...]
.br
.B yamend
COMMAND [options] ...
.SH DESCRIPTION
%s
.SH COMMANDS
`

const manTail = `.SH EXIT STATUS
0 if no error remains, 1 if one does or \-\-diff has changes, 2 if yamend could not run.
.SH ENVIRONMENT
NO_COLOR turns colour off. VISUAL or EDITOR names the editor. Backups are kept under XDG_STATE_HOME.
.SH EXAMPLES
.nf
%s
.fi
`

// writeManPage writes yamend(1) from the commands themselves, so that it cannot fall behind them.
func writeManPage(w io.Writer, root *cobra.Command) {
	summary := strings.ToLower(root.Short[:1]) + root.Short[1:]
	fmt.Fprintf(w, manHead, root.Version, summary, roff.Replace(root.Long))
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
	fmt.Fprintf(w, manTail, roff.Replace(root.Example))
}

func writeManFlag(w io.Writer, flag *pflag.Flag) {
	if flag.Name == "help" {
		return
	}
	value, usage := pflag.UnquoteUsage(flag)
	heading := strings.TrimSpace("--" + flag.Name + " " + value)
	fmt.Fprintf(w, ".TP\n.B %s\n%s\n", roff.Replace(heading), roff.Replace(usage))
}
