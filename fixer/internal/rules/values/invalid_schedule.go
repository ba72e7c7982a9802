package values

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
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

const (
	scheduleFields = 5
	// firstToRefuseZone is the first release that refuses a time zone in the schedule itself.
	firstToRefuseZone = 129
)

func checkSchedule(d *rule.Document, spec *tree.Node) {
	for n := range d.Strings(spec, "schedule") {
		words := strings.Fields(n.Value)
		problem := rule.Problem{Span: d.Place(n), Askable: true}
		times := n.Value
		if startsWithZone(words) {
			times = strings.Join(words[1:], " ")
		}
		_, err := cron.ParseStandard(withoutZones(times))
		switch {
		case err != nil:
			problem.Message = "the schedule " + scheduleFault(strings.Fields(times))
			problem.Effects = []rule.Effect{rule.Rejects(model.Kubectl, firstClause(err))}
		case startsWithZone(words):
			problem.Message = "the schedule names a time zone, which belongs in `timeZone`"
			problem.Effects = zoneEffects(spec)
		default:
			continue
		}
		problem.Fixes = scheduleFixes(d, n, words)
		d.Report(problem)
	}
}

// withoutZones spoils any further time zone, which the parser would look up, and panics on if nothing follows it.
func withoutZones(schedule string) string { return strings.ReplaceAll(schedule, "TZ=", "TZ") }

func isSchedule(words []string) bool {
	_, err := cron.ParseStandard(withoutZones(strings.Join(words, " ")))
	return err == nil
}

// firstClause leaves out the part of the parser's message that repeats the schedule.
func firstClause(err error) string {
	words, _, _ := strings.Cut(err.Error(), ":")
	return words
}

func zoneEffects(spec *tree.Node) []rule.Effect {
	refusal := rule.Rejects(model.Kubectl, "cannot use TZ or CRON_TZ in schedule").Between(firstToRefuseZone, 0)
	if !spec.Get("timeZone").IsNull() {
		return []rule.Effect{refusal, rule.Rejects(model.Kubectl, "cannot use both timeZone field and TZ")}
	}
	return []rule.Effect{refusal, rule.Tolerates(model.Kubectl, "CRON_TZ or TZ used in spec.schedule")}
}

// scheduleFault says in plain words what is wrong with a schedule that the parser has refused.
func scheduleFault(words []string) string {
	switch {
	case len(words) > 0 && words[0] == "@every":
		return "needs a duration after `@every`, such as `1h30m`"
	case len(words) > 0 && strings.HasPrefix(words[0], "@"):
		return "is none of " + rule.OneOf(namedSchedules)
	case len(words) != scheduleFields:
		return fmt.Sprintf("has %d fields, and needs five: minute, hour, day, month and weekday", len(words))
	}
	fields := []string{
		"minute, which is 0 to 59",
		"hour, which is 0 to 23",
		"day of the month, which is 1 to 31",
		"month, which is 1 to 12",
		"day of the week, which is 0 to 6",
	}
	// The parser does not say which field it refuses, so it is given each one alone.
	for i, field := range fields {
		alone := slices.Repeat([]string{"*"}, scheduleFields)
		alone[i] = words[i]
		if !isSchedule(alone) {
			return "has " + rule.Show(words[i]) + " as its " + field
		}
	}
	return "cannot be read"
}

var namedSchedules = []string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}

func startsWithZone(words []string) bool {
	return len(words) > 0 && (strings.HasPrefix(words[0], "TZ=") || strings.HasPrefix(words[0], "CRON_TZ="))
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
		if isSchedule(candidate) {
			text := strings.Join(candidate, " ")
			fixes = append(fixes, rule.Review("write "+rule.Show(text), tree.Join(d.SetString(n, text), addZone))...)
		}
	}
	return fixes
}

// schedulesMeant returns what a schedule in another dialect of cron may stand for.
func schedulesMeant(words []string) [][]string {
	wanted := scheduleFields
	last := len(words) - 1
	switch {
	case len(words) == 1:
		var named [][]string
		for _, near := range spell.Near("@"+strings.TrimPrefix(words[0], "@"), namedSchedules) {
			named = append(named, []string{near})
		}
		return named
	case len(words) == wanted+1 && words[0] == "0":
		// The extra field is either the seconds or the year.
		return [][]string{words[1:], words[:last]}
	case len(words) == wanted+1 && words[last] == "*":
		return [][]string{words[:last]}
	case len(words) == wanted && slices.ContainsFunc(words, lacksStar):
		return [][]string{withStars(words)}
	case len(words) == wanted && words[last] == "7":
		return [][]string{slices.Concat(words[:last], []string{"0"})}
	case len(words) == wanted-1:
		return [][]string{slices.Concat(words, []string{"*"})}
	}
	return nil
}

// lacksStar reports whether a field is a step alone, as `/6` is of `*/6`.
func lacksStar(field string) bool { return strings.HasPrefix(field, "/") }

func withStars(fields []string) []string {
	mended := slices.Clone(fields)
	for i, field := range mended {
		if lacksStar(field) {
			mended[i] = "*" + field
		}
	}
	return mended
}
