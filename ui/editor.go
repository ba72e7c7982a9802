package ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/google/shlex"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// editorClosedMsg says that the editor has ended.
type editorClosedMsg struct {
	before *shown
	// path is that of the copy.
	path string
	err  error
}

// openEditor opens a private copy in the user's editor. Its text is then taken as a revision.
func (a *app) openEditor() tea.Cmd {
	f := a.at.file
	folder, err := os.MkdirTemp("", "yamend-")
	if err != nil {
		return a.route(failed(err))
	}
	a.scratch = folder
	name := filepath.Base(f.path())
	if f.entry.Piped {
		name = "stdin.yaml"
	}
	path := filepath.Join(folder, name)
	before := f.shown
	err = os.WriteFile(path, before.File.Bytes(), 0o600)
	if err != nil {
		a.cleanUp()
		return a.route(failed(err))
	}
	command, err := editorCommand(path, a.at.line)
	if err != nil {
		a.cleanUp()
		return a.route(failed(err))
	}
	command.Stdout = a.config.Output // the file itself, so that the editor sees a terminal
	a.working = "Editing"
	a.queue = nil
	return tea.ExecProcess(command, func(err error) tea.Msg { return doneMsg{editorClosedMsg{before, path, err}} })
}

// afterEditor reads the copy back. An editor that fails may still have saved, and then the work is kept.
func (a *app) afterEditor(closed editorClosedMsg) tea.Msg {
	before := closed.before
	saved, err := model.Load(closed.path)
	if err != nil {
		a.scratch = ""
		return sayMsg("Your copy is kept, but cannot be read: " + err.Error())
	}
	a.cleanUp()
	saved.Path = before.File.Path
	switch {
	case saved == before.File && closed.err != nil:
		return sayMsg("The editor failed: " + closed.err.Error() + "; set $EDITOR.")
	case saved == before.File:
		return sayMsg("Nothing was changed.")
	}
	return workMsg{"Checking", func(context.Context) tea.Msg {
		report, err := before.Revised(saved)
		if err != nil {
			return failed(err)
		}
		then := sayMsg("Edited and checked again. Nothing is written until you press w.")
		return reviseMsg{[]*shown{before.next(report)}, fixer.Applied{Title: "edit by hand"}, then}
	}}
}

func (a *app) cleanUp() {
	if a.scratch != "" {
		_ = os.RemoveAll(a.scratch) // it is in the system's temporary folder
		a.scratch = ""
	}
}

// editorCommand runs no shell: the setting is a program, or a program and words, which may be in quotes.
func editorCommand(path string, line int) (*exec.Cmd, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
	words := []string{setting}
	if _, err := exec.LookPath(setting); err != nil {
		// On Windows a backslash parts a path, and escapes nothing.
		words, err = shlex.Split(filepath.ToSlash(setting))
		if err != nil || len(words) == 0 {
			return nil, fmt.Errorf("the editor %q is no command; check $VISUAL and $EDITOR", setting)
		}
	}
	place := fmt.Sprintf("%s:%d", path, line)
	switch strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "code", "codium":
		words = append(words, "--wait", "--goto", place)
	case "hx", "helix", "subl", "zed":
		words = append(words, place)
	case "notepad":
		words = append(words, path)
	default:
		words = append(words, fmt.Sprintf("+%d", line), path)
	}
	return exec.Command(words[0], words[1:]...), nil
}
