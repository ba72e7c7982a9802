package overlay

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/model"
)

// disk gives a plan the files of a file system.
type disk struct{ *source.Snapshot }

func (d disk) Text(name string) string {
	file, _ := d.File(name)
	return file.Text
}

func (d disk) Bytes(name string) []byte { return []byte(d.Snapshot.Bytes(name)) }

func (d disk) KustomizationIn(folder string) string {
	for _, name := range classify.KustomizationNames {
		if d.Stat(path.Join(folder, name)) == source.File {
			return path.Join(folder, name)
		}
	}
	return ""
}

func diskOf(texts map[string]string) disk {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return disk{source.New(files)}
}

// shop returns the files of a project that has every sort of step.
func shop(t testing.TB) map[string]string {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, file := range archive.Files {
		texts[file.Name] = string(file.Data)
	}
	return texts
}

const live = "live/kustomization.yaml"

func mustBuild(t *testing.T, plan *Plan) []*Object {
	t.Helper()
	objects, err := plan.Build()
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func TestEachFieldLeadsToTheLineThatGaveIt(t *testing.T) {
	// Each built line, and the file and the line that it must lead to.
	origins := [][3]string{
		{"containerPort: 8080", "base/web.yaml", "- containerPort: 8080"},
		{"replicas: 4", live, "count: 4"},
		{"image: nginx:1.28", live, `newTag: "1.28"`},
		{"namespace: shop", live, "namespace: shop"},
		{"memory: 256Mi", "live/limits.yaml", "memory: 256Mi"},
		{"value: live", live, "value: live"},
		{"minReadySeconds: 5", "live/ready.yaml", "value: 5"},
		{"priorityClassName: high", "urgent/kustomization.yaml", "priorityClassName: high"},
		{"team: front", live, "pairs: {team: front}"},
		{"port: 80", "base/service.json", `"ports": [{"port": 80}]`},
		{"automountServiceAccountToken: false", "base/list.yaml", "automountServiceAccountToken: false"},
		{"kind: ConfigMap", "base/kustomization.yaml", "- name: settings"},
	}
	for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			texts := shop(t)
			for name, text := range texts {
				texts[name] = strings.ReplaceAll(text, "\n", lineEnd)
			}
			objects := mustBuild(t, Load(diskOf(texts), live))
			for _, want := range origins {
				o := objects[slices.IndexFunc(objects, mentions(want[0]))]
				start := strings.Index(o.Text, want[0])
				places := o.PlacesOfLine(model.Span{Start: start, End: start + len(want[0])})
				got := places[len(places)-1]
				lines := model.IndexLines(texts[got.File])
				if line := strings.TrimSpace(lines.Text(lines.At(got.Start))); got.File != want[1] || line != want[2] {
					t.Errorf("%q leads to %q in %s, and not to %q in %s", want[0], line, got.File, want[2], want[1])
				}
			}
		})
	}
}

func TestACRDIsCutShortUnlessAStepMayReachIt(t *testing.T) {
	crd := "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: fleets.example.com\n" +
		"spec:\n  group: example.com\n" + strings.Repeat("  # a long schema\n", 400)
	const patch = "patches:\n- patch: '- {op: replace, path: /spec/group, value: example.org}'\n  target: "
	for steps, want := range map[string]bool{
		"namespace: shop\n":                          true,
		patch + "{kind: Deployment}\n":               true,
		patch + "{name: ships.example.com}\n":        true,
		patch + "{name: fleets.example.com}\n":       false,
		patch + "{kind: CustomResourceDefinition}\n": false,
		patch + "{name: 'fleets.*'}\n":               false,
	} {
		files := diskOf(map[string]string{"kustomization.yaml": "resources: [crd.yaml]\n" + steps, "crd.yaml": crd})
		if got := mustBuild(t, Load(files, "kustomization.yaml"))[0].IsAbridged(); got != want {
			t.Errorf("got %v for:\n%s", got, steps)
		}
	}
}

func TestACRDsSchemasAreLeftOutUnlessAStepMayReachThem(t *testing.T) {
	const head = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          bucket: {type: string}
`
	crd := head + strings.Repeat("# at the margin\n\n", 400) + "    subresources: {status: {}}\n"
	const patch = "patches:\n- target: {kind: CustomResourceDefinition}\n  patch: "
	const replacement = "replacements:\n- sourceValue: v2\n  targets:\n  - select: {name: backups.example.com}\n    fieldPaths: "
	for steps, want := range map[string]bool{
		patch + "'- {op: replace, path: /spec/scope, value: Cluster}'":      true,
		patch + "'- {op: replace, path: /spec/versions/0/name, value: v2}'": false,
		patch + "'- {op: copy, from: /spec, path: /status}'":                false,
		replacement + "[spec.group]":                                        true,
		replacement + "[spec.versions.0.name]":                              false,
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(crd, "\n", lineEnd)
			files := diskOf(map[string]string{"kustomization.yaml": "resources: [crd.yaml]\n" + steps, "crd.yaml": text})
			o := mustBuild(t, Load(files, "kustomization.yaml"))[0]
			if got := o.Unseen() != nil; got != want || got == strings.Contains(o.Text, "bucket") || !strings.Contains(o.Text, "subresources") {
				t.Errorf("%s\nbuilds:\n%s", steps, o.Text)
			}
		}
	}
}

func TestObjectsThatDifferOnlyInAQuoteArePrintedApart(t *testing.T) {
	for _, value := range []string{`1`, `"1"`, `1`} {
		files := diskOf(map[string]string{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": settingsMap + "  size: " + value})
		if text := mustBuild(t, Load(files, "kustomization.yaml"))[0].Text; !strings.Contains(text, "size: "+value+"\n") {
			t.Errorf("%s is printed as:\n%s", value, text)
		}
	}
}

// TestEqualsKustomize compares what is built with `kustomize build`, wherever kustomize is on the PATH.
// It takes the project's own kustomizations, or else all those under the folder that YAMEND_KUSTOMIZATIONS names.
func TestEqualsKustomize(t *testing.T) {
	if _, err := exec.LookPath("kustomize"); err != nil {
		t.Skip("kustomize is not on the PATH")
	}
	root := os.Getenv("YAMEND_KUSTOMIZATIONS")
	if root == "" {
		root = t.TempDir()
		own := fstest.MapFS{}
		for name, text := range shop(t) {
			own[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(root, own); err != nil {
			t.Fatal(err)
		}
	}
	files := disk{source.New(os.DirFS(root))}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if classify.IsKustomization(name) {
			t.Run(name, func(t *testing.T) { compareWithKustomize(t, LoadWhole(files, name), root) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func compareWithKustomize(t *testing.T, plan *Plan, root string) {
	// The real program would fetch or run what the plan omits.
	if plan.Omitted != nil || plan.IsComponent() || plan.Stop != nil {
		t.Skip("it is not built whole")
	}
	folder := filepath.Join(root, filepath.FromSlash(path.Dir(plan.Root)))
	printed, realErr := exec.CommandContext(t.Context(), "kustomize", "build", "--load-restrictor=LoadRestrictionsNone", folder).Output()
	objects, err := plan.Build()
	if (err == nil) != (realErr == nil) {
		t.Fatalf("got %v, and kustomize %v", err, realErr)
	}
	var want []string
	for text := range strings.SplitSeq("\n"+string(printed), "\n---") {
		if strings.TrimSpace(text) != "" {
			want = append(want, strings.TrimSpace(text))
		}
	}
	for _, o := range objects {
		if !slices.Contains(want, strings.TrimSpace(o.Text)) {
			t.Errorf("kustomize builds no such object:\n%s", o.Text)
		}
	}
	if len(objects) != len(want) {
		t.Errorf("got %d objects, and kustomize %d", len(objects), len(want))
	}
}

// FuzzOrigins changes one file of the project. Whatever is then built must lead back to places that exist,
// and every repair of a failure must fit its file.
func FuzzOrigins(f *testing.F) {
	names := []string{live, "live/limits.yaml", "live/ready.yaml", "base/web.yaml", "base/list.yaml", "base/kustomization.yaml"}
	for i, name := range names {
		f.Add(uint8(i), shop(f)[name])
		f.Add(uint8(i), strings.Replace(shop(f)[name], "spec", "spce", 1))
	}
	original := shop(f)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		texts := maps.Clone(original)
		texts[names[int(which)%len(names)]] = text
		files := diskOf(texts)
		assertExists := func(place Place) {
			// A text that lacks its last line end is read with one.
			if files.Stat(place.File) != source.File || place.Start < 0 || place.Start > place.End || place.End > len(files.Text(place.File))+1 {
				t.Fatalf("there is no place %+v", place)
			}
		}
		plan := Load(files, live)
		objects, err := plan.Build()
		if err != nil && plan.Stop == nil {
			index, failure := plan.Locate()
			before, _ := plan.BuildFirst(index)
			for _, slip := range plan.SlipsOf(plan.Steps[index], before, failure) {
				assertExists(slip.Place)
				for _, repair := range slip.Repairs {
					if _, err := model.Apply(files.Text(slip.File)+"\n", repair.Edits); err != nil {
						t.Fatalf("%s: %v", repair.Title, err)
					}
				}
			}
		}
		for _, o := range objects {
			for _, n := range o.Tree().Nodes {
				assertExists(o.Origin(n).Where(n, n.Begin()))
			}
			for _, unused := range o.Unused() {
				for _, span := range unused.spans() {
					assertExists(Place{unused.File, span})
				}
			}
		}
	})
}
