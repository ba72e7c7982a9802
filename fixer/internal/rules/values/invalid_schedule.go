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

// InvalidSchedule finds a cron schedule that the server cannot read.
var InvalidSchedule = &rule.Rule{
	Name:    "invalid-schedule",
	Summary: "A CronJob's schedule is not five valid fields.",
	Explanation: "There is no field for seconds or years, Sunday is 0 and never 7, " +
		"and the time zone goes in `timeZone`. " +
		"The fix offers the schedule that runs at the same times, where there is one.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "spec.schedule: Invalid value")},
	Example: rule.Example{
		For: "kubectl",
		Bad: `apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 30 2 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: report, image: busybox}]
`,
		Was:     "0 30 2",
		Becomes: "30 2",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.MapsOf("CronJobSpec"), Visit: checkSchedule}},
	SelfContained: true,
}

type cronField struct {
	name      string
	low, high int
	// words are the names of the values, from the lowest on.
	words []string
}

var cronFields = []cronField{
	{name: "minute", low: 0, high: 59},
	{name: "hour", low: 0, high: 23},
	{name: "day of the month", low: 1, high: 31},
	{name: "month", low: 1, high: 12, words: strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")},
	{name: "day of the week", low: 0, high: 6, words: strings.Fields("sun mon tue wed thu fri sat")},
}

var namedSchedules = []string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}

func checkSchedule(d *rule.Document, spec *tree.Node) {
	for n := range d.Strings(spec, "schedule") {
		words := strings.Fields(n.Value)
		fault := scheduleFault(words)
		if fault != "" {
			d.Report(rule.Problem{
				Span:    d.Place(n),
				Message: "the schedule " + fault,
				Askable: true,
				Fixes:   scheduleFixes(d, n, words),
			})
		}
	}
}

// scheduleFault says what is wrong with a schedule, or returns "".
func scheduleFault(words []string) string {
	isNamed := len(words) == 1 && slices.Contains(namedSchedules, words[0])
	isInterval := len(words) == 2 && words[0] == "@every"
	switch {
	case isNamed || isInterval:
		return ""
	case startsWithZone(words):
		return "names a time zone, which belongs in `timeZone`"
	case len(words) != len(cronFields):
		return fmt.Sprintf("has %d fields, and needs five: minute, hour, day, month and weekday", len(words))
	}
	for i, field := range cronFields {
		for part := range strings.SplitSeq(words[i], ",") {
			if !field.allows(part) {
				const format = "has %s as its %s, which is %d to %d"
				return fmt.Sprintf(format, rule.Show(part), field.name, field.low, field.high)
			}
		}
	}
	return ""
}

func startsWithZone(words []string) bool { return len(words) > 0 && strings.Contains(words[0], "TZ=") }

// allows reports whether one part of a field's list is valid: a value or a range, with an optional step.
func (f cronField) allows(part string) bool {
	span, step, hasStep := strings.Cut(part, "/")
	if hasStep {
		number, err := strconv.Atoi(step)
		if err != nil || number < 1 {
			return false
		}
	}
	if span == "*" || span == "?" || part == "" {
		return true
	}
	previous := f.low
	for _, bound := range strings.SplitN(span, "-", 2) {
		number, ok := f.number(bound)
		if !ok || number < previous || number > f.high {
			return false
		}
		previous = number
	}
	return true
}

// number reads a value of the field, in digits or by its name.
func (f cronField) number(text string) (int, bool) {
	position := slices.Index(f.words, strings.ToLower(text))
	if position >= 0 {
		return f.low + position, true
	}
	number, err := strconv.Atoi(text)
	return number, err == nil
}

func scheduleFixes(d *rule.Document, n *tree.Node, words []string) []*rule.Fix {
	candidates := schedulesMeant(words)
	var addZone tree.Change
	if len(words) > 1 && startsWithZone(words) && n.Parent.Own("timeZone") == nil {
		_, zone, _ := strings.Cut(words[0], "=")
		addZone = d.InsertAfter(n, tree.Pair("timeZone", tree.Spell(zone)))
		candidates = [][]string{words[1:]}
	}
	var fixes []*rule.Fix
	for _, candidate := range candidates {
		if scheduleFault(candidate) == "" {
			text := strings.Join(candidate, " ")
			fixes = append(fixes, rule.Review("write "+rule.Show(text), tree.Join(d.SetString(n, text), addZone))...)
		}
	}
	return fixes
}

// schedulesMeant returns what a schedule in another dialect of cron may stand for.
func schedulesMeant(words []string) [][]string {
	wanted := len(cronFields)
	last := len(words) - 1
	switch {
	case len(words) == wanted+1 && words[0] == "0":
		// The extra field is either the seconds or the year.
		return [][]string{words[1:], words[:last]}
	case len(words) == wanted+1 && words[last] == "*":
		return [][]string{words[:last]}
	case len(words) == wanted && words[last] == "7":
		return [][]string{slices.Concat(words[:last], []string{"0"})}
	case len(words) == wanted-1:
		return [][]string{slices.Concat(words, []string{"*"})}
	}
	return nil
}
