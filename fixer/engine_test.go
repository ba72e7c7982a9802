package fixer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

func TestSeverityFollowsTheRangeOfReleases(t *testing.T) {
	const autoscaler = `apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec: {maxReplicas: 2, scaleTargetRef: {kind: Deployment, name: web}}
`
	const newField = sample.Container + "    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]\n"
	const header = "# c\n---\n"
	for _, c := range []struct {
		target, text string
		want         model.Severity
	}{
		{"kubectl@1.34", autoscaler, model.Error},
		{"", autoscaler, model.Warning},
		{"kubectl@1.25", newField, model.Error},
		{"", newField, model.Note},
		{"kubectl@1.34", newField, 0},
		{"", header + sample.Cluster, model.Error},
		{"", header + sample.Namespace, model.Note},
		{"kubectl", header + sample.Namespace, 0},
		{"", header + "replicas: 2\n", 0},
	} {
		var got model.Severity
		for _, f := range checkText(t, c.target, c.text).Findings {
			got = max(got, f.Severity)
		}
		if got != c.want {
			t.Errorf("--for %q gives %q, want %q, for:\n%s", c.target, got, c.want, c.text)
		}
	}
}

func TestKubeadmReleaseComesFromTheProgramOrElseTheFile(t *testing.T) {
	file := model.File{Text: "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.29.4\n"}
	for want, installed := range map[string]func() (model.Release, bool){
		"kubeadm 1.29 to 1.30": func() (model.Release, bool) { return 0, false },
		"kubeadm 1.30":         func() (model.Release, bool) { return 130, true },
	} {
		if report, _ := New(Options{Kubeadm: installed}).Check(file); report.Target.String() != want {
			t.Errorf("got %s, want %s", report.Target, want)
		}
	}
}

func TestWhatCannotBeCheckedIsNeverOK(t *testing.T) {
	for _, text := range []string{
		"apiVersion: example.com/v1\nkind: Fleet\nmetadata: {name: a}\n",
		"replicas: 2\n",
		sample.ConfigMap + "{{- if .Values.a }}\n",
	} {
		if report := checkText(t, "", text); report.Status() != model.StatusNotChecked || len(report.Findings) > 0 {
			t.Errorf("%s: %s\n%s", text, report.Status(), listFindings(report))
		}
	}
}

func TestAcceptingAFixChecksOnlyItsDocumentAgain(t *testing.T) {
	report := checkText(t, "kubectl", manyDocuments(50, 1)+sample.ConfigMap+"data:\n  port: 80\n")
	after, err := report.With(report.Findings[0].Fixes[0])
	if err != nil || after.result.Parsed != 1 || len(after.Findings) != 0 {
		t.Errorf("%d documents parsed, %v", after.result.Parsed, err)
	}
}

func TestHostileInputEndsInAResultOrNamesTheLimit(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%d {<<: [*a%d, *a%d], b: [*a%d, *a%d]}\n", i, i, i-1, i-1, i-1, i-1)
	}
	for want, text := range map[string]string{
		"alias-explosion":            sample.ConfigMap + bomb + "data: *a59\n",
		"1,000 levels of nesting":    sample.ConfigMap + "data: " + strings.Repeat("[", 100_000),
		"limit of 1,000 levels":      strings.Repeat("- ", 2000) + "x\n",
		"1,000,000 lines and commas": "[" + strings.Repeat("1,", 1_100_000) + "]\n",
	} {
		report, err := New(Options{}).Check(model.File{Path: "input.yaml", Text: text})
		got := fmt.Sprint(err)
		if err == nil && !strings.Contains(listFindings(report), want) || err != nil && !strings.Contains(got, want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestSessionUndoesPastAWrite(t *testing.T) {
	report := checkText(t, "kubectl", sample.ConfigMap+"data:\n  port: 80\n")
	fixed, applied, _ := report.Fix(SafeFixes)
	session := NewSession(report).Accept(fixed, applied)
	if len(session.Unsaved()) != 1 || !session.Changed() {
		t.Fatal("the fix is not pending")
	}
	session.Saved = fixed.File
	undone, ok := session.Undo()
	if session.Changed() || !ok || !undone.Changed() || undone.Report() != report {
		t.Fatal("undo does not bring the original back as a change")
	}
	if redone, _ := undone.Redo(); redone.Changed() {
		t.Error("redo does not return to what was written")
	}
	other := checkText(t, "kustomize", fixed.File.Text)
	rechecked := session.Rechecked(other)
	if before, _ := rechecked.Undo(); rechecked.Report() != other || session.Report() != fixed || before.Report() != report {
		t.Error("another check of the same text does not replace just the current step")
	}
}

func TestWhatIsPassedOverIsSaid(t *testing.T) {
	chain := sample.ConfigMap + "data:\n  m0: &m0 {k0: v}\n"
	for i := 1; i < 70; i++ {
		chain += fmt.Sprintf("  m%d: &m%d {<<: *m%d, k%d: v}\n", i, i, i-1, i)
	}
	aliasedItems := "apiVersion: v1\nkind: List\nmetadata: {all: &all [{apiVersion: v1, kind: Pod}]}\nitems: *all\n"
	for want, text := range map[string]string{"more than 64": chain, "`List`": aliasedItems} {
		if got := checkText(t, "kubectl", text).Documents[0].Unchecked; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSizeHidesNoFault(t *testing.T) {
	wide := sample.ConfigMap + "  labels: &base {tier: web}\ndata:\n  tier: cache\n"
	for i := range 2000 {
		wide += fmt.Sprintf("  k%d: v\n", i)
	}
	deep := "{apiVersion: v1, kind: Namespace, metadata: {name: Shop}}"
	for range 10 {
		deep = "{apiVersion: v1, kind: List, items: [" + deep + "]}"
	}
	for want, text := range map[string]string{"merge-overwrites-key": wide + "  <<: *base\n", "invalid-name": deep} {
		if got := listFindings(checkText(t, "kubectl", text)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
