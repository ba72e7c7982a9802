// Package fixer finds why a consumer will refuse a manifest, and mends it with byte edits.
// The app, `yamend check` and `yamend fix` all go through it.
package fixer

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/yamend/yamend/fixer/internal/project"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/fixer/internal/rules/terraform"
	"github.com/yamend/yamend/model"
)

// Options say whom to check for, and what surrounds the files. The zero value checks each file alone.
type Options struct {
	// Target is the consumer to check for. If it is zero, each file tells its own.
	Target model.Target
	// Ignore names the rules to leave out.
	Ignore []string
	// FS holds what surrounds the files: charts, kustomizations and CRDs.
	FS fs.FS
	// Locate turns a file's path into its name in FS. The default only makes the separators slashes.
	Locate func(path string) string
	// Paths are all the files that will be checked, and CRDs the files whose definitions are known to be the cluster's.
	Paths, CRDs []string
	// Kubeadm returns the release of the installed kubeadm. It is called only for a kubeadm file.
	Kubeadm func() (model.Release, bool)
}

// Checker checks the files of one project. It is safe for concurrent use.
type Checker struct {
	options Options
	project *project.Project
	rules   []*rule.Rule
}

// New makes a checker. It reads nothing until a file is checked.
func New(options Options) *Checker { return newChecker(options, rules.All()) }

// newChecker takes the rules as an argument, so that a test can put a bad one to the engine.
func newChecker(options Options, list []*rule.Rule) *Checker {
	if options.Locate == nil {
		options.Locate = filepath.ToSlash
	}
	locateAll := func(paths []string) []string {
		names := make([]string, len(paths))
		for i, path := range paths {
			names[i] = options.Locate(path)
		}
		return names
	}
	return &Checker{options, project.New(options.FS, locateAll(options.Paths), locateAll(options.CRDs)), list}
}

// For returns a checker of the same project for another target.
func (c *Checker) For(target model.Target) *Checker {
	other := *c
	other.options.Target = target
	return &other
}

// Reached returns the paths of the resources, patches and kustomizations that a
// kustomization leads to on the local disk. For any other file it returns nil.
func (c *Checker) Reached(path string) []string {
	name := c.options.Locate(path)
	if !project.IsKustomization(name) {
		return nil
	}
	var paths []string
	for _, reached := range c.project.Reached(name) {
		paths = append(paths, beside(path, name, reached))
	}
	return paths
}

// beside spells the path of another file of the project as the user spelt a known one.
func beside(path, name, other string) string {
	relative, err := filepath.Rel(filepath.Dir(filepath.FromSlash(name)), filepath.FromSlash(other))
	if err != nil {
		return other
	}
	return filepath.Join(filepath.Dir(path), relative)
}

// Report is what a check found in one file. It never changes.
type Report struct {
	File model.File
	// Target is whom the file was checked for. It has no consumer for YAML that is no manifest.
	Target model.Target
	// Basis says how the target was chosen.
	Basis string
	// StaticPod is true for a file in a folder that a kubelet runs pods from.
	StaticPod bool
	// Owner is the path of the kustomization or Chart.yaml that the file belongs to, if any.
	Owner     string
	Documents []model.Document
	// Findings are in the order of the text.
	Findings []model.Finding

	checker *Checker
	context *rule.Context
	memory  *memory
	// broken counts the documents that do not parse.
	broken int
}

// Check checks a file. It fails only for a file that is over a limit.
func (c *Checker) Check(file model.File) (*Report, error) { return c.check(file, nil) }

// Adopt returns a report as this checker would make it: the same one, if it did.
func (c *Checker) Adopt(report *Report) (*Report, error) {
	if report.checker == c {
		return report, nil
	}
	return c.check(report.File, report.memory)
}

func (c *Checker) check(file model.File, known *memory) (*Report, error) {
	run := c.begin(file, known)
	outcome := run.file(run.text, file.Encoding, 0)
	if outcome.err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, outcome.err)
	}
	return run.report(outcome), nil
}

// Reached is Checker.Reached in the report's project.
func (r *Report) Reached(path string) []string { return r.checker.Reached(path) }

// Locals names the local values of a Terraform file, as in "local.result".
func (r *Report) Locals() []string { return terraform.Locals(r.File.Text) }

// Count returns how many findings have a severity.
func (r *Report) Count(severity model.Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// Status is the worst status of the file's documents.
func (r *Report) Status() model.Status {
	worst := model.StatusOK
	for i := range r.Documents {
		worst = max(worst, r.Documents[i].Status)
	}
	return worst
}
