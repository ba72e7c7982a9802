package ui

import (
	"cmp"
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
	f := a.current()
	folder, err := os.MkdirTemp("", "yamend-")
	if err != nil {
		return failed(err)(a)
	}
	a.scratch = folder
	before, name := f.shown, filepath.Base(f.path())
	if f.isPiped() {
		name = "stdin.yaml"
	}
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, before.File.Bytes(), 0o600); err != nil {
		a.cleanUp()
		return failed(err)(a)
	}
	command := editorCommand(path, a.browser.line)
	command.Stdout = a.config.Output // the file itself, so that the editor sees a terminal
	a.working, a.queue = "Editing", nil
	return tea.ExecProcess(command, func(editorErr error) tea.Msg {
		return finished(func(a *app) tea.Cmd {
			edited, err := model.Load(path)
			if err != nil {
				a.scratch, a.status = "", "Your copy is kept, but cannot be read: "+err.Error()
				return nil
			}
			a.cleanUp()
			// An editor that fails may still have saved, and then the work is kept.
			if edited.Path = before.File.Path; edited != before.File {
				return a.takeEdit(f, edited)
			}
			if a.status = "Nothing was changed."; editorErr != nil {
				a.status = "The editor failed: " + editorErr.Error() + "; set $EDITOR."
			}
			return nil
		})
	})
}

func (a *app) takeEdit(f *file, edited model.File) tea.Cmd {
	before := f.shown
	return a.work("Checking", func() finished {
		report, err := before.Revised(edited)
		if err != nil {
			return failed(err)
		}
		after := before.next(report)
		return func(a *app) tea.Cmd {
			a.record(revision{f, after, []fixer.Applied{{Title: "edit by hand"}}})
			a.status = "Edited and checked again. Nothing is written until you press w."
			return nil
		}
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
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), map[bool]string{true: "notepad", false: "vi"}[runtime.GOOS == "windows"])
	words := []string{setting}
	if _, err := exec.LookPath(setting); err != nil {
		words = strings.Fields(setting)
	}
	switch place := fmt.Sprintf("%s:%d", path, line); strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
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
