package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui"
	"github.com/yamend/yamend/ui/internal/paths"
)

// runApp starts the app where there is a terminal to draw on, and otherwise checks.
func (in *invocation) runApp(args []string) error {
	if len(args) == 0 {
		args = []string{"."}
	}
	if in.format != "text" || os.Getenv("TERM") == "dumb" {
		return in.runCheck(args)
	}
	input, _ := in.stdin.(*os.File)
	output, _ := in.stdout.(*os.File)
	if slices.Contains(args, paths.Stdin) && isTerminal(in.stderr) {
		// The standard streams carry the file, so keys and drawing go by the terminal itself.
		keys, screen, err := openTerminal()
		if err == nil {
			defer keys.Close()
			defer screen.Close()
			input, output = keys, screen
		}
	}
	hasFiles := input != nil && output != nil
	if !hasFiles || !isTerminal(input) || !isTerminal(output) {
		return in.runCheck(args)
	}
	return in.showApp(args, input, output)
}

func (in *invocation) showApp(args []string, input, output *os.File) error {
	all, err := in.gather(args)
	if err != nil {
		return err
	}
	if len(all.entries) == 0 {
		return fmt.Errorf("%s holds no YAML or Terraform file, and no manifest in JSON", strings.Join(args, ", "))
	}
	for _, entry := range all.entries {
		if entry.Piped && entry.Err != nil {
			return entry.Err
		}
	}
	ctx, stop := interruptible()
	defer stop()
	outcome, err := ui.Run(ctx, ui.Config{
		Entries:     all.entries,
		Workspace:   all.workspace,
		OnNode:      in.onNode,
		Input:       input,
		Output:      output,
		Colour:      in.colours(output),
		ASCII:       !isUTF8Locale(),
		ShowSecrets: in.showSecrets,
	})
	if outcome.Piped != nil {
		err = cmp.Or(err, in.printPiped(all.workspace, outcome.Piped))
	}
	if outcome.Summary != "" {
		in.notice("%s", outcome.Summary)
	}
	failsOnRequest := in.strict && outcome.Warnings > 0 || in.requireChecked && outcome.HasUnchecked
	if (outcome.Errors > 0 || failsOnRequest) && !isKubectlsEdit(args) {
		in.status = exitProblems
	}
	return err
}

// isKubectlsEdit reports whether the app is the editor of `kubectl edit`, by the name of the file that it was given.
// kubectl takes any status but 0 for an editor that failed, and throws the edit away. It judges the edit itself.
func isKubectlsEdit(args []string) bool {
	// The name starts with that of the program, which may be `oc` or `k`.
	const editName = `^.+-edit-\w+\.(yaml|json)$`
	return len(args) == 1 && regexp.MustCompile(editName).MatchString(filepath.Base(args[0])) &&
		filepath.Dir(args[0]) == filepath.Clean(os.TempDir())
}

// printPiped passes standard input on, as the app has left it. The workspace holds it as it came in.
func (in *invocation) printPiped(workspace *fixer.Workspace, piped *fixer.Report) error {
	if !isTerminal(in.stdout) {
		_, err := in.stdout.Write(piped.File.Bytes())
		return err
	}
	before, _ := workspace.Check(context.Background(), piped.File.Path) // the app has checked the same text
	_, err := io.WriteString(in.stdout, in.visibleText(piped, cmp.Or(before, piped)))
	return err
}

func openTerminal() (keys, screen *os.File, err error) {
	in, out := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		in, out = "CONIN$", "CONOUT$"
	}
	keys, err = os.OpenFile(in, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	screen, err = os.OpenFile(out, os.O_RDWR, 0)
	if err != nil {
		keys.Close()
		return nil, nil, err
	}
	return keys, screen, nil
}

func isUTF8Locale() bool {
	locale := strings.ToUpper(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	return strings.Contains(locale, "UTF-8") || strings.Contains(locale, "UTF8") || runtime.GOOS == "windows"
}
