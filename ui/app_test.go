package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

func TestABurstCountsButNeverAnswersAPrompt(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{"a.yaml": configMap + "data:\n  port: 80\n"})
	d.expect("Write 1 fix to a.yaml?", "awyy")
	d.expect("Quit and drop them?", "n", "qy")
	d.keys("n")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("w")})
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("y")}) // a read of its own, but no frame has gone out
	d.keys("j")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("y"), Paste: true})
	if got := read(t, "a.yaml"); !strings.Contains(got, "port: 80") {
		t.Fatalf("it was written:\n%s", got)
	}
	d.expect("Written.", "y")
}

func TestUndoAndRedoWorkAfterAWrite(t *testing.T) {
	original := configMap + "data:\n  a: 1\n  b: 2\n"
	d := drive(t, 80, 24, map[string]string{"a.yaml": original})
	d.expect("Accepted 2 fixes", "r")
	d.expect("[unsaved]", "w", "y", "u")
	if d.keys("w", "y"); read(t, "a.yaml") != original {
		t.Errorf("got:\n%s", read(t, "a.yaml"))
	}
	d.expect(`b: "2"`, "ctrl+r")
}

func TestAFailedWriteKeepsTheFixesAndOffersAWayOut(t *testing.T) {
	original, fixed := configMap+"data:\n  a: 1\n", configMap+"data:\n  a: \"1\"\n"
	d := drive(t, 80, 24, map[string]string{"a.yaml": original})
	if err := os.Link("a.yaml", "twin"); err != nil {
		t.Skip(err)
	}
	d.expect("p write in place", "a", "w", "y")
	if d.expect("written copy", "s", "ctrl+u", "copy", "enter"); read(t, "copy") != fixed || read(t, "a.yaml") != original {
		t.Fatal("saving elsewhere did not write the fixes there alone")
	}
	d.expect("not atomic", "w", "y", "p")
	if d.keys("y"); read(t, "twin") != fixed {
		t.Error("the write in place did not reach the other link")
	}
}

func TestAFileThatChangedOnDiskCanBeReloaded(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{"a.yaml": configMap + "data:\n  a: 1\n"})
	if err := os.WriteFile("a.yaml", []byte(configMap+"data:\n  theirs: 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	d.expect("changed on disk", "a", "w", "y")
	d.expect("theirs: 2", "R")
	if d.keys("a", "w", "y"); !strings.Contains(read(t, "a.yaml"), `theirs: "2"`) {
		t.Errorf("got:\n%s", read(t, "a.yaml"))
	}
}

func TestTypingAValueAndPickingAConsumerCheckAgain(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{"a.yaml": ambiguous})
	d.expect("ok: no problem on this line", "c", "ctrl+u", "1Gi")
	d.expect("{memory: 1Gi}", "enter")
	d.expect("for kustomize 4.0 ", "t", "j", "l", "enter")
	d.expect("[yes-becomes-string]")
}

func TestRandomKeysAndSizesDoNoHarm(t *testing.T) {
	// e and v would start other programs. No write fails here, so s never offers another path.
	words := strings.Fields("j k h l g G b ] [ ] / n N f y y y r a u c R w i m t x p ? q 東 enter enter enter esc esc esc " +
		"tab tab ctrl+r pgdown backspace up wy jjjj awy p = d s s : 7 > < C E + - na")
	files := project(t)
	maps.Copy(files, chart)
	maps.Copy(files, application)
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, d := rand.New(rand.NewPCG(seed, 0)), drive(t, 80, 24, files)
			d.styles = newStyles(seed%2 == 0, seed%3 == 0)
			disk := func() (all string) {
				for _, name := range slices.Sorted(maps.Keys(files)) {
					all += read(t, name)
				}
				return all
			}
			for range 400 {
				if random.IntN(12) == 0 {
					d.send(tea.WindowSizeMsg{Width: 20 + random.IntN(180), Height: 5 + random.IntN(45)})
				}
				word, before, shown := words[random.IntN(len(words))], disk(), d.View()
				frame := d.keys(word)
				if disk() != before && (!strings.Contains(word, "y") || !strings.Contains(shown, " Write ") || !strings.Contains(shown, promptMark)) {
					t.Fatalf("%q wrote a file from:\n%s", word, shown)
				}
				rows := strings.Split(frame, "\n")
				if len(rows) > d.height || slices.ContainsFunc(rows, func(row string) bool {
					return ansi.StringWidth(row) > d.width || strings.ContainsFunc(ansi.Strip(row), func(c rune) bool { return !unicode.IsPrint(c) || d.styles.ascii && c > '~' })
				}) {
					t.Fatalf("the frame does not fit %dx%d, or is not plain text:\n%s", d.width, d.height, frame)
				}
			}
		})
	}
}

func TestTheValuePromptRefusesASOPSFile(t *testing.T) {
	const sealed = configMap + "sops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n"
	drive(t, 80, 24, map[string]string{"a.yaml": sealed}).expect("use `sops edit`", "c")
}
