// Package cli is yamend's command line: it starts the app, or prints a report.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	"github.com/charmbracelet/x/term"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/quietstart"
	"github.com/yamend/yamend/ui/internal/report"
)

// The exit statuses.
const (
	exitClean    = 0
	exitProblems = 1
	exitTrouble  = 2
)

// version is stamped in by the release build.
var version string

// invocation is one run of the program: its streams and its flags.
type invocation struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// program is the name to show in help and advice.
	program string
	status  int
	// unbroken is held during what a signal must not cut short: a save, or a private copy that is to be removed.
	unbroken sync.RWMutex
	// unsaved are the fixed files that `fix --diff` has not written. --verify shows them to the consumer.
	unsaved []model.File

	target, format, stdinName     string
	project                       string
	crds, ignore, exclude         []string
	values, set                   []string
	showSecrets, noColour, verify bool
	strict, requireChecked        bool
	onNode                        bool
	all, diff, backup, inPlace    bool
}

// Run runs a command line, whose first word is the program's name, and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	quietstart.Restore()
	in := &invocation{stdin: stdin, stdout: stdout, stderr: stderr, program: "yamend", format: "text"}
	if strings.HasPrefix(filepath.Base(args[0]), "kubectl-") {
		in.program = "kubectl yamend"
	}
	root := in.commands()
	root.SetArgs(append([]string{}, args[1:]...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.Execute()
	if err != nil {
		in.fail(err)
	}
	return in.status
}

// notice writes a line for the user that is no part of the report.
func (in *invocation) notice(format string, args ...any) {
	in.noticeAll([]string{fmt.Sprintf(format, args...)})
}

// noticeAll writes several such lines. A file may have a hundred thousand, which are not worth a write each.
func (in *invocation) noticeAll(notices []string) {
	var lines strings.Builder
	for _, notice := range notices {
		lines.WriteString(report.Inert(display.Escape(notice)) + "\n")
	}
	if lines.Len() > 0 {
		fmt.Fprint(in.stderr, lines.String())
	}
}

func (in *invocation) fail(err error) {
	in.notice("yamend: %v", err)
	in.status = exitTrouble
}

func currentVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return cmp.Or(version, "devel")
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

func (in *invocation) colours(stream any) bool {
	return !in.noColour && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(stream)
}

// interruptible returns a context that ends on a signal, so that a save or a child process can be seen to its end.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// until does a job, and reports whether it was done before the context ended. The check of one large file cannot be
// stopped. So it waits only for what must not be cut short, and lets nothing of that kind start again.
func (in *invocation) until(ctx context.Context, job func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		job()
	}()
	select {
	case <-done:
		return ctx.Err() == nil
	case <-ctx.Done():
		in.unbroken.Lock()
		return false
	}
}
