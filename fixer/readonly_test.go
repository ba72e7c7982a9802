package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

const (
	ciphertext = "ENC[AES256_GCM,data:AAAA,iv:BBBB,tag:CCCC,type:str]"
	sopsEntry  = "sops:\n  mac: " + ciphertext + "\n  version: 3.9.0\n"
	sealedPod  = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  hostPID: " + ciphertext +
		"\n  restartPolicy: " + ciphertext + "\n  containers:\n  - name: " + ciphertext + "\n    image: nginx\n"
)

func TestACorrectSOPSFileIsShownAsNotChecked(t *testing.T) {
	for _, text := range []string{
		sealedPod + sopsEntry,
		sealedPod + "    volumeMounts:\n    - {name: a, mountPath: /a}\n  volumes:\n  - name: " + ciphertext + "\n" + sopsEntry,
		"apiVersion: " + ciphertext + "\nkind: " + ciphertext + "\nmetadata:\n  name: " + ciphertext + "\n" + sopsEntry,
		`{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "data": {"b": "` + ciphertext +
			`"}, "sops": {"mac": "` + ciphertext + `"}}`,
	} {
		for _, target := range []string{"", "kubectl"} {
			report := checkText(t, target, text)
			if report.Status() != model.StatusNotChecked || !strings.Contains(report.Documents[0].Unchecked, "SOPS") {
				t.Errorf("%s\nis %v:\n%s", text, report.Status(), listFindings(report))
			}
		}
	}
}

func TestAFaultOfASOPSFileHasHelpAndNoFix(t *testing.T) {
	for _, text := range []string{
		strings.Replace(sealedPod, "image:", "Image:", 1) + sopsEntry,
		strings.Replace(sealedPod, "  hostPID", "\thostPID", 1) + sopsEntry,
		sealedPod + sopsEntry + "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  port: 80\n",
	} {
		report := checkText(t, "", text)
		if report.Count(model.Error) == 0 {
			t.Errorf("no error in:\n%s", text)
		}
		for _, f := range report.Findings {
			if len(f.Fixes) > 0 || f.Askable || !strings.Contains(f.Help, "`sops edit input.yaml`") {
				t.Errorf("%s: %d fixes, and the help %q", f.Rule, len(f.Fixes), f.Help)
			}
		}
		_, err := report.With(&model.Fix{Edits: []model.Edit{{Text: "# a\n"}}})
		if err == nil {
			t.Error("an edit was let through")
		}
	}
}

func TestATemplateIsNamedAndNeverRepaired(t *testing.T) {
	const faulty = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  port: 80\n"
	for name, text := range map[string]string{
		"Jinja": faulty + "---\n{% if a %}\nb: {{ c }}\n\td: e\n{% endif %}\n",
		"ERB":   faulty + "  host: <%= host %>\n",
		"ytt":   "#@ load(\"@ytt:data\", \"data\")\n" + faulty,
	} {
		for _, target := range []string{"", "kubectl", "helm", "terraform"} {
			report := checkText(t, target, text)
			if mustFix(t, report, BestFixes).File.Text != text || !strings.Contains(report.Documents[0].Unchecked, name) {
				t.Errorf("%s for %q: %q\n%s", name, target, report.Documents[0].Unchecked, listFindings(report))
			}
		}
	}
}
