package fixer

import (
	"context"

	"github.com/yamend/yamend/fixer/internal/engine"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/model"
)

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
	// Unreached are the lines of a chart's template that none of the values which were tried have rendered.
	Unreached []model.LineRange
	// Needs says what a chart lacks to be checked further, and a person can supply: a value, a subchart or a file.
	Needs []string

	workspace *Workspace
	result    *engine.Result
	// checker is the one that made the report or its first version, if any did.
	checker *Checker
}

func (w *Workspace) reportOf(result *engine.Result) *Report {
	return &Report{
		File:      result.File,
		Target:    result.Target,
		Basis:     result.Basis,
		StaticPod: result.StaticPod,
		Owner:     result.Owner,
		Documents: result.Documents,
		Findings:  result.Findings,
		Unreached: result.Unreached,
		Needs:     result.Needs,
		workspace: w,
		result:    result,
	}
}

// Workspace returns the workspace in which the report was made.
func (r *Report) Workspace() *Workspace { return r.workspace }

// Reached is Workspace.Reached in the report's workspace.
func (r *Report) Reached(path string) []string { return r.workspace.Reached(path) }

// Locals names the local values of a Terraform file, as in "local.result".
func (r *Report) Locals() []string { return hclcode.Locals(r.File.Text) }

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

// Fix makes the chosen fixes in this file alone, and checks again, until nothing changes.
// It returns the report of the result.
func (r *Report) Fix(choose Choice) (*Report, []Applied, error) {
	withoutJoint := func(f model.Finding) *model.Fix {
		if f.Joint != nil {
			return nil
		}
		return choose(f)
	}
	fixed, applied, err := r.workspace.fix(context.Background(), []string{r.File.Path}, withoutJoint)
	if err != nil {
		return nil, nil, err
	}
	if len(applied) == 0 {
		return r, nil, nil
	}
	report, err := r.in(fixed, r.File.Path)
	return report, applied, err
}

// With makes some of the report's fixes and checks the documents that they touch again.
// It refuses a file that SOPS has encrypted, even with no fixes, so that a caller can ask beforehand.
func (r *Report) With(fixes ...*model.Fix) (*Report, error) {
	file, err := r.result.Edited(fixes)
	if err != nil {
		return nil, err
	}
	if len(fixes) == 0 {
		return r, nil
	}
	return r.Revised(file)
}

// Revised checks another version of the file, parsing only the documents that differ.
func (r *Report) Revised(file model.File) (*Report, error) {
	return r.in(r.workspace.With(file), file.Path)
}

// in makes the report that follows this one, in another workspace.
func (r *Report) in(workspace *Workspace, path string) (*Report, error) {
	report, err := workspace.Check(context.Background(), path)
	if err != nil {
		return nil, err
	}
	report.checker = r.checker
	return report, nil
}
