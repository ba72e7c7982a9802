package references

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// MissingKey finds a key that its ConfigMap or Secret lacks.
var MissingKey = &rule.Rule{
	Name:    "missing-key",
	Summary: "A pod asks for a key that its ConfigMap or Secret does not have.",
	Explanation: "For a variable or an item of a volume, the pod then never starts. For a `subPath`, an empty folder " +
		"is mounted in the file's place. An optional key is reported only where a near one is there.",
	Effects: accepted("couldn't find key … in", "references non-existent config key", "CreateContainerConfigError"),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    env:
    - name: LEVEL
      valueFrom:
        configMapKeyRef: {name: settings, key: LOGLEVEL}
---
` + sample.ConfigMap + `data:
  LOG_LEVEL: info
`,
		Was:     "LOGLEVEL",
		Becomes: "LOG_LEVEL",
	},
	Checks: []rule.Check{rule.LinkCheck{Run: findMissingKeys}},
}

func findMissingKeys(l *rule.Links) {
	// A large ConfigMap may be asked for each of its keys.
	has := map[*link.Object]map[string]bool{}
	hasKey := func(target link.Placed, key string) bool {
		if has[target.Object] == nil {
			has[target.Object] = map[string]bool{}
			for _, each := range target.Keys {
				has[target.Object][each.Text] = true
			}
		}
		return has[target.Object][key]
	}
	for object := range sureObjects(l) {
		for _, reference := range object.References {
			if reference.Keys == nil {
				continue
			}
			targets, isSure := targetsOf(l, object, reference)
			for _, key := range reference.Keys {
				hasIt := func(target link.Placed) bool { return hasKey(target, key.Text) }
				if isSure && !slices.ContainsFunc(targets, hasIt) {
					reportMissingKey(l, object.At(key), reference, targets[0])
				}
			}
		}
	}
}

func reportMissingKey(l *rule.Links, at link.At, reference link.Reference, target link.Placed) {
	rewrites, nearest := bothWays(at, target, target.Keys)
	// What an operator names, it may add keys to.
	if rewrites == nil && (reference.IsOptional || l.IsMentioned(target.Name.Text)) {
		return
	}
	l.Report(rule.LinkProblem{
		At:       at,
		Message:  describe(target) + " has no key " + rule.Show(at.Text),
		Help:     "it has " + rule.AllOf(link.Texts(target.Keys)),
		Other:    target.At(nearest),
		OtherIs:  describe(target),
		Rewrites: rewrites,
	})
}
