// Package node holds the rules on what kubeadm or a pod hands on to the programs of a node. kubeadm and the
// API server take such text as it is. The program then exits on it, and the control plane never comes up.
package node

import (
	"fmt"
	"slices"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// everyProgram lists the effects of a fault on which each of the programs exits, for a rule's manual.
func everyProgram(says ...string) []rule.Effect {
	var effects []rule.Effect
	for _, program := range component.Programs {
		effects = append(effects, rule.Refuses(program, says...))
	}
	return effects
}

// installed returns a program in the releases that a kubeadm file sets up. It fails for one older than yamend knows.
func installed(d *rule.Document, program model.Consumer) (model.Target, bool) {
	kubeadm := d.Range(model.Kubeadm)
	switch {
	// kubeadm installs its own release, or the one before.
	case d.Installs >= kubeadm.From-1 && d.Installs <= kubeadm.To:
		return inRelease(d, program, d.Installs)
	case d.Installs != 0 && !d.Asked:
		return inRelease(d, program, d.Installs)
	}
	return model.Target{Consumer: program, From: kubeadm.From, To: kubeadm.To}, true
}

// inRelease returns one release of a program. A newer one than yamend knows is read as the newest.
// For an older one it fails, and has the document say so.
func inRelease(d *rule.Document, program model.Consumer, release model.Release) (model.Target, bool) {
	known := consumer.Everything(program)
	if release < known.From {
		d.LeaveOut(fmt.Sprintf("the flags and gates of Kubernetes %s, which is older than %s", release, known.From))
		return model.Target{}, false
	}
	release = min(release, known.To)
	return model.Target{Consumer: program, From: release, To: release}, true
}

// exits makes a problem on which every release of a program exits.
func exits(target model.Target, says ...string) rule.Problem {
	return rule.Problem{PassedTo: target, Effects: []rule.Effect{rule.Refuses(target.Consumer, says...)}}
}

// runsOn makes a problem with which a program runs, but hardly as it was meant to.
func runsOn(target model.Target) rule.Problem {
	return rule.Problem{PassedTo: target, Effects: []rule.Effect{rule.Misreads(target.Consumer)}}
}

// exitsIn makes a problem on which some releases of a program exit, by the generated facts.
func exitsIn(target model.Target, releases component.Releases, says string) rule.Problem {
	problem := rule.Problem{PassedTo: target, Effects: []rule.Effect{}}
	for _, release := range releases {
		problem.Effects = append(problem.Effects, rule.Refuses(target.Consumer, says).Between(release, release))
	}
	problem.Unconfirmed = !slices.ContainsFunc(releases, component.Confirmed().Has)
	return problem
}

// lacking returns the releases of a target that are not among those that have something.
func lacking(target model.Target, having component.Releases) component.Releases {
	return slices.DeleteFunc(target.Releases(), having.Has)
}

// isGone reports whether something that some releases had is absent from the newest of a target.
func isGone(target model.Target, having component.Releases) bool {
	return len(having) > 0 && having[0] < target.To && !having.Has(target.To)
}

// lifeOf says when something came or went, given the releases that have it and a target that partly lacks it.
func lifeOf(target model.Target, having component.Releases) string {
	if isGone(target, having) {
		after, _ := slices.BinarySearch(having, target.To)
		return fmt.Sprintf("was removed after Kubernetes %s", having[after-1])
	}
	missing := lacking(target, having)
	next, _ := slices.BinarySearch(having, missing[len(missing)-1])
	return fmt.Sprintf("exists only from Kubernetes %s on", having[next])
}
