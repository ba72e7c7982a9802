package fixer

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

func oldIngress(name string) string {
	return "apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata:\n  name: " + name + "\nspec:\n" +
		"  backend:\n    serviceName: web\n    servicePort: 80\n"
}

func fixAll(t *testing.T, tree files) files {
	t.Helper()
	fixed, _, err := Open(tree.options()).Fix(t.Context(), BestFixes)
	if err != nil {
		t.Fatal(err)
	}
	saved := maps.Clone(tree)
	for _, file := range fixed.Changed() {
		saved[file.Path] = file.Text
	}
	return saved
}

func assertAllOK(t *testing.T, tree files) {
	t.Helper()
	w := Open(tree.options())
	for path, text := range tree {
		if report := mustCheck(t, w, path); report.Status() != model.StatusOK {
			t.Errorf("%s is %s:\n%s%s", path, report.Status(), listFindings(report), text)
		}
	}
}

func TestAnUpgradeTakesItsPatchesAlong(t *testing.T) {
	const annotate = "  patch: '- {op: add, path: /metadata/annotations/tier, value: front}'\n"
	for name, tree := range map[string]files{
		"a patch whose fields move too": {
			"kustomization.yaml": "resources: [a.yaml]\npatches:\n- path: patch.yaml\n",
			"a.yaml":             oldIngress("a"),
			"patch.yaml":         strings.Replace(oldIngress("a"), "80", "8080", 1),
		},
		"an inline patch, with CRLF": {
			"kustomization.yaml": strings.ReplaceAll("resources: [a.yaml]\npatches:\n- patch: |-\n    "+
				strings.ReplaceAll(oldIngress("a"), "\n", "\n    ")+"# the end\n", "\n", "\r\n"),
			"a.yaml": oldIngress("a"),
		},
		"a target that two objects share": {
			"kustomization.yaml": "resources: [a.yaml, b.yaml]\npatches:\n- target: {group: extensions, kind: Ingress}\n" + annotate,
			"a.yaml":             oldIngress("a"),
			"b.yaml":             oldIngress("b"),
		},
		"two overlays": {
			"base/kustomization.yaml": "resources: [a.yaml]\n",
			"base/a.yaml":             oldIngress("a"),
			"live/kustomization.yaml": "resources: [../base]\npatches:\n- target: {version: v1beta1}\n" + annotate,
			"test/kustomization.yaml": "resources: [../base]\npatches:\n- target: {group: extensions}\n" + annotate,
		},
	} {
		t.Run(name, func(t *testing.T) { assertAllOK(t, fixAll(t, tree)) })
	}
}

func TestAnUpgradeThatAPointerCannotFollowIsNotMade(t *testing.T) {
	tree := files{
		"kustomization.yaml": "resources: [a.yaml]\npatches:\n- target: {kind: Ingress}\n" +
			"  patch: '- {op: replace, path: /spec/backend/servicePort, value: 8080}'\n",
		"a.yaml": oldIngress("a"),
	}
	if fixed := fixAll(t, tree); !maps.Equal(fixed, tree) {
		t.Errorf("got %v", fixed)
	}
	if help := mustCheck(t, Open(tree.options()), "a.yaml").Findings[0].Help; !strings.Contains(help, "would change what") {
		t.Errorf("the help is %q", help)
	}
}

func TestAJointFixIsMadeOnlyAsAWhole(t *testing.T) {
	tree := files{
		"kustomization.yaml": "resources: [a.yaml]\npatches:\n- path: patch.yaml\n",
		"a.yaml":             oldIngress("a"),
		"patch.yaml":         oldIngress("a"),
	}
	w := Open(tree.options())
	report := mustCheck(t, w, "a.yaml")
	found := report.Findings[0]
	if BestFixes(found) != nil || mustFix(t, report, BestFixes).File != report.File {
		t.Error("a caller who knows only one file can make a part of the fix")
	}
	joined, err := w.WithJoint(found.Joint)
	if err != nil || len(joined.Changed()) != 2 || mustCheck(t, joined, "patch.yaml").Status() != model.StatusOK {
		t.Errorf("got %v", err)
	}
}

func TestAFixThatAPatchDependsOnIsWithdrawn(t *testing.T) {
	tree := files{
		"kustomization.yaml": "resources: [pod.yaml]\npatches:\n- target: {kind: Pod}\n" +
			"  patch: '- {op: add, path: /spec/containers/0/Args/-, value: --quiet}'\n",
		"pod.yaml": sample.Container + "    Args: [--once]\n",
	}
	if fixed := fixAll(t, tree); fixed["pod.yaml"] != tree["pod.yaml"] {
		t.Errorf("got:\n%s", fixed["pod.yaml"])
	}
}

func TestAnUnsavedFileCountsInTheBuild(t *testing.T) {
	w := Open(files{
		"kustomization.yaml": "resources: [pod.yaml]\npatches:\n- path: patch.yaml\n",
		"pod.yaml":           sample.Container,
		"patch.yaml":         sample.Pod + "    tty: true\n",
	}.options())
	renamed := w.With(model.File{Path: "pod.yaml", Text: strings.Replace(sample.Container, "web", "api", 1)})
	if got := listFindings(mustCheck(t, renamed, "patch.yaml")); !strings.Contains(got, "unmatched-patch") {
		t.Errorf("got:\n%s", got)
	}
	if got := listFindings(mustCheck(t, w, "patch.yaml")); got != "" {
		t.Errorf("the earlier workspace has:\n%s", got)
	}
}

func TestAValueIsNoFaultOnlyIfEveryOverlayReplacesIt(t *testing.T) {
	tree := files{
		"base/kustomization.yaml": "resources: [pod.yaml]\n",
		"base/pod.yaml":           sample.Container + "    imagePullPolicy: FROM_OVERLAY\n",
		"live/kustomization.yaml": "resources: [../base]\npatches:\n- path: patch.yaml\n",
		"live/patch.yaml":         sample.Pod + "    imagePullPolicy: Always\n",
	}
	assertAllOK(t, tree)
	for _, other := range []string{"resources: [../base]\n", "resources: [../base]\nnamespace: test\n"} {
		tree["test/kustomization.yaml"] = other
		if report := mustCheck(t, Open(tree.options()), "base/pod.yaml"); report.Count(model.Error) != 1 {
			t.Errorf("beside %q it has:\n%s", other, listFindings(report))
		}
	}
}

func TestAKustomizationOverALimitIsNotCalledOK(t *testing.T) {
	w := Open(files{"kustomization.yaml": "resources: [a.yaml]\nnamespace: shop\n", "a.yaml": manyDocuments(1100, 1)}.options())
	for _, path := range []string{"kustomization.yaml", "a.yaml"} {
		if got := mustCheck(t, w, path).Documents[0].Unchecked; !strings.Contains(got, "more than 1,000 documents") {
			t.Errorf("%s: got %q", path, got)
		}
	}
}

func TestWhatAnOverlayBuildsLeadsBackToItsFiles(t *testing.T) {
	w := Open(files{
		"kustomization.yaml": "resources: [pod.yaml, settings.yaml]\nimages:\n- name: nginx\n  newTag: stable\n",
		"pod.yaml":           sample.Container,
		"settings.yaml":      sample.ConfigMap,
	}.options())
	rendering := mustCheck(t, w, "pod.yaml").Render()
	line := slices.Index(strings.Split(rendering.Text, "\n"), "  - image: nginx:stable")
	want := []model.Origin{{Path: "pod.yaml", Line: 8}, {Path: "kustomization.yaml", Line: 4}}
	if line < 0 || !slices.Equal(rendering.Origins[line], want) || strings.Contains(rendering.Text, "ConfigMap") {
		t.Errorf("got %v for:\n%s", rendering.Origins, rendering.Text)
	}
}
