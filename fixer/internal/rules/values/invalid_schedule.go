package values

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

type cronField struct {
	name      string
	low, high int
	words     string
}

var cronFields = []cronField{{"minute", 0, 59, ""}, {"hour", 0, 23, ""}, {"day of the month", 1, 31, ""},
	{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"}, {"day of the week", 0, 6, "sun mon tue wed thu fri sat"}}

// InvalidSchedule finds a cron schedule that the server cannot read.
var InvalidSchedule = &rule.Rule{
	Name:    "invalid-schedule",
	Summary: "A CronJob's schedule is not five valid fields.",
	Explanation: "There is no field for seconds or years, Sunday is 0 and never 7, and the time zone goes in `timeZone`. " +
		"The fix offers the schedule that runs at the same times, where there is one.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "spec.schedule: Invalid value")},
	Example: rule.Example{For: "kubectl", Bad: "apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: report\nspec:\n  schedule: 0 30 2 * * *\n  jobTemplate:\n    spec:\n      template:\n        spec:\n" +
		"          restartPolicy: Never\n          containers: [{name: report, image: busybox}]\n", Was: "0 30 2", Becomes: "30 2"},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidSchedule}},
	SelfContained: true,
}

func findInvalidSchedule(d *rule.Document, _ *tree.Node) {
	for _, spec := range d.Typed("CronJobSpec") {
		for n := range d.Strings(spec, "schedule") {
			words := strings.Fields(n.Value)
			if fault := scheduleFault(words); fault != "" {
				d.Report(rule.Problem{Span: d.Place(n), Message: "the schedule " + fault, Askable: true, Fixes: scheduleFixes(d, n, words)})
			}
		}
	}
}

func scheduleFault(words []string) string {
	switch {
	case len(words) == 1 && slices.Contains([]string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}, words[0]), len(words) == 2 && words[0] == "@every":
		return ""
	case len(words) > 0 && strings.Contains(words[0], "TZ="):
		return "names a time zone, which belongs in `timeZone`"
	case len(words) != len(cronFields):
		return fmt.Sprintf("has %d fields, and needs five: minute, hour, day, month and weekday", len(words))
	}
	for i, field := range cronFields {
		for part := range strings.SplitSeq(words[i], ",") {
			if !field.allows(part) {
				return fmt.Sprintf("has %s as its %s, which is %d to %d", rule.Show(part), field.name, field.low, field.high)
			}
		}
	}
	return ""
}

func (f cronField) allows(part string) bool {
	span, step, stepped := strings.Cut(part, "/")
	if number, err := strconv.Atoi(step); stepped && (err != nil || number < 1) {
		return false
	}
	if span == "*" || span == "?" || part == "" {
		return true
	}
	previous := f.low
	for _, bound := range strings.SplitN(span, "-", 2) {
		number, err := strconv.Atoi(bound)
		if index := slices.Index(strings.Fields(f.words), strings.ToLower(bound)); index >= 0 {
			number, err = f.low+index, nil
		}
		if err != nil || number < previous || number > f.high {
			return false
		}
		previous = number
	}
	return true
}

func scheduleFixes(d *rule.Document, n *tree.Node, words []string) []*rule.Fix {
	var candidates [][]string
	var zone tree.Change
	switch {
	case len(words) > 1 && strings.Contains(words[0], "TZ=") && n.Parent.Own("timeZone") == nil:
		_, name, _ := strings.Cut(words[0], "=")
		candidates, zone = [][]string{words[1:]}, d.InsertAfter(n, tree.Pair("timeZone", tree.Spell(name)))
	case len(words) == 6 && words[0] == "0":
		candidates = [][]string{words[1:], words[:5]}
	case len(words) == 6 && words[5] == "*":
		candidates = [][]string{words[:5]}
	case len(words) == 5 && words[4] == "7":
		candidates = [][]string{append(words[:4:4], "0")}
	case len(words) == 4:
		candidates = [][]string{append(words, "*")}
	}
	var fixes []*rule.Fix
	for _, candidate := range candidates {
		if text := strings.Join(candidate, " "); scheduleFault(candidate) == "" {
			fixes = append(fixes, rule.Review("write "+rule.Show(text), tree.Join(d.SetString(n, text), zone))...)
		}
	}
	return fixes
}
