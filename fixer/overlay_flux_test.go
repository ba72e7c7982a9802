package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

const fluxKustomization = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: apps
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
  path: ./apps
`

func TestARenameOfAKeyThatFluxPatchesIsForReview(t *testing.T) {
	const (
		patch   = "patches:\n  - target: {kind: Pod}\n    patch: "
		removal = "'- {op: remove, path: /spec/containers/0/Args}'\n"
	)
	for spec, isSafe := range map[string]bool{
		patch + removal: false,
		patch + "|\n      - op: move\n        from: /spec/containers/0/Args\n        path: /spec/containers/0/args\n": false,
		patch + `'[{"op": "add", "path": "/spec/containers/0/Args/-", "value": "--quiet"}]'` + "\n":                   false,
		"components: [../quiet]\n": false,
		patch + "'- {op: add, path: /spec/containers/0/args/-, value: --quiet}'\n":       true,
		patch + "'- {op: replace, path: /spec/containers/0/image, value: nginx:1.28}'\n": true,
	} {
		// Flux takes a folder with a kustomization or without.
		for _, own := range []string{"apps/kustomization.yaml", "other/kustomization.yaml"} {
			w := Open(files{
				"cluster/apps.yaml":        fluxKustomization + "  " + spec,
				"apps/pod.yaml":            sample.Namespace + "---\n" + sample.Container + "    Args: [--once]\n    Tty: true\n",
				"quiet/kustomization.yaml": "kind: Component\npatches:\n- target: {kind: Pod}\n  patch: " + removal,
				own:                        "resources: [pod.yaml]\n",
			}.options())
			report := mustCheck(t, w, "apps/pod.yaml")
			fixed := mustFix(t, report, SafeFixes).File.Text
			if strings.Contains(fixed, "args:") != isSafe || !strings.Contains(fixed, "tty:") {
				t.Errorf("with %s and %s the safe fixes give:\n%s", own, spec, fixed)
			}
			remarks := strings.Join(report.Findings[0].Fixes[0].Remarks, " ")
			if strings.Contains(remarks, "/spec/containers/0/Args") == isSafe {
				t.Errorf("with %s the remarks are %q", spec, remarks)
			}
		}
	}
}
