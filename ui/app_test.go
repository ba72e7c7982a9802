package ui

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/paths"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

// driver runs the app without a terminal: it does each piece of work at once, and draws a frame after each key.
type driver struct {
	testing.TB
	*app
}

func drive(t testing.TB, width, height int, files map[string]string) driver {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	disk, entries := paths.NewDisk(), paths.Expand([]string{"."}, nil)
	options := fixer.Options{FS: disk, Locate: disk.Locate, Paths: paths.Readable(entries), Machine: bareMachine{}}
	workspace := fixer.Open(options)
	return driveConfig(t, width, height, Config{Entries: entries, Workspace: workspace})
}

func driveConfig(t testing.TB, width, height int, config Config) driver {
	d := driver{t, newApp(context.Background(), config, new(atomic.Int64))}
	d.tick = nil
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.run(d.Init())
	return d
}

func (d driver) send(message tea.Msg) {
	_, command := d.Update(message)
	d.run(command)
}

func (d driver) run(command tea.Cmd) {
	if command == nil {
		return
	}
	switch message := command().(type) {
	case tea.BatchMsg:
		for _, inner := range message {
			d.run(inner)
		}
	case finished, aside:
		d.send(message)
	}
}

var namedKeys = map[string]tea.KeyType{"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "ctrl+r": tea.KeyCtrlR, "ctrl+u": tea.KeyCtrlU, "pgdown": tea.KeyPgDown, "backspace": tea.KeyBackspace}

// keys sends each word as one read from the terminal, and returns the last frame.
func (d driver) keys(words ...string) string {
	for _, word := range words {
		if named, ok := namedKeys[word]; ok {
			d.send(tea.KeyMsg{Type: named})
		} else {
			d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})
		}
		if strings.Contains(d.View(), promptMark) {
			d.prompts.Add(1)
		}
	}
	return d.View()
}

func (d driver) expect(want string, words ...string) {
	d.Helper()
	if frame := d.keys(words...); !strings.Contains(frame, want) {
		d.Fatalf("after %q there is no %q in:\n%s", words, want, frame)
	}
}

func read(t testing.TB, path string) string {
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

const (
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
	ambiguous = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    image: nginx\n    tty: on\n    resources:\n      limits: {memory: 512MB}\n"
)

func project(t testing.TB) map[string]string {
	return map[string]string{
		"kubeadm.yaml": read(t, "../testdata/demo.yaml"), "apps/shop.yaml": read(t, "../testdata/samples/shop.yaml"), "apps/pod.yaml": ambiguous,
		"apps/wide.yaml": configMap + "data:\n\tcity: 東京  \n\u00a0\u00a0bell: \"\\e[2J\u202e\"\n  long: " + strings.Repeat("長い", 90) + "\n", "apps/image.yaml": "\x00",
	}
}

func TestScreens(t *testing.T) {
	files := project(t)
	one := func(name string) map[string]string { return map[string]string{filepath.Base(name): files[name]} }
	golden, _ := filepath.Abs("../testdata/screens")
	for name, c := range map[string]struct {
		files         map[string]string
		width, height int
		keys          []string
		ascii         bool
	}{
		"browse":       {one("kubeadm.yaml"), 80, 24, nil, false},
		"revealed":     {one("kubeadm.yaml"), 80, 24, []string{"x"}, false},
		"preview":      {one("kubeadm.yaml"), 80, 24, []string{"]]", "enter"}, false},
		"review":       {one("kubeadm.yaml"), 80, 24, []string{"enter", "y", "n"}, false},
		"quit":         {one("kubeadm.yaml"), 80, 24, []string{"a", "q"}, false},
		"help":         {one("kubeadm.yaml"), 80, 24, []string{"?"}, false},
		"manual":       {one("kubeadm.yaml"), 80, 24, []string{"m"}, false},
		"search":       {one("kubeadm.yaml"), 80, 24, []string{"/", "subnet", "enter"}, false},
		"narrow":       {one("kubeadm.yaml"), 50, 14, nil, true},
		"narrow-list":  {one("kubeadm.yaml"), 50, 14, []string{"tab"}, true},
		"tiny":         {one("kubeadm.yaml"), 30, 8, nil, false},
		"alternatives": {one("apps/pod.yaml"), 140, 20, []string{"enter", "tab"}, false},
		"inspect":      {one("apps/pod.yaml"), 80, 24, []string{"kk", "i"}, false},
		"value":        {one("apps/pod.yaml"), 80, 24, []string{"c", "ctrl+u", "1Gx"}, false},
		"consumers":    {map[string]string{"a.yaml": configMap + "--- # next\n" + strings.Replace(configMap, "settings", "more", 1)}, 80, 24, []string{"t", "j", "l"}, false},
		"invisible":    {one("apps/wide.yaml"), 80, 24, nil, false},
		"sideways":     {one("apps/wide.yaml"), 80, 24, []string{"l"}, false},
		"ascii":        {one("apps/wide.yaml"), 80, 24, nil, true},
		"tree":         {files, 100, 24, []string{"tab", "j"}, false},
		"filter":       {files, 100, 24, []string{"f", "service", "enter"}, false},
		"results":      {files, 80, 24, []string{"a", "w", "y"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, c.width, c.height, c.files)
			d.styles = newStyles(false, c.ascii)
			got := regexp.MustCompile(" +\n").ReplaceAllString(d.keys(c.keys...)+"\n", "\n")
			path := filepath.Join(golden, name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := read(t, path); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestLoadingShowsProgress(t *testing.T) {
	a := newApp(context.Background(), Config{Entries: make([]paths.Entry, 4), ASCII: true}, nil)
	a.progress.Store(1)
	if frame := a.View(); !strings.Contains(frame, "Checking 1 of 4 files") || !strings.Contains(frame, " "+strings.Repeat("#", 15)+".") {
		t.Errorf("got:\n%s", frame)
	}
}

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
	// e and v would start other programs, and s would write elsewhere.
	words := strings.Fields("j k h l g G b ] [ ] / n N f y y y r a u c R w i m t x p ? q 東 enter enter enter esc esc tab ctrl+r pgdown backspace wy jjjj awy")
	files := project(t)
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

// BenchmarkKeyPress handles a key and draws a frame, in a file of 500,000 lines and 10,000 documents.
func BenchmarkKeyPress(b *testing.B) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-%d\ndata:\n  port: 80\n", i)
		for j := range 43 {
			fmt.Fprintf(&text, "  key%d: value  # why\n", j)
		}
	}
	d := drive(b, 200, 50, map[string]string{"huge.yaml": text.String()})
	d.styles = newStyles(true, false)
	for name, word := range map[string]string{"line": "j", "page": " ", "problem": "]"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})
				d.View()
			}
		})
	}
}

func TestTheValuePromptRefusesASOPSFile(t *testing.T) {
	const sealed = configMap + "sops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n"
	drive(t, 80, 24, map[string]string{"a.yaml": sealed}).expect("use `sops edit`", "c")
}
