package node

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/model"
)

// InvalidFlagValue finds a value that a flag does not take.
var InvalidFlagValue = &rule.Rule{
	Name:    "invalid-flag-value",
	Summary: "A flag's value has the wrong type, or is not among those that it allows.",
	Explanation: "The program exits on such a value. One exception is quieter: kubeadm drops an authorization mode " +
		"that it does not know, and starts the API server without it.",
	Effects:       everyProgram(`invalid argument "…" for "--…" flag`, "is not a valid mode", "URL scheme must be https"),
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: authorization-mode
    value: Node,RBCA
`,
		Was:     "RBCA",
		Becomes: "RBAC",
	},
	Checks:        onCommandLines(findInvalidFlagValues),
	SelfContained: true,
}

func findInvalidFlagValues(d *rule.Document, line *commandLine) {
	for _, each := range line.arguments {
		if each.valueNode == nil || isQuoted(each.value) || !each.flag.In.Has(line.target.To) {
			continue
		}
		checkType(d, line.target, each)
		checkChoices(d, line, each)
		if each.name == "oidc-issuer-url" && strings.HasPrefix(each.value, "http://") {
			problem := exits(line.target, "URL scheme must be https")
			problem.Span = each.wholeValue(d)
			problem.Message = "the issuer must be reached by HTTPS"
			problem.Help = "serve it by HTTPS, and write that URL"
			d.Report(problem)
		}
	}
}

func checkType(d *rule.Document, target model.Target, each *argument) {
	wanted := wantedInstead(each.flag.Type, each.value)
	if wanted == "" {
		return
	}
	problem := exits(target, fmt.Sprintf("invalid argument %q for %q flag", each.value, "--"+each.name))
	problem.Span = each.wholeValue(d)
	problem.Message = each.shown() + " takes " + wanted + ", and " + rule.Show(each.value) + " is none"
	for _, value := range respellings(each.flag.Type, each.value) {
		problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(value), each.setValue(d, value))...)
	}
	d.Report(problem)
}

// wantedInstead says what a type takes, or returns "" where it takes the value. It parses as pflag does.
func wantedInstead(typ component.Type, value string) string {
	var err error
	var wanted string
	switch typ {
	case component.Bool:
		_, err = strconv.ParseBool(value)
		wanted = "`true` or `false`"
	case component.Int:
		_, err = strconv.ParseInt(value, 0, 64)
		wanted = "a whole number"
	case component.Number:
		_, err = strconv.ParseFloat(value, 64)
		wanted = "a number"
	case component.Duration:
		_, err = time.ParseDuration(value)
		wanted = "a duration such as `30s` or `24h`"
	case component.IP:
		if value != "" {
			_, err = netip.ParseAddr(strings.TrimSpace(value))
		}
		wanted = "an IP address"
	}
	if err == nil {
		return ""
	}
	return wanted
}

// respellings lists what a value may have been meant as.
func respellings(typ component.Type, value string) []string {
	word := strings.ToLower(strings.TrimSpace(value))
	digits := strings.TrimRight(word, "abcdefghijklmnopqrstuvwxyz")
	count, err := strconv.ParseInt(digits, 10, 32)
	switch {
	case typ == component.Bool && slices.Contains([]string{"yes", "on", "true"}, word):
		return []string{"true"}
	case typ == component.Bool && slices.Contains([]string{"no", "off", "false"}, word):
		return []string{"false"}
	case typ == component.Duration && err == nil && word == digits:
		return []string{word + "s", word + "m", word + "h"}
	case typ == component.Duration && err == nil && word == digits+"d":
		return []string{strconv.FormatInt(24*count, 10) + "h"}
	}
	return nil
}

func checkChoices(d *rule.Document, line *commandLine, each *argument) {
	choices := choicesOf(line.target.Consumer, each.name)
	if choices == nil {
		return
	}
	parts := each.parts()
	if each.flag.Type != component.Strings && len(parts) > 0 {
		parts = []part{{of: each, text: each.value}}
	}
	for _, item := range parts {
		if slices.Contains(choices, item.text) {
			continue
		}
		problem := exits(line.target)
		problem.Message = rule.Show(item.text) + " is not a value of " + each.shown()
		if isUnread(line, each) {
			problem.Effects = runsOn(line.target).Effects
		}
		if isFilteredByKubeadm(line, each) {
			problem = droppedByKubeadm
			problem.Message = "kubeadm drops the unknown mode " + rule.Show(item.text) +
				", and runs the server without it"
		}
		problem.Span = item.place(d)
		problem.Help = "use " + rule.OneOf(choices)
		for _, near := range nearChoices(item.text, choices) {
			problem.Fixes = append(problem.Fixes, item.replace(d, near)...)
		}
		d.Report(problem)
	}
}

// isUnread reports whether a flag is about an audit backend that is switched off, so that nothing checks its value.
func isUnread(line *commandLine, each *argument) bool {
	return strings.HasPrefix(each.name, "audit-log-") && line.last("audit-log-path") == nil ||
		strings.HasPrefix(each.name, "audit-webhook-") && line.last("audit-webhook-config-file") == nil
}

// isFilteredByKubeadm reports whether kubeadm takes the names that it does not know out of a value.
func isFilteredByKubeadm(line *commandLine, each *argument) bool {
	return line.section != nil && line.target.Consumer == model.APIServer && each.name == "authorization-mode"
}

var droppedByKubeadm = rule.Problem{Effects: []rule.Effect{rule.Tolerates(model.Kubeadm)}}

// nearChoices also knows the usual short form of a TLS version, as in `TLS1.2`.
func nearChoices(word string, choices []string) []string {
	digits := strings.NewReplacer("tlsv", "", "tls", "", ".", "").Replace(strings.ToLower(word))
	if slices.Contains(choices, "VersionTLS"+digits) {
		return []string{"VersionTLS" + digits}
	}
	near := spell.Near(word, choices)
	return near[:min(len(near), mostSuggestions)]
}
