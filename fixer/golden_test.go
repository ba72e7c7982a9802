package fixer

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const goldenFolder = "../testdata/rules"

// golden is an archive: options, the input, files beside it, and the expected findings and fixed text.
type golden struct {
	path, rule string
	archive    *txtar.Archive
	target     model.Target
	file       model.File
	beside     fstest.MapFS
	// hiddenBy names the rule that must report on a silent input which is faulty in another way.
	hiddenBy string
	// onNode is true where the files beside the input are those of a machine to hold it against.
	onNode bool
	// isValues is true where the input is given with -f to the chart beside it.
	isValues bool
}

// fakeMachine has one address. A file whose name ends in .sock is a socket, and a folder named root is closed.
type fakeMachine struct{ fstest.MapFS }

func (m fakeMachine) Stat(name string) (fs.FileInfo, error) {
	if strings.HasPrefix(name, "root/") {
		return nil, fs.ErrPermission
	}
	if strings.HasSuffix(name, ".sock") && m.MapFS[name] != nil {
		return fstest.MapFS{name: {Mode: fs.ModeSocket}}.Stat(name)
	}
	return m.MapFS.Stat(name)
}

func (fakeMachine) Addresses() ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("127.0.0.1"), netip.MustParseAddr(sample.NodeAddress)}, nil
}

func (g golden) options(path string) Options {
	options := Options{Target: g.target, FS: g.beside, Paths: []string{path}, Machine: fakeMachine{g.beside}, OnNode: g.onNode}
	if g.isValues {
		options.Values = []string{path}
	}
	return options
}

// isSilent reports whether an archive holds an input on which its rule must report nothing.
func isSilent(path string) bool { return strings.HasPrefix(filepath.Base(path), "silent") }

// goldens returns the inputs on which their rule must report.
func goldens(t testing.TB) []golden {
	paths, _ := filepath.Glob(goldenFolder + "/*/*.txtar")
	return readArchives(t, slices.DeleteFunc(paths, isSilent))
}

func readArchives(t testing.TB, paths []string) []golden {
	var all []golden
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		g := golden{path: path, rule: filepath.Base(filepath.Dir(path)), archive: archive, beside: fstest.MapFS{}}
		isToBeRewritten := func(f txtar.File) bool { return *update && (f.Name == "findings" || f.Name == "fixed") }
		archive.Files = slices.DeleteFunc(archive.Files, isToBeRewritten)
		for _, file := range archive.Files {
			g.beside[file.Name] = &fstest.MapFile{Data: file.Data}
		}
		g.file = model.File{Path: archive.Files[0].Name, Text: string(archive.Files[0].Data)}
		for option := range strings.Lines(string(archive.Comment)) {
			switch name, value, _ := strings.Cut(strings.TrimSpace(option), ": "); name {
			case "for":
				g.target = mustTarget(t, value)
			case "on-node":
				g.onNode = true
			case "values":
				g.isValues = true
			case "hidden-by":
				g.hiddenBy = value
			case "encoding":
				g.file.Encoding = model.Encoding{UTF16: true, BOM: true}
			case "final-newline":
				g.file.Text = strings.TrimSuffix(g.file.Text, "\n")
			}
		}
		all = append(all, g)
	}
	return all
}

func (g golden) name() string {
	return g.rule + "/" + strings.TrimSuffix(filepath.Base(g.path), ".txtar")
}

func mustTarget(t testing.TB, text string) model.Target {
	if text == "" {
		return model.Target{}
	}
	target, _, err := model.ParseTarget(text)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func (g golden) check(t testing.TB, file model.File) *Report {
	t.Helper()
	report, err := New(g.options(file.Path)).Check(file)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func checkText(t testing.TB, target, text string) *Report {
	t.Helper()
	return golden{target: mustTarget(t, target)}.check(t, model.File{Path: "input.yaml", Text: text})
}

func mustFix(t testing.TB, report *Report, choose Choice) *Report {
	t.Helper()
	fixed, _, err := report.Fix(choose)
	if err != nil {
		t.Fatal(err)
	}
	return fixed
}

func listFindings(report *Report) string {
	var out strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&out, "%d-%d %s %s: %s\n", f.Line, f.EndLine, f.Severity, f.Rule, f.Message)
		for _, fix := range f.Fixes {
			fmt.Fprintf(&out, "    %s: %s\n", map[bool]string{true: "safe", false: "review"}[fix.Safe], fix.Title)
		}
	}
	return out.String()
}

func TestGoldenFiles(t *testing.T) {
	for _, g := range goldens(t) {
		t.Run(g.name(), func(t *testing.T) {
			report := g.check(t, g.file)
			if !slices.ContainsFunc(report.Findings, func(f model.Finding) bool { return f.Rule == g.rule }) {
				t.Errorf("no finding of the rule:\n%s", listFindings(report))
			}
			got := []txtar.File{{Name: "findings", Data: []byte(listFindings(report))}}
			if fixed := mustFix(t, report, BestFixes); fixed.File.Text != g.file.Text {
				got = append(got, txtar.File{Name: "fixed", Data: []byte(fixed.File.Text)})
			}
			if *update {
				g.archive.Files = append(g.archive.Files, got...)
				if err := os.WriteFile(g.path, txtar.Format(g.archive), 0o644); err != nil {
					t.Fatal(err)
				}
				return
			}
			start := slices.IndexFunc(g.archive.Files, func(f txtar.File) bool { return f.Name == "findings" })
			if start < 0 {
				t.Fatal("the archive has no findings yet: run with -update")
			}
			gotText := txtar.Format(&txtar.Archive{Files: got})
			wantText := txtar.Format(&txtar.Archive{Files: g.archive.Files[start:]})
			if !bytes.Equal(gotText, wantText) {
				t.Errorf("got:\n%s\nwant:\n%s", gotText, wantText)
			}
		})
	}
}

func TestEveryRuleHasAWorkingExampleAndAGoldenFile(t *testing.T) {
	names := map[string]bool{}
	for _, each := range rules.All() {
		if names[each.Name] || each.Summary == "" || each.Explanation == "" || len(each.Effects) == 0 {
			t.Errorf("%s is listed twice, or lacks part of its manual", each.Name)
		}
		if names[each.Name] = true; each == rule.InternalError {
			continue
		}
		t.Run(each.Name, func(t *testing.T) {
			example := each.Example
			g := golden{target: mustTarget(t, example.For), beside: fstest.MapFS{}, onNode: example.OnNode, isValues: example.IsValues,
				file: model.File{Path: cmp.Or(example.Path, "input.yaml"), Text: example.Bad, Encoding: example.Encoding}}
			g.beside[g.file.Path] = &fstest.MapFile{Data: []byte(example.Bad)}
			for name, text := range example.Beside {
				g.beside[name] = &fstest.MapFile{Data: []byte(text)}
			}
			report := g.check(t, g.file)
			isOfOtherRule := func(f model.Finding) bool { return f.Rule != each.Name }
			if len(report.Findings) == 0 || slices.ContainsFunc(report.Findings, isOfOtherRule) {
				t.Errorf("the example must show this rule and no other:\n%s", listFindings(report))
			}
			fixed := mustFix(t, report, BestFixes)
			if fixed.File.Text != example.Good() || example.Was != "" && len(fixed.Findings) > 0 {
				t.Errorf("got:\n%s%s\nwant:\n%s", fixed.File.Text, listFindings(fixed), example.Good())
			}
			files, _ := filepath.Glob(filepath.Join(goldenFolder, each.Name, "*.txtar"))
			if len(slices.DeleteFunc(files, isSilent)) == 0 {
				t.Errorf("%s/%s has no golden file", goldenFolder, each.Name)
			}
		})
	}
}

func TestEveryRuleIsSilentOnItsNearMisses(t *testing.T) {
	for _, each := range Rules() {
		paths, _ := filepath.Glob(filepath.Join(goldenFolder, each.Name, "silent*.txtar"))
		if len(paths) == 0 {
			t.Errorf("%s/%s has no silent.txtar", goldenFolder, each.Name)
		}
		for _, g := range readArchives(t, paths) {
			t.Run(g.name(), g.assertSilent)
		}
	}
}

// assertSilent wants no finding at all, but for those of the rule whose fault hides the answer.
func (g golden) assertSilent(t *testing.T) {
	report := g.check(t, g.file)
	for _, found := range report.Findings {
		if found.Rule == g.rule || found.Rule != g.hiddenBy {
			t.Errorf("a false alarm on line %d: %s: %s", found.Line, found.Rule, found.Message)
		}
	}
	if g.hiddenBy != "" && len(report.Findings) == 0 {
		t.Errorf("%s does not report the fault that hides the answer", g.hiddenBy)
	}
}
