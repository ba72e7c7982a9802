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

// InvalidDuration finds a length of time that Go cannot read.
var InvalidDuration = &rule.Rule{
	Name:          "invalid-duration",
	Summary:       "A duration has no unit, or one that Go lacks.",
	Explanation:   "The largest unit is `h`, so `1d` and `10y` are refused, and so is a bare number. The fix counts a day as 24 hours and a year as 365 days.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubeadm, "time: unknown unit", "time: missing unit in duration", "time: invalid duration", "cannot unmarshal number into")},
	Example:       rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "certificateValidityPeriod: 90d\n", Was: "90d", Becomes: "2160h"},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Literals, Run: findInvalidDuration}},
	SelfContained: true,
}

func findInvalidDuration(d *rule.Shape) {
	if d.Root == nil || d.Reader() != model.Kubeadm {
		return
	}
	for _, n := range d.Nodes {
		if !n.Type.Is(schema.Duration) || n.Kind != tree.Scalar || n.IsNull() || strings.ContainsAny(n.Value, "$<{") {
			continue
		}
		if _, err := time.ParseDuration(n.Value); err == nil {
			continue // a bare 0 only lacks its quotes
		}
		problem := rule.Problem{Span: d.Place(n), Message: rule.Show(n.Value) + " is not a duration such as `30s`, `5m` or `24h`", Askable: true}
		text := strings.ToLower(strings.ReplaceAll(n.Value, " ", ""))
		unit := strings.TrimLeft(text, "0123456789")
		if count, err := strconv.Atoi(text[:len(text)-len(unit)]); err == nil && count < 1e6 {
			problem.Fixes = durationFixes(d, n, count, unit)
		}
		d.Claim(n)
		d.Report(problem)
	}
}

func durationFixes(d *rule.Shape, n *tree.Node, count int, unit string) []*rule.Fix {
	// Digits that a space parts may be two values, and a capital `M` may be a month.
	doubtful := !strings.HasPrefix(n.Value, strconv.Itoa(count)) || strings.HasSuffix(n.Value, "M")
	// `d` and `w` lie beside `s` on the keyboard, so alone they are sure only where something lives for days.
	lasting := len(unit) > 1 || n.Name() == "ttl" || strings.HasSuffix(n.Name(), "ValidityPeriod")
	write := func(safe bool, count int, unit string) []*rule.Fix {
		text := strconv.Itoa(count) + unit
		return rule.Offer(safe && !doubtful, "write "+rule.Show(text), d.SetString(n, text))
	}
	if unit == "ms" {
		return write(true, count, unit)
	}
	switch strings.TrimSuffix(unit, "s") {
	case "":
		if unit == "" {
			return slices.Concat(write(false, count, "s"), write(false, count, "m"), write(false, count, "h"))
		}
		return write(true, count, "s")
	case "sec", "second", "m", "min", "minute", "h", "hr", "hour":
		return write(true, count, unit[:1])
	case "d", "day":
		return write(lasting, 24*count, "h")
	case "w", "week":
		return write(lasting, 7*24*count, "h")
	case "y", "year":
		return write(false, 365*24*count, "h")
	}
	return nil
}
