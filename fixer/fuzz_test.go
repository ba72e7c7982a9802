package fixer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

var fuzzTargets = []string{"", "kubectl@1.34", "kubeadm@1.34", "kustomize", "terraform-split", "helm", "kubeadm@1.30", "terraform"}

var fuzzNames = []string{"input.yaml", "kustomization.yaml", "main.tf", "input.yaml"}

// FuzzFix covers the cutter, the tree, the layout search, the template and guard readers, every rule and the fix loop.
func FuzzFix(f *testing.F) {
	for _, g := range goldens(f) {
		isItsConsumer := func(name string) bool { return strings.HasPrefix(name, string(g.target.Consumer)) }
		target := max(0, slices.IndexFunc(fuzzTargets, isItsConsumer))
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
				isInText := found.Start >= 0 && found.Start <= found.End && found.End <= len(r.File.Text)
				if found.Rule == rule.InternalError.Name || !isInText || found.EndLine < found.Line {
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

// FuzzChart leads every finding of a chart back to its files, and makes every fix there.
func FuzzChart(f *testing.F) {
	const template, helpers, given = "templates/web.yaml", "templates/_helpers.tpl", "production.yaml"
	textOf := func(g golden, name string) string { return string(cmp.Or(g.beside[name], &fstest.MapFile{}).Data) }
	for _, g := range goldens(f) {
		// A chart that runs into a limit takes as long as a thousand others.
		if g.beside[template] != nil && g.rule != "render-limit" {
			f.Add(textOf(g, template), textOf(g, helpers), textOf(g, "values.yaml"), textOf(g, given))
		}
	}
	// So does one with a large number for `indent` or `range`. FuzzRender covers those.
	largeNumber := regexp.MustCompile(`\d{5}`)
	f.Fuzz(func(t *testing.T, templateText, helpersText, valuesText, givenText string) {
		if largeNumber.MatchString(templateText) || largeNumber.MatchString(helpersText) {
			return
		}
		texts := map[string]string{template: templateText, helpers: helpersText, "values.yaml": valuesText, given: givenText}
		disk := fstest.MapFS{"Chart.yaml": {Data: []byte(sample.ChartMetadata)}}
		for name, text := range texts {
			if _, err := model.Decode(name, []byte(text)); err != nil || len(text) > 2000 {
				return
			}
			disk[name] = &fstest.MapFile{Data: []byte(text)}
		}
		paths := slices.Sorted(maps.Keys(disk))
		before := Open(Options{FS: disk, Paths: paths, Values: []string{given}})
		after, _, err := before.Fix(t.Context(), BestFixes)
		if err != nil {
			t.Fatal(err)
		}
		for _, workspace := range []*Workspace{before, after} {
			for _, path := range paths {
				if report, err := workspace.Check(t.Context(), path); err == nil {
					assertWithinFile(t, report)
				}
			}
		}
	})
}

// assertWithinFile demands that no rule has failed, and that each finding and each fix lies within its text.
func assertWithinFile(t *testing.T, report *Report) {
	isWithin := func(span model.Span, text string) bool {
		return 0 <= span.Start && span.Start <= span.End && span.End <= len(text)
	}
	for _, found := range report.Findings {
		isBuiltWithin := found.Built == nil || isWithin(found.Built.Span, found.Built.Text)
		if found.Rule == rule.InternalError.Name || !isWithin(found.Span, report.File.Text) || !isBuiltWithin {
			t.Fatalf("%s: %+v", report.File.Path, found)
		}
		for _, fix := range found.Fixes {
			if _, err := model.Apply(report.File.Text, fix.Edits); err != nil {
				t.Fatalf("%s: %s: %v", report.File.Path, fix.Title, err)
			}
		}
	}
}
