package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/report"
	"github.com/yamend/yamend/ui/internal/verify"
)

// result is what is kept of a file once its report has been written out as text.
type result struct {
	text string
	// output is what `fix` prints beside the report: the file's patch, or the text of standard input.
	output string
	// notices go to standard error, in the order of the files.
	notices []string
	errs    []error
	tally
}

func (in *invocation) reportFormat(stream io.Writer, notes bool) (report.Format, error) {
	format := report.New(in.format, report.Options{
		ShowSecrets: in.showSecrets,
		Colour:      in.colours(stream),
		Notes:       notes,
		Unchecked:   notes || in.requireChecked,
		Version:     currentVersion(),
	})
	if format == nil {
		return nil, fmt.Errorf("--format: there is no format %q; use %s", in.format, strings.Join(report.Names, ", "))
	}
	return format, nil
}

func (in *invocation) runCheck(args []string) error {
	defer paceCollector()()
	all, err := in.gather(args)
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
	finished := in.until(ctx, func() {
		all.checkEach(ctx, func(i int, checked *fixer.Report, err error) {
			if err != nil {
				results[i].errs = []error{err}
				return
			}
			in.render(ctx, &results[i], report.Of(checked), format, all.alone)
		})
	})
	if !finished {
		return errors.New("interrupted")
	}
	return in.conclude(in.stdout, format, results, all.alone)
}

// render fills in a result from a report, and asks the real consumer if that was asked for.
func (in *invocation) render(ctx context.Context, r *result, file *report.File, format report.Format, alone bool) {
	r.tally = count(file.Report)
	if in.verify {
		in.askConsumer(ctx, r, file, alone)
	}
	r.text = format.File(file)
}

// askConsumer records the real consumer's answer. Among several files, one that has no consumer is passed over,
// and one that its consumer cannot vouch for gets a notice.
func (in *invocation) askConsumer(ctx context.Context, r *result, file *report.File, alone bool) {
	in.unbroken.RLock()
	answer, err := verify.Ask(ctx, file.Report, in.unsaved...)
	in.unbroken.RUnlock()
	file.Answer = answer
	if answer != nil && !answer.Accepted {
		r.refused++
	}
	if err == nil || !alone && errors.Is(err, verify.ErrNoConsumer) {
		return
	}
	reason := err.Error() // it may quote the consumer
	if !in.showSecrets {
		reason = display.NewSource(file.Report).MaskAll(reason)
	}
	reason = file.File.Path + ": --verify: " + reason
	if !alone && errors.Is(err, verify.ErrCannotJudge) {
		r.notices = append(r.notices, reason)
		r.unverified++
	} else {
		r.errs = append(r.errs, errors.New(reason))
	}
}

// conclude prints the results in order and sets the exit status.
func (in *invocation) conclude(stream io.Writer, format report.Format, results []result, alone bool) error {
	var total tally
	texts := make([]string, len(results))
	for i, r := range results {
		in.noticeAll(r.notices)
		for _, err := range r.errs {
			in.fail(err)
		}
		texts[i] = r.text
		total.add(r.tally)
	}
	buffered := bufio.NewWriter(stream)
	err := cmp.Or(format.Join(buffered, texts), buffered.Flush())
	if err != nil {
		return fmt.Errorf("the report could not be written: %w", err)
	}
	leftOut := total.unchecked + total.unreached + total.unverified
	failsOnRequest := in.strict && total.warnings > 0 || in.requireChecked && leftOut > 0
	if total.errors+total.refused > 0 || failsOnRequest {
		in.status = max(in.status, exitProblems)
	}
	if in.format == "text" && (total.files > 0 || in.status != exitTrouble) {
		in.summarise(total, alone)
	}
	return nil
}
