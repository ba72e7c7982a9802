package kubeadm

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var badDuration = []string{
	"time: unknown unit",
	"time: missing unit in duration",
	"time: invalid duration",
	"cannot unmarshal number into",
}

// InvalidDuration finds a length of time that Go cannot read.
var InvalidDuration = &rule.Rule{
	Name:    "invalid-duration",
	Summary: "A duration has no unit, or one that Go lacks.",
	Explanation: "The largest unit is `h`, so `1d` and `10y` are refused, and so is a bare number. " +
		"The fix counts a day as 24 hours and a year as 365 days.",
	Effects: append(rule.ProgramsReject(badDuration...), rule.Rejects(model.Kubeadm, badDuration...)),
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "certificateValidityPeriod: 90d\n",
		Was:     "90d",
		Becomes: "2160h",
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Literals, Run: findInvalidDurations}},
	SelfContained: true,
}

const (
	hoursPerDay  = 24
	hoursPerWeek = 7 * hoursPerDay
	hoursPerYear = 365 * hoursPerDay
	// implausibleCount is the count from which no fix is suggested, since it is hardly one of any unit.
	implausibleCount = 1_000_000
)

func findInvalidDurations(d *rule.Shape) {
	if d.Reader() != model.Kubeadm && !d.IsProgramFile() {
		return
	}
	for _, n := range d.Nodes {
		isDuration := n.Type.Is(schema.Duration) && n.Kind == tree.Scalar
		if !isDuration || n.IsNull() || mayBePlaceholder(n.Value) {
			continue
		}
		// A bare 0 passes here, since it only lacks its quotes.
		_, err := time.ParseDuration(n.Value)
		if err == nil {
			continue
		}
		problem := badValue(d.Document, n, rule.Show(n.Value)+" is not a duration such as `30s`, `5m` or `24h`")
		problem.Fixes = durationFixes(d, n)
		d.Claim(n)
		d.Report(problem)
	}
}

func durationFixes(d *rule.Shape, n *tree.Node) []*rule.Fix {
	text := strings.ToLower(strings.ReplaceAll(n.Value, " ", ""))
	unit := strings.TrimLeft(text, "0123456789")
	count, err := strconv.Atoi(strings.TrimSuffix(text, unit))
	if err != nil || count >= implausibleCount {
		return nil
	}
	// Digits that a space parts may be two values, and a capital `M` may be a month.
	doubtful := !strings.HasPrefix(n.Value, strconv.Itoa(count)) || strings.HasSuffix(n.Value, "M")
	// `d` and `w` lie beside `s` on the keyboard, so alone they are sure only where something lives for days.
	meansDays := len(unit) > 1 || n.Name() == "ttl" || strings.HasSuffix(n.Name(), "ValidityPeriod")
	write := func(safe bool, count int, unit string) []*rule.Fix {
		better := strconv.Itoa(count) + unit
		return rule.Offer(safe && !doubtful, "write "+rule.Show(better), d.SetString(n, better))
	}
	switch unit {
	case "":
		return slices.Concat(write(false, count, "s"), write(false, count, "m"), write(false, count, "h"))
	case "s", "ms":
		return write(true, count, unit)
	}
	switch strings.TrimSuffix(unit, "s") {
	case "sec", "second", "m", "min", "minute", "h", "hr", "hour":
		return write(true, count, unit[:1])
	case "d", "day":
		return write(meansDays, count*hoursPerDay, "h")
	case "w", "week":
		return write(meansDays, count*hoursPerWeek, "h")
	case "y", "year":
		return write(false, count*hoursPerYear, "h")
	}
	return nil
}
