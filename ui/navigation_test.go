package ui

import (
	"context"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/paths"
)

func (d driver) expectAt(path string, line int, words ...string) {
	d.Helper()
	frame := d.keys(words...)
	if d.at.file.path() != path || d.at.line != line {
		d.Fatalf("after %q the cursor is at %s:%d, and not at %s:%d:\n%s", words, d.at.file.path(), d.at.line, path, line, frame)
	}
}

func TestAReferenceIsFollowedAndRetraced(t *testing.T) {
	d := drive(t, 80, 24, application)
	d.expect("points at secret.yaml:7: Secret words", "G", "i")
	d.expectAt("secret.yaml", 7, ">")
	d.expectAt("pod.yaml", 14, "<")
	d.expectAt("secret.yaml", 4, "k", ">")
	d.expect("points at nothing", ">")
}

func TestAKustomizationLeadsToTheFileThatItNames(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{
		"kustomization.yaml":      "resources:\n- base\n",
		"base/kustomization.yaml": "resources:\n- settings.yaml\n",
		"base/settings.yaml":      configMap,
	})
	d.expectAt("kustomization.yaml", 2, "/", "- base", "enter")
	d.expect("- settings.yaml", ">")
	d.expect("kind: ConfigMap", "j", ">")
}

func TestABuiltLineLeadsToItsValue(t *testing.T) {
	d := drive(t, 80, 24, chart)
	d.expect("tier: front", "s", "j", "enter")
	if !strings.HasSuffix(d.at.file.path(), "values.yaml") || d.at.line != 2 {
		t.Errorf("got:\n%s", d.View())
	}
}

func TestSearchGoesThroughEveryFileAndRoundTheEnd(t *testing.T) {
	d := drive(t, 80, 24, application)
	d.expectAt("pod.yaml", 13, "/", "words", "enter")
	d.expectAt("secret.yaml", 4, "n")
	d.expectAt("pod.yaml", 13, "n")
	d.expectAt("secret.yaml", 4, "N")
	d.expect("Not found: Words", "/", "Words", "enter")
}

func TestASecretIsDecodedOnlyOnceRevealed(t *testing.T) {
	d := drive(t, 80, 24, application)
	if frame := d.keys("/", "motto:", "enter", "i"); strings.Contains(frame, "sesame") || strings.Contains(frame, "b3Bl") {
		t.Errorf("got:\n%s", frame)
	}
	d.expect("open sesame", "x")
}

func TestDrawingChangesNothing(t *testing.T) {
	d := drive(t, 80, 24, project(t))
	for _, word := range []string{"G", "tab", "G", "tab", "G", "p"} {
		d.keys(word)
		panes := func() [4]int {
			return [4]int{d.problems.top, d.problems.source.top, d.browser.tree.top, d.browser.source.top}
		}
		before := panes()
		d.height = 12 // a size that no screen has been told of
		d.View()
		d.height = 24
		if panes() != before {
			t.Fatalf("after %q, drawing scrolled from %v to %v", word, before, panes())
		}
	}
}

// slowFiles holds one file back until it is released.
type slowFiles struct {
	fs.FS
	name     string
	released chan struct{}
}

func (s slowFiles) Open(name string) (fs.File, error) {
	if name == s.name {
		<-s.released
	}
	return s.FS.Open(name)
}

func TestFindingsArriveWhileOtherFilesAreStillBeingChecked(t *testing.T) {
	const faulty = configMap + "data:\n  port: 80\n"
	names := []string{"a/quick.yaml", "b/slow.yaml"}
	files := slowFiles{fstest.MapFS{names[0]: {Data: []byte(faulty)}, names[1]: {Data: []byte(faulty)}}, names[1], make(chan struct{})}
	config := Config{
		Entries:   []paths.Entry{{Path: names[0]}, {Path: names[1]}},
		Workspace: fixer.Open(fixer.Options{FS: files, Paths: names[:1]}),
	}
	d := driver{t, newApp(context.Background(), config, new(atomic.Int64))}
	d.tick = nil
	d.expect("checked 0 of 2 files")

	for d.pending == 2 {
		d.Update(d.loading.next())
	}
	d.expect("checked 1 of 2 files: 1 error")
	d.expect("put it in quotes", "enter")
	d.expect("Waiting until all is checked", "y")

	close(files.released)
	d.run(d.loading.next)
	if d.total.errors != 1 || len(d.changed()) != 1 {
		t.Errorf("got:\n%s", d.View())
	}
}
