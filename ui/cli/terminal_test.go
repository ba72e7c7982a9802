//go:build unix

package cli

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/txtar"
)

// terminal is the real binary in a pseudo-terminal, with an emulator to read its screen.
type terminal struct {
	*testing.T
	folder  string
	command *exec.Cmd
	pty     *os.File
	exited  chan struct{}

	mutex  sync.Mutex
	screen *vt.Emulator
	raw    bytes.Buffer
}

func newTerminal(t *testing.T, files map[string]string, argv ...string) *terminal {
	term := &terminal{T: t, folder: t.TempDir(), command: exec.Command(argv[0], argv[1:]...), exited: make(chan struct{}), screen: vt.NewEmulator(80, 24)}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(term.folder, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	// With CI set, or under tmux, bubbletea would not query the terminal at all.
	term.command.Dir, term.command.Env = term.folder, []string{"TERM=xterm-256color", "LANG=C.UTF-8", "PATH=" + term.folder, "XDG_STATE_HOME=" + t.TempDir()}
	term.command.Env = append(term.command.Env, coverEnv()...)
	return term
}

// start runs the program. Its queries get no answer, as on the terminals that would stall it.
func (t *terminal) start() *terminal {
	var err error
	if t.pty, err = pty.StartWithSize(t.command, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, t.screen) }()
	go func() { _, _ = io.Copy(t, t.pty) }()
	go func() {
		_ = t.command.Wait()
		close(t.exited)
	}()
	t.Cleanup(func() {
		_, _, _ = t.command.Process.Kill(), t.pty.Close(), t.screen.InputPipe().(io.Closer).Close()
		<-t.exited
	})
	return t
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.raw.Write(data)
	return t.screen.Write(data)
}

func (t *terminal) sent() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.raw.String()
}

// expect types keys, and waits until the screen shows a text.
func (t *terminal) expect(keys, want string) {
	t.Helper()
	_, _ = t.pty.WriteString(keys)
	var screen string
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		t.mutex.Lock()
		screen = t.screen.String()
		t.mutex.Unlock()
		if strings.Contains(screen, want) {
			return
		}
	}
	t.Fatalf("after %q there is no %q in:\n%s", keys, want, screen)
}

func (t *terminal) status() int {
	select {
	case <-t.exited:
	case <-time.After(30 * time.Second):
		t.Fatal("the program did not end")
	}
	return t.command.ProcessState.ExitCode()
}

func (t *terminal) file(name string) string {
	raw, _ := os.ReadFile(filepath.Join(t.folder, name))
	return string(raw)
}

const (
	faulty = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  port: 80\n"
	mended = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  port: \"80\"\n"
)

func TestTheFoundingFaultsAreMendedWithNoFlags(t *testing.T) {
	archive, err := txtar.ParseFile("../../testdata/founding.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(archive.Files, 2) {
		t.Run(pair[0].Name, func(t *testing.T) {
			name := pair[0].Name
			term := newTerminal(t, map[string]string{name: string(pair[0].Data)}, binary, name).start()
			term.expect("", "enter preview")
			after, left := "no problems", "no problems left"
			if filepath.Ext(name) == ".tf" {
				after, left = "not checked in full; nothing found", "not checked in full; nothing found"
			}
			term.expect("\r", "After: "+after)
			term.expect("y", "[unsaved]")
			term.expect("w", "[y/N]")
			if term.file(name) != string(pair[0].Data) {
				t.Fatal("it was written before the confirm")
			}
			term.expect("y", "Written.")
			term.expect("q", "Wrote "+name+"; "+left+". The original is at")
			if got := term.file(name); got != string(pair[1].Data) || term.status() != 0 {
				t.Errorf("exit status %d, and the file holds:\n%s", term.status(), got)
			}
		})
	}
}

func TestNoCommandQueriesTheTerminalOrTakesTheMouse(t *testing.T) {
	for want, args := range map[string][]string{"yamend ": {"--version"}, "wrong-type": {"check", "a.yaml"}, "Accepted 1 fix": {"a.yaml"}} {
		term := newTerminal(t, map[string]string{"a.yaml": faulty}, append([]string{binary}, args...)...).start()
		term.expect("a", want) // typed ahead, which a query would swallow
		for _, code := range []string{"\x1b]11;?", "\x1b]10;?", "\x1b[6n", "\x1b[?1000h", "\x1b[?1002h", "\x1b[?1003h"} {
			if strings.Contains(term.sent(), code) {
				t.Errorf("%v sent %q", args, code)
			}
		}
	}
}

func TestColourAndCharactersFollowTheEnvironment(t *testing.T) {
	colour := regexp.MustCompile(`\x1b\[[0-9;]*3[0-7]m`)
	for setting, c := range map[string]struct{ coloured, ascii bool }{"TERM=screen": {true, false}, "NO_COLOR=1": {false, false}, "LANG=C": {true, true}} {
		term := newTerminal(t, map[string]string{"a.yaml": faulty + "  note: \"\x1b]0;owned\x07 é\"\n"}, binary, "a.yaml")
		term.command.Env = append(term.command.Env, setting)
		term.start().expect("", `\x1b]0;owned\x07`)
		sent := term.sent()
		if colour.MatchString(sent) != c.coloured || strings.Contains(sent, "é") == c.ascii || strings.Contains(sent, "\x1b]0;owned") {
			t.Errorf("%s sent %q", setting, sent)
		}
	}
}

func TestResizeRedrawBurstAndPaste(t *testing.T) {
	term := newTerminal(t, map[string]string{"a.yaml": faulty}, binary).start()
	term.expect("", "DOCUMENTS")
	term.mutex.Lock()
	term.screen.Resize(30, 8)
	term.mutex.Unlock()
	_ = pty.Setsize(term.pty, &pty.Winsize{Cols: 30, Rows: 8})
	term.expect("", "Need 40x10")
	term.mutex.Lock()
	term.screen.Resize(120, 30)
	term.mutex.Unlock()
	_ = pty.Setsize(term.pty, &pty.Winsize{Cols: 120, Rows: 30})
	term.expect("", "p problems  tab list")
	_, _ = term.Write([]byte("\x1b[2J\x1b[HBroadcast message"))
	term.expect("\x0c", "DOCUMENTS")
	term.expect("\x1b[200~awy\x1b[201~", "A paste is not taken for commands")
	term.expect("awyy", "Write 1 fix to a.yaml? [y/N]")
	term.expect("nq", "Quit and drop them?")
	if term.expect("y", "Nothing written, unsaved fixes dropped; 1 error left."); term.file("a.yaml") != faulty || term.status() != 1 {
		t.Errorf("the file holds:\n%s", term.file("a.yaml"))
	}
}

func TestASignalNeverWritesAndRestoresTheTerminal(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		term := newTerminal(t, map[string]string{"a.yaml": faulty}, binary, "a.yaml").start()
		term.expect("aw", "[y/N]")
		_ = term.command.Process.Signal(sent)
		if term.expect("", "interrupted"); term.status() != 2 || term.file("a.yaml") != faulty || !strings.Contains(term.sent(), "\x1b[?1049l") {
			t.Errorf("%v: exit status %d", sent, term.status())
		}
	}
}

func TestSuspendAndResume(t *testing.T) {
	term := newTerminal(t, map[string]string{"a.yaml": faulty}, "/bin/sh", "-i")
	term.command.Env = append(term.command.Env, "PS1=ready>")
	term.start().expect("", "ready>")
	term.expect(binary+" a.yaml\n", "DOCUMENTS")
	term.expect("\x1a", "Stopped")
	term.expect("fg\n", "DOCUMENTS")
	term.expect("a", "Accepted 1 fix")
}

func TestTheAppWorksInAPipe(t *testing.T) {
	term := newTerminal(t, map[string]string{"in.yaml": faulty}, "/bin/sh", "-c", `"$0" - <in.yaml >out.yaml`, binary).start()
	term.expect("", "<stdin>")
	term.expect("aw", "Write 1 fix to the output?")
	term.expect("y", "standard output when you quit")
	if term.expect("q", "no problems left"); term.status() != 0 || term.file("out.yaml") != mended || term.file("in.yaml") != faulty {
		t.Errorf("it printed:\n%s", term.file("out.yaml"))
	}
}

func TestTheEditorGetsAPrivateCopyAndTheLine(t *testing.T) {
	editor := "#!/bin/sh\ntest -t 1 && echo \"$1\" >line\nprintf '  more: 5\\n' >>\"$2\"\n"
	term := newTerminal(t, map[string]string{"a.yaml": faulty, "editor": editor}, binary, "a.yaml")
	term.command.Env = append(term.command.Env, "EDITOR=editor")
	term.start().expect("", "1 error")
	if term.expect("e", "2 errors"); term.file("line") != "+6\n" || term.file("a.yaml") != faulty {
		t.Errorf("the editor got %q, and the file holds:\n%s", term.file("line"), term.file("a.yaml"))
	}
}

func TestTheRealToolIsAskedOnlyOnV(t *testing.T) {
	kubectl := "#!/bin/sh\necho 'Error from server: quota exceeded' >&2\nexit 1\n"
	term := newTerminal(t, map[string]string{"a.yaml": mended, "kubectl": kubectl}, binary, "a.yaml").start()
	term.expect("", "no problems")
	term.expect("v", "refuses it, although yamend found no error")
	term.expect("", "quota exceeded")
	term.expect("\x1b", "[refused]")
	term.expect("", "quota exceeded")
	if term.expect("q", "1 error left"); term.status() != 1 {
		t.Errorf("exit status %d", term.status())
	}
}

func TestAsKubectlsEditorItNeverFails(t *testing.T) {
	for name, want := range map[string]int{"kubectl-edit-1234567.yaml": 0, "settings.yaml": 1} {
		term := newTerminal(t, map[string]string{name: faulty}, binary)
		term.command.Args = append(term.command.Args, filepath.Join(term.folder, name))
		term.command.Env = append(term.command.Env, "TMPDIR="+term.folder)
		term.start().expect("", "1 error")
		if term.expect("q", "1 error left"); term.status() != want {
			t.Errorf("%s: exit status %d, want %d", name, term.status(), want)
		}
	}
}

func TestAnEditorsPathMayBeInQuotes(t *testing.T) {
	editor := "#!/bin/sh\ntest \"$1\" = --wait && printf '  more: 5\\n' >>\"$3\"\n"
	term := newTerminal(t, map[string]string{"a.yaml": faulty, "my editor": editor}, binary, "a.yaml")
	term.command.Env = append(term.command.Env, `VISUAL="`+term.folder+`/my editor" --wait`)
	term.start().expect("", "1 error")
	term.expect("e", "2 errors")
}

func TestAManifestIsFinishedWithNoEditor(t *testing.T) {
	const pod = "apiVersion: v1\r\nkind: Pod\r\nmetadata:\r\n  name: web\r\nspec:\r\n  containers:\r\n  - name: web\r\n    image: nginx"
	term := newTerminal(t, map[string]string{"a.yaml": pod, "b.yaml": faulty}, binary).start()
	term.expect("", "PROBLEMS")
	term.expect("/nginx\r", "Container image name")
	term.expect("+imagep\t", "IfNotPresent")
	term.expect("n\t", "ok: no problem on this line")
	term.expect("\r", "Changed.")
	term.expect("w", "Left in all 2 files: 1 error")
	if term.expect("y", "Written."); term.file("a.yaml") != pod+"\r\n    imagePullPolicy: Never" {
		t.Errorf("the file holds %q", term.file("a.yaml"))
	}
}
