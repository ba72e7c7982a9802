package ui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/paths"
)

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
	d.finishLoading()
	d.run(d.Init())
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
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
	case nil:
	default:
		d.send(message)
	}
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "up": tea.KeyUp, "pgdown": tea.KeyPgDown,
	"ctrl+r": tea.KeyCtrlR, "ctrl+u": tea.KeyCtrlU, "backspace": tea.KeyBackspace,
}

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

// chart has an `nindent` that puts a helper's lines into the wrong column.
var chart = map[string]string{
	"shop/Chart.yaml":             "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
	"shop/values.yaml":            "port: 8080\ntier: front\n",
	"shop/templates/_helpers.tpl": "{{- define \"shop.labels\" -}}\napp: shop\ntier: {{ .Values.tier }}\n{{- end }}\n",
	"shop/templates/service.yaml": `apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  ports:
  - port: {{ .Values.port }}
  selector:
    {{- include "shop.labels" . | nindent 2 }}
`,
}

// application has a pod that reads a key of a Secret in another file.
var application = map[string]string{
	"pod.yaml": `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    image: nginx
    env:
    - name: MOTTO
      valueFrom:
        secretKeyRef:
          name: words
          key: motto
`,
	"secret.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: words\ndata:\n  other: eA==\n  motto: b3BlbiBzZXNhbWUK\n",
}
