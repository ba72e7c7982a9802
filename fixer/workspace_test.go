package fixer

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

const (
	// replicasPatch is right as a patch, and lacks its selector and template as an object.
	replicasPatch = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: 3\n"
	fleetCRD      = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fleets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Fleet, plural: fleets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
`
	fleet = "apiVersion: example.com/v1\nkind: Fleet\nmetadata:\n  name: north\nspec:\n  size: \"3\"\n"
)

// files are the texts of a tree, by path.
type files map[string]string

func (f files) options() Options {
	disk := fstest.MapFS{}
	for path, text := range f {
		disk[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return Options{FS: disk, Paths: slices.Sorted(maps.Keys(f))}
}

func mustCheck(t *testing.T, w *Workspace, path string) *Report {
	t.Helper()
	report, err := w.Check(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEditingOneFileChangesTheFindingsOfAnother(t *testing.T) {
	before := Open(files{"kustomization.yaml": "resources: [replicas.yaml]\n", "replicas.yaml": replicasPatch}.options())
	if mustCheck(t, before, "replicas.yaml").Status() != model.StatusError {
		t.Fatal("a part of an object passes for a whole one")
	}
	after := before.With(model.File{Path: "kustomization.yaml", Text: "kind: Component\npatches:\n- path: replicas.yaml\n"})
	if report := mustCheck(t, after, "replicas.yaml"); len(report.Findings) > 0 {
		t.Errorf("as a patch it still has:\n%s", listFindings(report))
	}
	if mustCheck(t, before, "replicas.yaml").Status() != model.StatusError {
		t.Error("the earlier workspace has changed")
	}
}

func TestEditingACRDChangesTheFindingsOfItsResources(t *testing.T) {
	for name, tree := range map[string]files{
		"in another file": {"crd.yaml": fleetCRD, "fleet.yaml": fleet},
		"in the same":     {"fleet.yaml": fleetCRD + "---\n" + fleet},
	} {
		t.Run(name, func(t *testing.T) {
			w := Open(tree.options())
			if got := listFindings(mustCheck(t, w, "fleet.yaml")); !strings.Contains(got, "error wrong-type") {
				t.Fatalf("got:\n%s", got)
			}
			for path, text := range tree {
				w = w.With(model.File{Path: path, Text: strings.Replace(text, "integer", "string", 1)})
			}
			if report := mustCheck(t, w, "fleet.yaml"); report.Status() != model.StatusOK {
				t.Errorf("got %s:\n%s", report.Status(), listFindings(report))
			}
		})
	}
}

func TestADistantCRDIsTrustedOnlyForWhatEveryKindHas(t *testing.T) {
	text := strings.Replace(fleet, "name: north", "name: North", 1)
	w := Open(files{"vendor/old/crds/crd.yaml": fleetCRD, "apps/shop/fleet.yaml": text}.options())
	got := listFindings(mustCheck(t, w, "apps/shop/fleet.yaml"))
	if !strings.Contains(got, "error invalid-name") || !strings.Contains(got, "warning wrong-type") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFileBesideAnUnreadableKustomizationIsNotCalledOK(t *testing.T) {
	w := Open(files{"kustomization.yaml": "patches: [\n\"a\n}} ]] {{{ :\n", "replicas.yaml": replicasPatch}.options())
	report := mustCheck(t, w, "replicas.yaml")
	if report.Status() != model.StatusNotChecked || len(report.Findings) > 0 {
		t.Errorf("got %s:\n%s", report.Status(), listFindings(report))
	}
}

// damagedTree has a slip in each kind of file that others depend on, and faults that show only through those.
var damagedTree = files{
	"kustomization.yaml": "resources:\n- crd.yaml\n- fleet.yaml\n- settings.yaml\n- web.yaml\npatches:\n\t- path: replicas.yaml\n",
	"crd.yaml":           strings.Replace(fleetCRD, "  group: ", "  group:", 1),
	"fleet.yaml":         fleet,
	"replicas.yaml":      replicasPatch,
	"web.yaml":           replicasPatch + "  selector: {matchLabels: {app: web}}\n" + sample.Template,
	"settings.yaml":      sample.ConfigMap + "data:\n  port: 80\n",
}

func TestFixLeavesNothingForTheNextCheckAndSparesAPatch(t *testing.T) {
	fixed, applied, err := Open(damagedTree.options()).Fix(t.Context(), BestFixes)
	if err != nil {
		t.Fatal(err)
	}
	saved := maps.Clone(damagedTree)
	var changed, named []string
	for _, file := range fixed.Changed() {
		saved[file.Path] = file.Text
		changed = append(changed, file.Path)
	}
	for _, fix := range applied {
		named = append(named, fix.Path)
	}
	want := []string{"crd.yaml", "fleet.yaml", "kustomization.yaml", "settings.yaml"}
	savingOrder := []string{"crd.yaml", "kustomization.yaml", "fleet.yaml", "settings.yaml"}
	if !slices.Equal(changed, savingOrder) || !slices.Equal(named, want) {
		t.Errorf("changed %v, by fixes in %v", changed, named)
	}
	afresh := Open(saved.options())
	for path := range saved {
		if report := mustCheck(t, afresh, path); report.Status() != model.StatusOK {
			t.Errorf("%s is %s:\n%s", path, report.Status(), listFindings(report))
		}
	}
}

func TestNeitherTheOrderOfPathsNorTheCoresDecideAnything(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[string]bool{}
	for round := range 12 {
		runtime.GOMAXPROCS(1 + round%4)
		options := damagedTree.options()
		random.Shuffle(len(options.Paths), func(i, j int) {
			options.Paths[i], options.Paths[j] = options.Paths[j], options.Paths[i]
		})
		w := Open(options)
		found := map[string]string{}
		for _, path := range options.Paths {
			found[path] = listFindings(mustCheck(t, w, path))
		}
		fixed, _, err := w.Fix(t.Context(), BestFixes)
		if err != nil {
			t.Fatal(err)
		}
		var outcome strings.Builder
		for _, path := range slices.Sorted(maps.Keys(found)) {
			outcome.WriteString(found[path] + mustCheck(t, fixed, path).File.Text)
		}
		outcomes[outcome.String()] = true
	}
	if len(outcomes) != 1 {
		t.Errorf("got %d outcomes:\n%s", len(outcomes), strings.Join(slices.Collect(maps.Keys(outcomes)), "\n====\n"))
	}
}

// The engine orders rules by name. So the names are what is shuffled, and put back in the findings.
func TestTheOrderOfRulesDecidesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3 {
		list := slices.Clone(rules.All())
		realNames := map[string]string{}
		for i, place := range random.Perm(len(list)) {
			renamed := *list[i]
			renamed.Name = rules.All()[place].Name
			realNames[renamed.Name] = list[i].Name
			list[i] = &renamed
		}
		for _, g := range goldens(t) {
			if strings.Contains(g.file.Text, "yamend:ignore") {
				continue
			}
			options := g.options(g.file.Path)
			got := mustCheck(t, openWith(options, list).With(g.file), g.file.Path)
			got.Findings = slices.Clone(got.Findings)
			for i := range got.Findings {
				got.Findings[i].Rule = realNames[got.Findings[i].Rule]
			}
			if want := g.check(t, g.file); !slices.Equal(sortedLines(got), sortedLines(want)) {
				t.Errorf("%s gives:\n%s\nand in the usual order:\n%s", g.name(), listFindings(got), listFindings(want))
			}
		}
	}
}

func sortedLines(report *Report) []string { return slices.Sorted(strings.Lines(listFindings(report))) }

// watchedFS records which files are opened.
type watchedFS struct {
	fs.StatFS
	lock   sync.Mutex
	opened []string
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.opened = append(w.opened, name)
	return w.StatFS.Open(name)
}

func TestACheckReadsOnlyWhatItNeedsAndOnlyOnce(t *testing.T) {
	options := files{"a.yaml": sample.Namespace, "b.yaml": sample.ConfigMap, "crd.yaml": fleetCRD}.options()
	disk := &watchedFS{StatFS: options.FS.(fs.StatFS)}
	options.FS = disk
	w := Open(options)
	first := mustCheck(t, w, "a.yaml")
	if !slices.Equal(disk.opened, []string{"a.yaml"}) {
		t.Errorf("opened %v", disk.opened)
	}
	edited := w.With(model.File{Path: "b.yaml", Text: sample.Secret})
	if mustCheck(t, edited, "a.yaml").result != first.result {
		t.Error("an edit of a file that it does not depend on had it checked again")
	}
}

func TestChangedListsOnlyWhatDiffersFromTheDisk(t *testing.T) {
	w := Open(files{"a.yaml": sample.Namespace, "b.yaml": sample.ConfigMap}.options())
	edited, added := model.File{Path: "b.yaml", Text: sample.Secret}, model.File{Path: "c.yaml", Text: sample.Pod}
	w = w.With(model.File{Path: "a.yaml", Text: sample.Secret}, edited, added)
	w = w.With(model.File{Path: "a.yaml", Text: sample.Namespace})
	if got := w.Changed(); !slices.Equal(got, []model.File{edited, added}) {
		t.Errorf("got %v", got)
	}
}

func TestAMissingFileIsNamedAndHoldsUpNoOther(t *testing.T) {
	options := files{"settings.yaml": sample.ConfigMap + "data:\n  port: 80\n"}.options()
	options.Paths = append(options.Paths, "gone.yaml")
	w := Open(options)
	if _, err := w.Check(t.Context(), "gone.yaml"); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "gone.yaml: ") {
		t.Errorf("got %v", err)
	}
	if _, applied, err := w.Fix(t.Context(), SafeFixes); err != nil || len(applied) != 1 {
		t.Errorf("made %d fixes, with the error %v", len(applied), err)
	}
}

func TestACancelledFixGivesNoWorkspace(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	fixed, _, err := Open(damagedTree.options()).Fix(ctx, func(f model.Finding) *model.Fix {
		cancel()
		return BestFixes(f)
	})
	if fixed != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestATemplateInUTF16IsSavedSoThatHelmSeesItsActions(t *testing.T) {
	const name, text = "templates/space.yaml", "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: {{ .Release.Name }}\n"
	template := model.File{Text: text, Encoding: model.Encoding{UTF16: true, BOM: true}}
	w := Open(files{"Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n", name: string(template.Bytes())}.options())
	report := mustCheck(t, w, name)
	if got := listFindings(report); !strings.Contains(got, "4-4 error file-encoding") {
		t.Fatalf("got:\n%s", got)
	}
	if fixed := mustFix(t, report, SafeFixes); string(fixed.File.Bytes()) != text || len(fixed.Findings) > 0 {
		t.Errorf("got %q, with:\n%s", fixed.File.Bytes(), listFindings(fixed))
	}
}

// A copy of a document is checked once. That must not carry one file's CRD over to a file that has another.
func TestACopyOfADocumentIsJudgedByItsOwnSurroundings(t *testing.T) {
	crd := func(sizeType string) string {
		return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fleets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Fleet, plural: fleets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {size: {type: ` + sizeType + `}}}
---
`
	}
	padding := "# " + strings.Repeat("long enough to be remembered ", 10) + "\n"
	fleet := padding + "apiVersion: example.com/v1\nkind: Fleet\nmetadata: {name: a}\nsize: 3\n"
	settings := padding + "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  port: 80\n---\n"
	files := fstest.MapFS{
		"a.yaml": {Data: []byte(settings + crd("integer") + fleet)},
		"b.yaml": {Data: []byte(crd("string") + settings + fleet)},
	}
	want := map[string][]int{"a.yaml": {6}, "b.yaml": {20, 26}}
	for _, paths := range [][]string{{"a.yaml", "b.yaml"}, {"b.yaml", "a.yaml"}} {
		workspace := Open(Options{FS: files, Paths: paths})
		for _, path := range paths {
			report, err := workspace.Check(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			var lines []int
			for _, found := range report.Findings {
				lines = append(lines, found.Line)
			}
			if !slices.Equal(lines, want[path]) {
				t.Errorf("%s has findings on lines %v, not %v:\n%s", path, lines, want[path], listFindings(report))
			}
		}
	}
}
