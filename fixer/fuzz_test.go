package fixer

import (
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

var fuzzTargets = []string{"", "kubectl@1.34", "kubeadm@1.34", "kustomize", "terraform-split", "helm", "kubeadm@1.30", "terraform"}

var fuzzNames = []string{"input.yaml", "kustomization.yaml", "main.tf", "input.yaml"}

// FuzzFix covers the cutter, the tree, the layout search, the template and guard readers, every rule and the fix loop.
func FuzzFix(f *testing.F) {
	for _, g := range goldens(f) {
		target := max(0, slices.IndexFunc(fuzzTargets, func(name string) bool { return strings.HasPrefix(name, string(g.target.Consumer)) }))
		if len(g.file.Text) < 2000 {
			f.Add(g.file.Text, uint8(target+len(fuzzTargets)*max(0, slices.Index(fuzzNames, g.file.Path))))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		file, err := model.Decode(fuzzNames[int(choice)/len(fuzzTargets)%len(fuzzNames)], []byte(text))
		if err != nil || len(text) > 4000 {
			return
		}
		report, err := New(Options{Target: mustTarget(t, fuzzTargets[int(choice)%len(fuzzTargets)])}).Check(file)
		if err != nil {
			return // over a limit
		}
		fixed := mustFix(t, report, BestFixes)
		for _, r := range []*Report{report, fixed} {
			for _, found := range r.Findings {
				if found.Rule == rule.InternalError.Name || found.Start < 0 || found.Start > found.End || found.End > len(r.File.Text) || found.EndLine < found.Line {
					t.Fatalf("%+v", found)
				}
				r.Describe(found.Line)
			}
		}
		// What is a comment is certain only where the text parses. Some fixes edit the characters within one.
		if report.result.Broken == 0 && !strings.Contains(text, "{{") && !strings.ContainsAny(text, "\r\u0085\u2028\u2029") {
			assertKeepsComments(t, file.Text, fixed.File.Text)
		}
	})
}
