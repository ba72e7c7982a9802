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

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// edit opens a private copy in the user's editor, and takes its text as a revision.
func (a *app) edit() tea.Cmd {
	if !a.mayChange() {
		return nil
	}
	f := a.current()
	folder, err := os.MkdirTemp("", "yamend-")
	if err != nil {
		return failed(err)(a)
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
		return failed(err)(a)
	}
	command := editorCommand(path, a.browser.line)
	command.Stdout = a.config.Output // the file itself, so that the editor sees a terminal
	a.working = "Editing"
	a.queue = nil
	return tea.ExecProcess(command, func(editorErr error) tea.Msg {
		return finished(func(a *app) tea.Cmd { return a.afterEditor(before, path, editorErr) })
	})
}

// afterEditor reads the copy back. An editor that fails may still have saved, and then the work is kept.
func (a *app) afterEditor(before *shown, path string, editorErr error) tea.Cmd {
	edited, err := model.Load(path)
	if err != nil {
		a.scratch = ""
		a.status = "Your copy is kept, but cannot be read: " + err.Error()
		return nil
	}
	a.cleanUp()
	edited.Path = before.File.Path
	if edited != before.File {
		return a.takeEdit(before, edited)
	}
	a.status = "Nothing was changed."
	if editorErr != nil {
		a.status = "The editor failed: " + editorErr.Error() + "; set $EDITOR."
	}
	return nil
}

func (a *app) takeEdit(before *shown, edited model.File) tea.Cmd {
	return a.update("Checking", func(ctx context.Context, s *state) finished {
		report, err := before.Revised(edited)
		if err != nil {
			return failed(err)
		}
		s.revise(ctx, before.next(report), fixer.Applied{Title: "edit by hand"})
		return saying("Edited and checked again. Nothing is written until you press w.")
	})
}

func (a *app) cleanUp() {
	if a.scratch != "" {
		_ = os.RemoveAll(a.scratch) // it is in the system's temporary folder
		a.scratch = ""
	}
}

// editorCommand runs no shell: the setting is a program, or a program and words.
func editorCommand(path string, line int) *exec.Cmd {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
	words := []string{setting}
	_, err := exec.LookPath(setting)
	if err != nil {
		words = strings.Fields(setting)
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
	return exec.Command(words[0], words[1:]...)
}
