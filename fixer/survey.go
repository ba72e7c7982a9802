package fixer

import (
	"context"
	"slices"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/model"
)

// Stance is how one consumer takes a file.
type Stance struct {
	Consumer model.Consumer
	// Refusing lists the releases that refuse the file or lose part of it. The others take it.
	Refusing []model.Release
	// Reason is the first finding that the newest of them refuses.
	Reason model.Finding
	// Unchecked is true where not all could be checked, so that a release which is not listed may yet refuse the file.
	Unchecked bool

	findings []model.Finding
}

// ReasonIn returns the first finding that a release refuses. If that refuses none, and for 0, it returns Reason.
func (s Stance) ReasonIn(release model.Release) model.Finding {
	if index := s.firstRefusal(release); index >= 0 {
		return s.findings[index]
	}
	return s.Reason
}

func (s Stance) firstRefusal(release model.Release) int {
	return slices.IndexFunc(s.findings, func(f model.Finding) bool {
		return f.Refused && f.Affects.Consumer == s.Consumer && f.Affects.From <= release && release <= f.Affects.To
	})
}

// Survey checks the file for every consumer that could read it, in all its releases.
func (r *Report) Survey() []Stance {
	var stances []Stance
	for _, name := range r.result.Readers() {
		report, err := r.workspace.For(consumer.Everything(name)).Check(context.Background(), r.File.Path)
		if err == nil { // the file has passed the limits once already
			stances = append(stances, stanceOf(name, report))
		}
	}
	return stances
}

func stanceOf(name model.Consumer, report *Report) Stance {
	stance := Stance{Consumer: name, findings: report.Findings}
	stance.Unchecked = slices.ContainsFunc(report.Documents, func(d model.Document) bool { return d.Unchecked != "" })
	for _, release := range name.Releases() {
		reason := stance.firstRefusal(release)
		if reason >= 0 {
			stance.Refusing = append(stance.Refusing, release)
			stance.Reason = report.Findings[reason]
		}
	}
	return stance
}
