package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/yamend/yamend/ui"
	"github.com/yamend/yamend/ui/internal/paths"
)

// runApp starts the app where there is a terminal to draw on, and otherwise checks.
func (in *invocation) runApp(args []string) error {
	if len(args) == 0 {
		args = []string{"."}
	}
	piped := slices.Contains(args, paths.Stdin)
	input, _ := in.stdin.(*os.File)
	output, _ := in.stdout.(*os.File)
	if piped && isTerminal(in.stderr) && in.format == "text" {
		// The standard streams carry the file, so keys and drawing go by the terminal itself.
		if keys, screen, err := openTerminal(); err == nil {
			defer keys.Close()
			defer screen.Close()
			input, output = keys, screen
		}
	}
	if input == nil || output == nil || !isTerminal(input) || !isTerminal(output) || os.Getenv("TERM") == "dumb" || in.format != "text" {
		return in.runCheck(args)
	}
	all, err := in.gather(args, true)
	if err != nil {
		return err
	}
	if len(all.entries) == 0 {
		return fmt.Errorf("%s holds no YAML, JSON or Terraform file", strings.Join(args, ", "))
	}
	if piped {
		if _, err := all.stdin(); err != nil { // read now, before the app takes the terminal
			return err
		}
	}
	config := ui.Config{Entries: all.entries, Checker: all.checker, Check: all.check, Input: input, Output: output,
		Colour: in.colours(output), ASCII: !isUTF8Locale(), ShowSecrets: in.showSecrets}
	ctx, stop := interruptible()
	defer stop()
	outcome, err := ui.Run(ctx, config)
	if outcome.Piped != nil {
		if isTerminal(in.stdout) {
			before, _ := all.check(all.checker, paths.Entry{Path: paths.Stdin}) // the app has checked the same text
			_, err = io.WriteString(in.stdout, in.visibleText(outcome.Piped, cmp.Or(before, outcome.Piped)))
		} else {
			_, err = in.stdout.Write(outcome.Piped.File.Bytes())
		}
	}
	if outcome.Summary != "" {
		in.notice("%s", outcome.Summary)
	}
	if outcome.Errors > 0 || in.strict && outcome.Warnings > 0 {
		in.status = exitProblems
	}
	return err
}

func openTerminal() (keys, screen *os.File, err error) {
	in, out := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		in, out = "CONIN$", "CONOUT$"
	}
	if keys, err = os.OpenFile(in, os.O_RDWR, 0); err != nil {
		return nil, nil, err
	}
	if screen, err = os.OpenFile(out, os.O_RDWR, 0); err != nil {
		keys.Close()
	}
	return keys, screen, err
}

func isUTF8Locale() bool {
	locale := strings.ToUpper(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	return strings.Contains(locale, "UTF-8") || strings.Contains(locale, "UTF8") || runtime.GOOS == "windows"
}
