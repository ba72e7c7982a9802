package fixer

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// numberedLines repeats a format, with the numbers from 0 on as its argument.
func numberedLines(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func findingsOfRule(report *Report, name string) []model.Finding {
	var found []model.Finding
	for _, finding := range report.Findings {
		if finding.Rule == name {
			found = append(found, finding)
		}
	}
	return found
}

func TestFaultsAreFoundAmongManyEntries(t *testing.T) {
	const many = 1200
	selector := "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n" +
		"spec:\n  selector:\n    matchLabels:\n" + numberedLines("      key%d: a\n", many)
	template := "  template:\n    spec:\n      containers: [{name: web, image: nginx}]\n" +
		"    metadata:\n      labels:\n" + numberedLines("        key%d: b\n", many)
	tests := []struct {
		rule, target, text string
		want               int
	}{
		{
			rule:   "kind-twice",
			target: "kubeadm@1.34",
			text:   numberedLines("---\n"+sample.Cluster+"clusterName: c%d\n", many),
			want:   many - 1,
		},
		{
			rule:   "field-in-wrong-kind",
			target: "kubeadm@1.34",
			text:   sample.Cluster + numberedLines("unknown%d: 1\n", many) + "maxPods: 200\n",
			want:   1,
		},
		{
			rule:   "field-in-wrong-kind",
			target: "kubeadm@1.34",
			text:   numberedLines("---\n"+sample.Cluster+"maxPods: %d\n", many),
			want:   many,
		},
		{
			rule:   "selector-mismatch",
			target: "kubectl",
			text:   selector + template,
			want:   many,
		},
		{
			rule:   "mount-without-volume",
			target: "kubectl",
			text: sample.Container +
				"    volumeMounts:\n" + numberedLines("    - {name: lost%[1]d, mountPath: /m%[1]d}\n", many) +
				"  volumes:\n" + numberedLines("  - {name: v%d, emptyDir: {}}\n", many),
			want: many,
		},
		{
			rule:   "invalid-name",
			target: "kubectl",
			text:   sample.ConfigMap + "data:\n  " + strings.Repeat("k", 100) + "/x: a\n",
			want:   1,
		},
	}
	for _, test := range tests {
		t.Run(test.rule, func(t *testing.T) {
			got := len(findingsOfRule(checkText(t, test.target, test.text), test.rule))
			if got != test.want {
				t.Errorf("got %d findings, want %d", got, test.want)
			}
		})
	}
}

func TestEveryMissingFileIsReportedThoughFewGetASuggestion(t *testing.T) {
	const many = 200
	file := model.File{Path: "kustomization.yaml", Text: "resources:\n" + numberedLines("- part%d.yml\n", many)}
	folder := fstest.MapFS{file.Path: {Data: []byte(file.Text)}}
	for i := range many {
		folder[fmt.Sprintf("part%d.yaml", i)] = &fstest.MapFile{}
	}
	found := findingsOfRule(golden{beside: folder}.check(t, file), "broken-reference")
	if len(found) != many {
		t.Fatalf("got %d findings, want %d", len(found), many)
	}
	if len(found[0].Fixes) == 0 || len(found[many-1].Fixes) > 0 {
		t.Errorf("the first missing file must get a suggestion, and the last none")
	}
}

func TestAStaticPodWithManyCopiesNamesTheOneThatWins(t *testing.T) {
	file := model.File{Path: "kubernetes/manifests/web.yaml", Text: sample.Container}
	folder := fstest.MapFS{}
	for _, suffix := range []string{"", ".1", ".2", ".3"} {
		folder[file.Path+suffix] = &fstest.MapFile{Data: []byte(file.Text)}
	}
	report := golden{beside: folder}.check(t, file)
	if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Message, "`web.yaml.3`") {
		t.Errorf("want one finding that names web.yaml.3, got:\n%s", listFindings(report))
	}
}
