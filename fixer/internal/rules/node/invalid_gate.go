package node

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidGate finds a feature gate that a program does not know, or will not set.
var InvalidGate = &rule.Rule{
	Name:    "invalid-feature-gate",
	Summary: "A feature gate of a node's program is misspelt, gone, not there yet, or locked to the other value.",
	Explanation: "A gate is locked once its feature is stable, and removed a few releases later. " +
		"A file that worked then stops the program. The fix writes the nearest name, or removes the gate.",
	Effects: everyProgram(
		"unrecognized feature gate: ",
		"cannot set feature gate … feature is locked to",
		"missing bool value for",
	),
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "---\n" + sample.Kubelet + `featureGates:
  GracefulNodeShutdwn: true
`,
		Was:     "Shutdwn",
		Becomes: "Shutdown",
	},
	Checks: append(
		onCommandLines(findInvalidGatesInFlags),
		rule.ValueCheck{Of: rule.Fields("featureGates").ReadBy(model.Kubeadm), Visit: findInvalidGatesInFields},
	),
	SelfContained: true,
}

// gateSetting is one gate as it is set, in a flag or in a map.
type gateSetting struct {
	name string
	on   bool
	// mayBeLocked is false where the program emulates an older release, whose locks differ.
	mayBeLocked bool
	span        model.Span
	rename      func(name string) []*rule.Fix
	remove      func() []*rule.Fix
	// isSet reports whether another gate is set beside this one.
	isSet func(name string) bool
}

func findInvalidGatesInFlags(d *rule.Document, line *commandLine) {
	emulates := line.last("emulated-version") != nil
	for _, each := range line.arguments {
		if each.name != "feature-gates" || isQuoted(each.value) {
			continue
		}
		for _, item := range each.parts() {
			checkGateInFlag(d, line, item, emulates)
		}
	}
}

func checkGateInFlag(d *rule.Document, line *commandLine, item part, emulates bool) {
	target := line.target
	written, value, hasValue := strings.Cut(item.text, "=")
	// A gate may be named with the component that it belongs to. That of the programs themselves is `kube`.
	name := strings.TrimSpace(strings.TrimPrefix(written, "kube:"))
	on, err := strconv.ParseBool(strings.TrimSpace(value))
	if err != nil {
		problem := exits(target)
		problem.Span = item.place(d)
		problem.Message = "a gate is set as `Name=true` or `Name=false`, and not as " + rule.Show(item.text)
		if !hasValue && component.GateNamed(name).In != nil {
			problem.Fixes = item.replace(d, written+"=true")
		}
		d.Report(problem)
		return
	}
	checkGate(d, target, gateSetting{
		name:        name,
		on:          on,
		mayBeLocked: !emulates,
		span:        item.place(d),
		rename: func(near string) []*rule.Fix {
			return item.replace(d, strings.Replace(item.text, name, near, 1))
		},
		remove: func() []*rule.Fix { return item.remove(d) },
		isSet:  func(other string) bool { return line.lists(other, item.of.name) },
	})
}

func findInvalidGatesInFields(d *rule.Document, gates *tree.Node) {
	program := configuredBy[gates.Parent.TypeName()]
	if program == "" || gates.Kind != tree.Map {
		return
	}
	target, isKnown := installed(d, program)
	if !isKnown {
		return
	}
	for entry := range d.Children(gates) {
		if entry.IsMerge() || isFilledInLater(entry.Name()) {
			continue
		}
		checkGate(d, target, gateSetting{
			name:        entry.Name(),
			on:          entry.True(),
			mayBeLocked: true,
			span:        d.Span(entry.Key),
			rename: func(near string) []*rule.Fix {
				return rule.OfferKeys(d, entry, near)
			},
			remove: func() []*rule.Fix { return rule.Review("remove it", d.Remove(entry)) },
			isSet:  func(other string) bool { return gates.Get(other) != nil },
		})
	}
}

func checkGate(d *rule.Document, target model.Target, set gateSetting) {
	gate := component.GateNamed(set.name)
	missing := lacking(target, gate.In)
	locked := slices.DeleteFunc(target.Releases(), func(r model.Release) bool { return !gate.LockedTo[!set.on].Has(r) })
	switch {
	case len(locked) > 0 && set.mayBeLocked && !isGone(target, gate.In):
		says := fmt.Sprintf("cannot set feature gate %s to %t, feature is locked to %t", set.name, set.on, !set.on)
		problem := exitsIn(target, locked, says)
		problem.Span = set.span
		problem.Message = fmt.Sprintf("the gate %s is locked to %t from Kubernetes %s on",
			rule.Show(set.name), !set.on, gate.LockedTo[!set.on][0])
		problem.Fixes = set.remove()
		d.Report(problem)
	case len(missing) > 0:
		problem := exitsIn(target, missing, "unrecognized feature gate: "+set.name)
		problem.Span = set.span
		explainUnknownGate(target, set, gate.In, &problem)
		d.Report(problem)
	}
}

func explainUnknownGate(target model.Target, set gateSetting, having component.Releases, problem *rule.Problem) {
	if having != nil {
		problem.Message = "the gate " + rule.Show(set.name) + " " + lifeOf(target, having)
		if isGone(target, having) {
			problem.Fixes = set.remove()
		} else {
			problem.Help = "leave it out, or set up a release that has it"
		}
		return
	}
	oldest := target.Consumer.Releases()[0]
	problem.Message = fmt.Sprintf("no release from %s on has a gate %s", oldest, rule.Show(set.name))
	near := spell.Near(set.name, component.GateNames(target.To))
	if near != nil {
		problem.Message += "; the nearest is " + rule.Show(near[0])
		problem.Fixes = set.rename(near[0])
		problem.MayMeanOther = set.isSet(near[0])
	}
	problem.Fixes = append(problem.Fixes, set.remove()...)
}
