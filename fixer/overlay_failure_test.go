package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

func TestANoteOnAnOldReleaseHidesNoFailedBuild(t *testing.T) {
	// kustomize 4.0 has no `replacements`, and no release builds one without a target.
	w := Open(files{
		"kustomization.yaml": "resources: [pod.yaml]\nreplacements:\n- source: {kind: Pod}\n",
		"pod.yaml":           sample.Container,
	}.options())
	report := mustCheck(t, w, "kustomization.yaml")
	got := listFindings(report)
	if !strings.Contains(got, "field-not-in-release") || !strings.Contains(got, "build-failure") || report.Count(model.Error) != 1 {
		t.Errorf("got:\n%s", got)
	}
}
