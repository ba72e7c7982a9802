package fixer

import (
	"path"
	"slices"

	"github.com/yamend/yamend/model"
)

// Stance is how one consumer takes a file.
type Stance struct {
	Consumer model.Consumer
	// Refusing lists the releases that refuse the file or lose part of it. The others take it.
	Refusing []model.Release
	// Reason is the first finding that one of them refuses.
	Reason model.Finding
	// Unchecked is true where nothing was refused, but not all could be checked.
	Unchecked bool
}

// Survey checks the file for every consumer that could read it, in all its releases.
func (r *Report) Survey() []Stance {
	consumers := []model.Consumer{model.Kubectl, model.Kustomize, model.Terraform, model.TerraformSplit, model.Helm, model.Kubeadm}
	switch {
	case path.Ext(r.context.Name) == ".tf":
		consumers = []model.Consumer{model.Terraform}
	case r.context.Kustomization:
		consumers = []model.Consumer{model.Kustomize}
	case r.Target.Consumer == model.Kubeadm:
		consumers = []model.Consumer{model.Kubeadm, model.Terraform, model.TerraformSplit}
	}
	var stances []Stance
	for _, consumer := range consumers {
		releases := consumer.Releases()
		report, err := r.checker.For(model.Target{Consumer: consumer, From: releases[0], To: releases[len(releases)-1]}).Check(r.File)
		if err != nil {
			continue // the file has passed the limits once already
		}
		stance := Stance{Consumer: consumer, Unchecked: slices.ContainsFunc(report.Documents, func(d model.Document) bool { return d.Unchecked != "" })}
		for _, release := range releases {
			index := slices.IndexFunc(report.Findings, func(f model.Finding) bool {
				return f.Refused && f.Affects.Consumer == consumer && f.Affects.From <= release && release <= f.Affects.To
			})
			if index >= 0 {
				stance.Refusing, stance.Reason = append(stance.Refusing, release), report.Findings[index]
			}
		}
		stances = append(stances, stance)
	}
	return stances
}
