package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/report"
	"github.com/yamend/yamend/ui/internal/verify"
)

// result is what is kept of a file once its report has been written out as text.
type result struct {
	text string
	// notices go to standard error, in the order of the files.
	notices []string
	errs    []error
	tally
}

// tally counts what a report holds.
type tally struct {
	files, errors, warnings, notes, unchecked int
	safe, review, refused                     int
	// mends holds the values of --for under which the notes have fixes.
	mends []string
	// checkedFor names the target of a file.
	checkedFor string
}

func count(checked *fixer.Report) tally {
	t := tally{files: 1, errors: checked.Count(model.Error), warnings: checked.Count(model.Warning), notes: checked.Count(model.Note)}
	if checked.Target.Consumer != "" {
		t.checkedFor = fmt.Sprintf(" for %s (%s)", checked.Target, checked.Basis)
	}
	for _, document := range checked.Documents {
		if document.Status == model.StatusNotChecked {
			t.unchecked++
		}
	}
	for _, f := range checked.Findings {
		switch {
		case len(f.Fixes) == 0:
		case f.Severity == model.Note && f.Affects == checked.Target:
		case f.Severity == model.Note:
			t.add(tally{mends: []string{f.Affects.Flag()}})
		case f.Fixes[0].Safe:
			t.safe++
		default:
			t.review++
		}
	}
	return t
}

func (t *tally) add(other tally) {
	t.files, t.errors, t.warnings, t.notes, t.unchecked = t.files+other.files, t.errors+other.errors, t.warnings+other.warnings, t.notes+other.notes, t.unchecked+other.unchecked
	t.safe, t.review, t.refused, t.checkedFor = t.safe+other.safe, t.review+other.review, t.refused+other.refused, cmp.Or(other.checkedFor, t.checkedFor)
	for _, flag := range other.mends {
		if !slices.Contains(t.mends, flag) {
			t.mends = append(t.mends, flag)
		}
	}
}

func (in *invocation) reportFormat(stream io.Writer, notes bool) (report.Format, error) {
	format := report.New(in.format, report.Options{ShowSecrets: in.showSecrets, Colour: in.colours(stream), Notes: notes, Version: currentVersion()})
	if format == nil {
		return nil, fmt.Errorf("--format: there is no format %q; use %s", in.format, strings.Join(report.Names, ", "))
	}
	return format, nil
}

func (in *invocation) runCheck(args []string) error {
	all, err := in.gather(args, true)
	if err != nil {
		return err
	}
	format, err := in.reportFormat(in.stdout, all.alone)
	if err != nil {
		return err
	}
	ctx := context.Background()
	if in.verify {
		var stop context.CancelFunc
		ctx, stop = interruptible()
		defer stop()
	}
	results := make([]result, len(all.entries))
	defer collectLessOften()()
	if !in.eachUntil(ctx, len(results), func(i int) {
		if checked, err := all.check(all.checker, all.entries[i]); err != nil {
			results[i].errs = []error{err}
		} else if checked != nil {
			in.render(ctx, &results[i], report.Of(checked), format, all.alone)
		}
	}) {
		return errors.New("interrupted")
	}
	return in.conclude(in.stdout, format, results, all.alone)
}

// collectLessOften makes the garbage collector wait for some megabytes of garbage. A check keeps
// little and drops much, so it would otherwise run all the time. The ballast is never touched, and costs no memory.
func collectLessOften() (done func()) {
	ballast := make([]byte, 16<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// render fills in a result from a report, and asks the real consumer if that was asked for.
func (in *invocation) render(ctx context.Context, r *result, file *report.File, format report.Format, alone bool) {
	checked := file.Report
	r.tally = count(checked)
	if in.verify {
		in.unbroken.RLock()
		answer, err := verify.Ask(ctx, checked)
		in.unbroken.RUnlock()
		if file.Answer = answer; err != nil && (alone || !errors.Is(err, verify.ErrNoConsumer)) {
			reason := err.Error() // it may quote the consumer
			if !in.showSecrets {
				reason = display.NewSource(checked).MaskAll(reason)
			}
			r.errs = append(r.errs, fmt.Errorf("%s: --verify: %s", checked.File.Path, reason))
		} else if answer != nil && !answer.Accepted {
			r.refused++
		}
	}
	r.text = format.File(file)
}

// conclude prints the results in order and sets the exit status.
func (in *invocation) conclude(stream io.Writer, format report.Format, results []result, alone bool) error {
	var total tally
	texts := make([]string, len(results))
	for i, r := range results {
		for _, notice := range r.notices {
			in.notice("%s", notice)
		}
		for _, err := range r.errs {
			in.fail(err)
		}
		texts[i] = r.text
		total.add(r.tally)
	}
	buffered := bufio.NewWriter(stream)
	if err := cmp.Or(format.Join(buffered, texts), buffered.Flush()); err != nil {
		return fmt.Errorf("the report could not be written: %w", err)
	}
	if total.errors+total.refused > 0 || in.strict && total.warnings > 0 {
		in.status = max(in.status, exitProblems)
	}
	if in.format == "text" && (total.files > 0 || in.status != exitTrouble) {
		in.summarise(total, alone)
	}
	return nil
}

func (in *invocation) summarise(total tally, alone bool) {
	if total.files != 1 {
		total.checkedFor = ""
	}
	line := fmt.Sprintf("Checked %s%s: %s", display.Count(total.files, "file"), total.checkedFor, display.Tally(total.errors, total.warnings, total.notes))
	if total.unchecked > 0 {
		line += "; " + display.Count(total.unchecked, "document") + " not checked"
	}
	in.notice("%s.", line)
	fix := in.program + " fix"
	if in.target != "" {
		fix += " --for " + in.target
	}
	if total.safe > 0 {
		in.notice("`%s` mends %s.", fix, display.Count(total.safe, "problem"))
	}
	if total.review > 0 {
		in.notice("%s a fix to review, in the app or with `%s --all --diff`.", strings.NewReplacer("problems", "problems have", "problem", "problem has").Replace(display.Count(total.review, "problem")), fix)
	}
	if slices.Sort(total.mends); len(total.mends) > 0 {
		in.notice("Notes concern other consumers or old releases; `fix` mends them with --for %s.", strings.Join(total.mends, " or "))
	} else if total.notes > 0 && !alone {
		in.notice("Check a file alone to see its notes.")
	}
}
