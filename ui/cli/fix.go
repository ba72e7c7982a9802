package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/diff"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
	"github.com/yamend/yamend/ui/internal/report"
)

// fixRun is one `yamend fix`.
type fixRun struct {
	*invocation
	*inputs
	started time.Time
	// outputs holds each file's patch, or the text of standard input.
	outputs []string
}

func (in *invocation) runFix(args []string) error {
	all, err := in.gather(args, false)
	if err != nil {
		return err
	}
	// Where standard output carries a patch or YAML, the report moves aside.
	stream := in.stdout
	if in.diff || slices.Contains(args, paths.Stdin) {
		stream = in.stderr
	}
	format, err := in.reportFormat(stream, false)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	run := &fixRun{invocation: in, inputs: all, started: time.Now(), outputs: make([]string, len(all.entries))}
	results := make([]result, len(all.entries))
	defer collectLessOften()()
	if !in.eachUntil(ctx, len(results), func(i int) {
		left, err := run.file(i, &results[i])
		if err != nil {
			results[i].errs = []error{err}
		}
		if left != nil {
			in.render(ctx, &results[i], left, format, all.alone)
		}
	}) {
		return errors.New("interrupted; each file is either as it was or wholly fixed")
	}
	for _, output := range run.outputs {
		if _, err := io.WriteString(in.stdout, output); err != nil {
			return fmt.Errorf("the result could not be written: %w", err)
		}
		if in.diff && output != "" {
			in.status = max(in.status, exitProblems)
		}
	}
	return in.conclude(stream, format, results, all.alone)
}

// file fixes one entry, and returns the report of what is left.
func (f *fixRun) file(index int, r *result) (*report.File, error) {
	entry := f.entries[index]
	before, err := f.check(f.checker, entry)
	if before == nil {
		return nil, err
	}
	choose := fixer.SafeFixes
	if f.all {
		choose = fixer.BestFixes
	}
	after, applied, err := before.Fix(choose)
	if err != nil {
		after = before
	}
	verb := "fixed"
	switch {
	case f.diff:
		verb = "would fix"
		f.outputs[index], r.notices = f.patch(before, after)
	case entry.Path == paths.Stdin:
		f.outputs[index] = string(after.File.Bytes())
		if isTerminal(f.stdout) {
			f.outputs[index] = f.visibleText(after, before)
		}
	case after.File != before.File:
		if r.notices, err = f.save(before, after.File); err != nil {
			return report.Of(before), err
		}
	}
	source := sync.OnceValue(func() *display.Source { return sourceOf(before, after) })
	for i, fix := range applied {
		title, remarks := fix.Title, strings.Join(fix.Remarks, " ")
		if !f.showSecrets {
			title, remarks = source().Mask(title, fix.Line, fix.Line), source().Mask(remarks, fix.Line, fix.Line)
		}
		notice := fmt.Sprintf("%s:%d: %s: %s [%s] %s", before.File.Path, fix.Line, verb, title, fix.Rule, remarks)
		r.notices = slices.Insert(r.notices, i, strings.TrimSpace(notice))
	}
	return report.Of(after).Following(before), err
}

func (f *fixRun) save(before *fixer.Report, after model.File) (notices []string, err error) {
	path := before.File.Path
	f.unbroken.RLock()
	defer f.unbroken.RUnlock()
	if f.backup || f.inPlace {
		kept, err := model.Backup(before.File, f.started)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		notices = append(notices, path+": the original is kept at "+kept)
	}
	if f.inPlace {
		err = model.SaveInPlace(before.File, after)
	} else if err = model.Save(before.File, after); errors.Is(err, model.ErrNeedsInPlace) {
		err = fmt.Errorf("%w; --in-place writes into the file instead", err)
	}
	if before.StaticPod && err == nil {
		notices = append(notices, path+": this is a static pod, so the kubelet may restart it")
	}
	return notices, err
}

// patch returns the exact patch or, for a terminal, one with secrets hidden and control characters drawn.
func (f *fixRun) patch(before, after *fixer.Report) (string, []string) {
	path := before.File.Path
	if isTerminal(f.stdout) {
		old, changed := sourceOf(before, after), sourceOf(after, before)
		return diff.Compare(before.File.Text, after.File.Text).Patch(path, func(row diff.Row) string {
			if row.Old == 0 {
				return f.visibleLine(changed, row.New)
			}
			return f.visibleLine(old, row.Old)
		}), nil
	}
	var notices []string
	if before.File.Encoding.UTF16 && before.File != after.File {
		notices = []string{path + ": the file is UTF-16, so its patch is of raw bytes; `git apply` takes it, but `patch` may not"}
	}
	return diff.Compare(string(before.File.Bytes()), string(after.File.Bytes())).Patch(path, nil), notices
}

// sourceOf returns the lines of one version of a file, in which the secrets of another are hidden too.
func sourceOf(version, other *fixer.Report) *display.Source {
	return display.NewSource(version).Knowing(display.NewSource(other))
}

func (in *invocation) visibleLine(source *display.Source, number int) string {
	line := source.Line(number)
	if !in.showSecrets {
		line.Text, _ = line.Masked()
	}
	return display.Escape(line.Text)
}

func (in *invocation) visibleText(checked, before *fixer.Report) string {
	var text strings.Builder
	source := sourceOf(checked, before)
	for number := 1; number <= source.Count() && checked.File.Text != ""; number++ {
		text.WriteString(in.visibleLine(source, number) + "\n")
	}
	return text.String()
}
