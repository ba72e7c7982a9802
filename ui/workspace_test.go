package ui

import (
	"net/netip"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// fleets holds a CRD whose own fault, a misspelt key, hides the type of `size`, and a resource with a wrong one.
var fleets = map[string]string{
	"crd.yaml": `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fleets.example.com
spec:
  group: example.com
  scope: Cluster
  names:
    kind: Fleet
    plural: fleets
  versions:
  - name: v1
    served: true
    storage: true
    shcema:
      openAPIV3Schema:
        type: object
        properties:
          size:
            type: integer
`,
	"north.yaml": "apiVersion: example.com/v1\nkind: Fleet\nmetadata:\n  name: north\nsize: large\n",
}

func (d driver) file(path string) *file {
	for _, f := range d.files {
		if f.path() == path {
			return f
		}
	}
	d.Fatalf("there is no %s", path)
	return nil
}

func (d driver) expectErrors(path string, want int, words ...string) {
	d.Helper()
	frame := d.keys(words...)
	got := d.file(path).shown.errors
	if got != want {
		d.Fatalf("after %q, %s has %d errors and not %d:\n%s", words, path, got, want, frame)
	}
}

func TestAFixInOneFileChangesAnothersFindingsUntilItIsUndone(t *testing.T) {
	for name, accept := range map[string][]string{"previewed": {"enter", "y"}, "by rule": {"r"}} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, 80, 24, fleets)
			d.expectErrors("north.yaml", 0)
			d.expectErrors("north.yaml", 1, accept...)
			d.expectErrors("north.yaml", 0, "u")
			d.expectErrors("crd.yaml", 1)
			d.expectErrors("north.yaml", 1, "ctrl+r")
			d.expectErrors("crd.yaml", 0)
		})
	}
}

func TestATypedValueAndAReloadReachTheOtherFiles(t *testing.T) {
	sound := strings.Replace(fleets["crd.yaml"], "shcema", "schema", 1)
	d := drive(t, 80, 24, map[string]string{"crd.yaml": sound, "north.yaml": fleets["north.yaml"]})
	d.expectErrors("north.yaml", 1, "tab", "f", "crd", "enter", "enter", "esc")
	d.expectErrors("north.yaml", 0, "G", "c", "ctrl+u", "string", "enter")
	d.expectErrors("north.yaml", 1, "u")

	err := os.WriteFile("crd.yaml", []byte(strings.Replace(sound, "integer", "string", 1)), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	d.expectErrors("north.yaml", 0, "R")
	d.expectErrors("north.yaml", 1, "u")
}

func TestTheOutcomeCountsWhatIsOnDisk(t *testing.T) {
	d := drive(t, 80, 24, fleets)
	d.keys("r", "]", "c", "7", "enter")
	d.expectErrors("north.yaml", 0)
	if d.outcome().Errors != 1 {
		t.Errorf("before the write: %s", d.outcome().Summary)
	}
	d.expect("Write 2 fixes to 2 files?", "w")
	d.keys("y")
	if d.outcome().Errors != 0 || !strings.Contains(read(t, "north.yaml"), "size: 7\n") {
		t.Errorf("after the write: %s\n%s", d.outcome().Summary, read(t, "north.yaml"))
	}
}

func TestUndoFindsTheEarlierCheckAgain(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{"a.yaml": configMap + "data:\n  a: 1\n"})
	first := &d.current().Findings[0]
	d.keys("a", "u")
	if &d.current().Findings[0] != first {
		t.Error("the file was checked anew")
	}
}

func TestAFileWithTwoPathsIsFixedAndWrittenUnderBoth(t *testing.T) {
	first := drive(t, 80, 24, map[string]string{"a.yaml": configMap + "data:\n  a: 1\n"})
	err := os.Symlink("a.yaml", "link.yaml")
	if err != nil {
		t.Skip(err)
	}
	first.config.Entries = paths.Expand([]string{"."}, nil)
	d := driveConfig(t, 80, 24, first.config)
	d.expectErrors("link.yaml", 0, "a")
	d.expect("2 files written", "w", "y")
}

func TestACheckerStandsInForTheWorkspace(t *testing.T) {
	check := func(checker *fixer.Checker, entry paths.Entry) (*fixer.Report, error) {
		if entry.Path != paths.Stdin {
			return nil, nil
		}
		return checker.Check(model.File{Path: "piped.yaml", Text: configMap + "data:\n  a: 1\n"})
	}
	entries := []paths.Entry{{Path: "other.json"}, {Path: paths.Stdin}}
	config := Config{Entries: entries, Checker: fixer.New(fixer.Options{}), Check: check}
	d := driveConfig(t, 80, 24, config.withWorkspace())
	d.expect("It goes to standard output", "a", "w", "y")
	if !strings.Contains(d.outcome().Piped.File.Text, `a: "1"`) {
		t.Errorf("got:\n%s", d.outcome().Piped.File.Text)
	}
}

func TestTypingReplacesAValueThatHasNoFix(t *testing.T) {
	pod := strings.Replace(ambiguous, "image: nginx\n    tty: on", "image: <your-image>", 1)
	d := drive(t, 80, 24, map[string]string{"a.yaml": strings.Replace(pod, "512MB", "1Gi", 1)})
	d.expect("image: nginx", "c", "nginx", "enter")
	d.expect("image: <your-image-2>", "u", "c", "backspace", "-2>", "enter")
}

func TestThePathIsLeftOutWhereTheIndentationIsInDoubt(t *testing.T) {
	const path = "spec.containers[0]."
	drive(t, 80, 24, map[string]string{"a.yaml": ambiguous}).expect(path)
	shifted := "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n     image: a\n"
	frame := drive(t, 80, 30, map[string]string{"a.yaml": shifted}).keys()
	if !strings.Contains(frame, "bad-indentation") || strings.Contains(frame, path) {
		t.Errorf("got:\n%s", frame)
	}
}

func TestTheEditorRefusesASOPSFile(t *testing.T) {
	const sealed = configMap + "sops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n"
	drive(t, 80, 24, map[string]string{"a.yaml": sealed}).expect("use `sops edit`", "e")
}

// bareMachine has no files and no addresses.
type bareMachine struct{ fstest.MapFS }

func (bareMachine) Addresses() ([]netip.Addr, error) { return nil, nil }

func TestAKeyHoldsTheFilesAgainstTheMachine(t *testing.T) {
	const text = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n" +
		"nodeRegistration:\n  criSocket: unix:///var/run/crio/crio.sock\n"
	d := drive(t, 80, 24, map[string]string{"kubeadm.yaml": text})
	d.expectErrors("kubeadm.yaml", 0)
	d.expectErrors("kubeadm.yaml", 1, "o")
	d.expectErrors("kubeadm.yaml", 0, "o")
}

// oldOverlay has an object in a removed version, and a patch that names that version too.
var oldOverlay = map[string]string{
	"apps/shop/kustomization.yaml": "resources:\n- budget.yaml\npatches:\n- path: patch.yaml\n",
	"apps/shop/budget.yaml":        "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\nspec:\n  selector:\n    matchLabels: {app: web}\n",
	"apps/shop/patch.yaml":         "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\nspec:\n  minAvailable: 1\n",
}

func TestAFixOfSeveralFilesIsOneStep(t *testing.T) {
	d := drive(t, 80, 40, oldOverlay)
	d.expect("patch.yaml", "enter")
	d.expect("Write 1 fix to 2 files?", "y", "w")
	if d.keys("n", "u"); len(d.changed()) > 0 {
		t.Errorf("undo left:\n%s", d.View())
	}
}

func TestLinesThatNoValuesReachAreNotShownAsFine(t *testing.T) {
	d := drive(t, 80, 24, map[string]string{
		"Chart.yaml":         chart["shop/Chart.yaml"],
		"templates/map.yaml": configMap + "{{- if eq .Release.Name \"other\" }}\ndata:\n  a: b\n{{- end }}\n",
	})
	const words = "2 lines not checked; no problems in the rest"
	d.expect(words)
	d.expect("ConfigMap settings ?", "f", "not checked", "enter")
	if outcome := d.outcome(); !outcome.HasUnchecked || !strings.Contains(outcome.Summary, words) {
		t.Errorf("got %+v", outcome)
	}
}

func TestTheOutcomeNamesFilesThatCouldNotBeRead(t *testing.T) {
	outcome := drive(t, 80, 24, map[string]string{"a.yaml": configMap, "b.yaml": "\x00"}).outcome()
	if !outcome.HasUnchecked || !strings.Contains(outcome.Summary, "1 file not read") {
		t.Errorf("got %+v", outcome)
	}
}
