package pods

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidJobIndex finds a Job whose indexes or exit codes do not fit.
var InvalidJobIndex = &rule.Rule{
	Name:    "invalid-job-index",
	Summary: "A Job's indexes or exit codes are out of order, or do not fit its completions or its name.",
	Explanation: "`succeededIndexes` is a rising list such as `0,2-4`, below `completions`. " +
		"Exit codes must rise too, and the fix sorts them. " +
		"Each pod of an indexed Job has the Job's name and its index as its host name, which must be a DNS label.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl,
		badIndexes, tooFewIndexes, unordered, badHostname, "when completions … above",
	)},
	Validates: true,
	Example: rule.Example{
		For: "kubectl@1.34",
		Bad: `apiVersion: batch/v1
kind: Job
metadata:
  name: once
spec:
  podFailurePolicy:
    rules:
    - action: FailJob
      onExitCodes: {operator: In, values: [42, 3]}
` + sample.Template + "      restartPolicy: Never\n",
		Was:     "42, 3",
		Becomes: "3, 42",
	},
	Checks: []rule.Check{
		onMapsOf(checkExitCodeOrder, "PodFailurePolicyOnExitCodesRequirement"),
		onMapsOf(checkSucceededIndexes, "JobSpec"),
		onMapsOf(checkHighCompletions, "JobSpec"),
		onMapsOf(checkIndexedName, "Job"),
	},
}

const (
	badIndexes    = "error parsing succeededIndexes"
	tooFewIndexes = "(the number of indexes in the specified succeededIndexes field)"
	unordered     = "must be ordered"
	badHostname   = "will not able to create pod with invalid DNS label"
)

func checkExitCodeOrder(d *rule.Document, requirement *tree.Node) {
	list := d.Need(requirement, "values")
	var codes []int64
	for _, item := range list.Items() {
		code, isNumber := item.Int()
		if !isNumber {
			return
		}
		codes = append(codes, code)
	}
	if slices.IsSorted(codes) {
		return
	}
	var changes []tree.Change
	for i, code := range slices.Sorted(slices.Values(codes)) {
		changes = append(changes, d.SetRaw(list.Items()[i], strconv.FormatInt(code, 10)))
	}
	d.Report(rule.Problem{
		Span:    d.Head(list),
		Message: "the exit codes must be in rising order",
		Effects: refused(unordered),
		Fixes:   rule.Review("sort them", tree.Join(changes...)),
	})
}

// indexesOf returns how many indexes a Job has, or 0 where it is not indexed or that is not known.
func indexesOf(spec *tree.Node) int64 {
	if spec.Get("completionMode").Text() != "Indexed" {
		return 0
	}
	if spec.In("Job") && spec.Get("completions").IsNull() && spec.Get("parallelism").IsNull() {
		return 1
	}
	completions, _ := spec.Get("completions").Int()
	return completions
}

func checkSucceededIndexes(d *rule.Document, spec *tree.Node) {
	completions := indexesOf(spec)
	if completions <= 0 || d.Partial {
		return
	}
	for indexes := range d.Strings(spec, "successPolicy", "rules", "succeededIndexes") {
		total, isValid := countIndexes(indexes.Value, completions)
		wantedNode := indexes.Parent.Get("succeededCount")
		wanted, _ := wantedNode.Int()
		switch {
		case !isValid:
			d.Report(rule.Problem{
				Span: d.Place(indexes),
				Message: "`succeededIndexes` must be rising numbers and ranges, as in `0,2-4`, up to " +
					strconv.FormatInt(completions-1, 10),
				Effects: refused(badIndexes),
				Askable: true,
			})
		case wanted > total && wanted <= completions:
			d.Report(rule.Problem{
				Span:    d.Place(wantedNode),
				Message: "`succeededCount` is more than the number of `succeededIndexes`",
				Effects: refused(tooFewIndexes),
				Askable: true,
			})
		}
	}
}

func countIndexes(list string, completions int64) (total int64, isValid bool) {
	next := int64(0)
	for interval := range strings.SplitSeq(list, ",") {
		firstText, lastText, isRange := strings.Cut(interval, "-")
		if !isRange {
			lastText = firstText
		}
		first, firstErr := strconv.ParseInt(firstText, 10, 64)
		last, lastErr := strconv.ParseInt(lastText, 10, 64)
		if firstErr != nil || lastErr != nil || first < next || last >= completions || isRange && first >= last {
			return 0, false
		}
		total += last - first + 1
		next = last + 1
	}
	return total, true
}

// checkHighCompletions keeps the list of failed indexes, which the Job's status holds, within bounds.
func checkHighCompletions(d *rule.Document, spec *tree.Node) {
	const (
		manyCompletions = 100_000
		mostThen        = 10_000
		circumstance    = ", since `completions` is above 100000 and `backoffLimitPerIndex` is set"
		// firstWithLimitPerIndex is the first release that keeps that field by default.
		firstWithLimitPerIndex = 129
	)
	if indexesOf(spec) <= manyCompletions || spec.Get("backoffLimitPerIndex").IsNull() {
		return
	}
	for _, name := range []string{"parallelism", "maxFailedIndexes"} {
		n := d.Need(spec, name)
		number, _ := n.Int()
		problem := rule.Problem{Effects: refusedSince(firstWithLimitPerIndex, "when completions … above")}
		switch {
		case number > mostThen && number <= manyCompletions:
			problem.Span = d.Place(n)
			problem.Message = rule.Show(name) + " must be at most 10000" + circumstance
			d.Report(problem)
		case n.IsNull() && name == "maxFailedIndexes" && !d.Partial:
			problem.Span = d.Head(spec)
			problem.Message = rule.Show(name) + " is required" + circumstance
			d.Report(problem)
		}
	}
}

func checkIndexedName(d *rule.Document, job *tree.Node) {
	completions := indexesOf(job.Get("spec"))
	if completions <= 0 {
		return
	}
	for name := range d.Strings(job, "metadata", "name") {
		lastHost := name.Value + "-" + strconv.FormatInt(completions-1, 10)
		// A name that no Job may have is reported as such.
		fitsLabel := len(name.Value) <= names.Label.Longest || job.Get("spec", "manualSelector").True()
		suitsAnyJob := names.Subdomain.Allows(name.Value) && fitsLabel
		if suitsAnyJob && !names.Label.Allows(lastHost) {
			d.Report(rule.Problem{
				Span:    d.Place(name),
				Message: "the last pod's host name, " + rule.Show(lastHost) + ", " + names.Label.Fault(lastHost),
				Effects: refused(badHostname),
				Askable: true,
			})
		}
	}
}
