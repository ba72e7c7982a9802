package fixer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Complaint is a consumer's error message, understood.
type Complaint struct {
	// Targets are the consumers that may have written it, the likeliest first, in the releases that can.
	Targets []model.Target
	// Rules name its likely causes, the most specific first. There are none for a message that is not recognised.
	Rules []string
	// Line is the line that the message names, as the consumer counts, or 0.
	Line int

	text string
	// weights holds how much of the message each rule explains.
	weights map[string]int
}

// signatures are words that give away who wrote a message, whatever it says.
var signatures = []struct {
	consumer model.Consumer
	words    []string
}{
	{model.Terraform, []string{"Call to function", "yamldecode", ".tf line", "terraform"}},
	{model.Helm, []string{"parse error at", "--debug flag", "templates/", "INSTALLATION FAILED", "UPGRADE FAILED"}},
	{model.Kubeadm, []string{"kubeadm", "--v=5", "GroupVersionKind /", "strict.go"}},
	{model.Kustomize, []string{"accumulating", "ustomiz", "map[interface {}]", "map[string]interface {}"}},
	{model.Kubectl, []string{"Error from server", "error parsing", "error validating", "resource mapping not found", " is invalid", "kubectl"}},
}

// Recognise reads an error message, whatever log prefix, colour or box drawing surrounds it.
func Recognise(message string) Complaint {
	c := Complaint{text: normalise(message), weights: map[string]int{}}
	var signed model.Consumer
	for _, signature := range slices.Backward(signatures) {
		if slices.ContainsFunc(signature.words, func(word string) bool { return strings.Contains(c.text, word) }) {
			signed = signature.consumer
		}
	}
	consumers := []model.Consumer{signed}
	switch signed {
	case model.Terraform:
		consumers = []model.Consumer{model.TerraformSplit, model.Terraform}
	case "":
		consumers = []model.Consumer{model.Kubectl, model.Kubeadm, model.Kustomize, model.TerraformSplit, model.Terraform, model.Helm}
	}
	for _, consumer := range consumers {
		if target, matched := c.match(consumer); matched || signed != "" {
			c.Targets = append(c.Targets, target)
		}
	}
	c.Rules = slices.SortedFunc(maps.Keys(c.weights), func(a, b string) int { return cmp.Or(c.weights[b]-c.weights[a], strings.Compare(a, b)) })
	if match := regexp.MustCompile(`yaml: (?:unmarshal errors: )?line (\d+)|failed: on line (\d+)|\.ya?ml:(\d+)|\.tf line (\d+)| line (\d+): (?:key|mapping key)`).FindStringSubmatch(c.text); match != nil {
		c.Line, _ = strconv.Atoi(strings.Join(match[1:], ""))
	}
	return c
}

func normalise(message string) string {
	message = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|[\x{2500}-\x{257f}]`).ReplaceAllString(message, "")
	return strings.Join(strings.Fields(strings.ReplaceAll(message, `\"`, `"`)), " ")
}

// match weighs the rules against the message for one consumer, and returns the releases that can give it.
func (c *Complaint) match(consumer model.Consumer) (model.Target, bool) {
	releases := consumer.Releases()
	oldest, newest := releases[0], releases[len(releases)-1]
	from, to := newest+1, model.Release(0)
	for _, each := range rules.All() {
		for _, effect := range each.Effects {
			for _, says := range effect.Says {
				if effect.Consumer != consumer && effect.Consumer != rule.Everyone || !c.holds(says) {
					continue
				}
				weight := len(says)
				if effect.Consumer == consumer {
					weight += 10 // a consumer's own quirk explains more than a slip that anyone trips on
				}
				c.weights[each.Name] = max(c.weights[each.Name], weight)
				from, to = min(from, max(effect.From, oldest)), max(to, cmp.Or(effect.To, newest))
			}
		}
	}
	if _, least, found := strings.Cut(c.text, "control plane version >= "); found && consumer == model.Kubeadm {
		if release, ok := model.ParseRelease(least); ok {
			from, to = min(max(release+1, oldest), newest), min(max(release+1, oldest), newest)
		}
	}
	if to == 0 || from == oldest && to == newest {
		return model.Target{Consumer: consumer}, to != 0
	}
	return model.Target{Consumer: consumer, From: from, To: to}, true
}

// holds reports whether the message has the parts of a pattern, in order.
func (c *Complaint) holds(pattern string) bool {
	rest, found := c.text, pattern != ""
	for part := range strings.SplitSeq(pattern, "…") {
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return found && pattern != ""
}

// Fit says how well a finding explains the message. It is 0 for one that does not.
func (c *Complaint) Fit(report *Report, f model.Finding) int {
	fit := c.weights[f.Rule]
	if c.holds(f.Says) {
		fit = max(fit, len(f.Says))
	}
	if fit == 0 {
		return 0
	}
	if fit = min(fit, 40); f.Refused {
		fit += 30
	}
	if word := outline.Unquote(report.File.Text[f.Start:min(f.End, f.Start+100)]); len(word) > 2 && strings.Contains(c.text, word) {
		fit += 20
	}
	if line := c.lineIn(report, f.Document); c.Line > 0 {
		fit += max(0, 10-max(line-f.EndLine, f.Line-line, 0))
	}
	return fit
}

// Rank returns a report's findings with those that explain the message first, and how many do.
func (c *Complaint) Rank(report *Report) (findings []model.Finding, matching int) {
	findings = slices.Clone(report.Findings)
	slices.SortStableFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(c.Fit(report, b)-c.Fit(report, a), int(b.Severity-a.Severity))
	})
	for matching < len(findings) && c.Fit(report, findings[matching]) > 0 {
		matching++
	}
	return findings, matching
}

// Locate turns the consumer's line into the file's. With no finding to show the document, it can
// do so only for a file of one. It returns 0 where the line is unknown.
func (c *Complaint) Locate(report *Report) int {
	findings, matching := c.Rank(report)
	switch {
	case c.Line == 0:
		return 0
	case matching > 0:
		return c.lineIn(report, findings[0].Document)
	case len(report.Documents) == 1:
		return c.lineIn(report, 0)
	}
	return 0
}

// lineIn counts the message's line from the start of a document's piece.
func (c *Complaint) lineIn(report *Report, index int) int {
	document := report.Documents[index]
	first := document.Line
	if index == 0 && first == 2 || report.Target.Consumer == model.Terraform {
		first = 1 // a marker on the file's first line stays in its piece
	}
	line := first + c.Line - 1
	if c.holds("did not find expected") && !c.holds("did not find expected alphabetic") {
		line++ // the parser, unlike the scanner, counts from zero
	}
	return min(line, document.EndLine)
}
