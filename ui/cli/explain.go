package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/paths"
	"github.com/yamend/yamend/ui/internal/report"
)

const manualWidth = 78

func (in *invocation) runExplain(subject string, args []string) error {
	rule, known := fixer.LookupRule(subject)
	if known {
		fmt.Fprintln(in.stdout, strings.Join(report.Manual(rule, manualWidth), "\n"))
		if len(args) == 0 {
			return nil
		}
		fmt.Fprintln(in.stdout)
		return in.runCheck(args)
	}
	if fieldPath.MatchString(subject) {
		err := in.explainField(subject, args)
		if !errors.Is(err, fixer.ErrNoKind) {
			return err
		}
	}
	if subject == paths.Stdin {
		if slices.Contains(args, paths.Stdin) {
			return errors.New("standard input can hold the message or the file, not both")
		}
		// A log may be long, and its end is what says why the program stopped.
		const kept = 1 << 20
		raw, err := io.ReadAll(io.LimitReader(in.stdin, model.MaxFileSize))
		if err != nil {
			return fmt.Errorf("standard input: %w", err)
		}
		subject = string(raw[max(0, len(raw)-kept):])
	}
	complaint := fixer.Recognise(subject)
	switch {
	case len(complaint.Rules) == 0 && len(args) == 0:
		return fmt.Errorf("not recognised as a rule, a kind or a consumer's message; "+
			"name the file too and it is checked, or see `%s rules`", in.program)
	case len(complaint.Rules) == 0:
		fmt.Fprint(in.stdout, "The message was not recognised, so this is a normal check.\n\n")
		return in.runCheck(args)
	case len(args) == 0:
		in.listCauses(complaint)
		return nil
	}
	return in.findCause(complaint, args)
}

func (in *invocation) listCauses(complaint fixer.Complaint) {
	var writers []string
	for _, target := range complaint.Targets {
		writers = append(writers, target.String())
	}
	writer := cmp.Or(strings.Join(writers, ", or "), "a program that waited for the control plane")
	fmt.Fprintf(in.stdout, "This message comes from %s. Its likely causes:\n", writer)
	const withExamples = 4
	for i, name := range complaint.Rules {
		rule, _ := fixer.LookupRule(name)
		summary := display.Wrap(rule.Name+": "+rule.Summary, manualWidth)
		fmt.Fprintf(in.stdout, "\n%s\n", strings.Join(summary, "\n"))
		if i < withExamples {
			fmt.Fprintf(in.stdout, "    %s\n", strings.Join(report.Example(rule), "\n    "))
		}
	}
	fmt.Fprintf(in.stdout, "\nName the file after the message, and %s finds the line.\n", in.program)
}

// suspect is a file, checked for the consumer under which it best explains a message.
type suspect struct {
	*report.File
	matching, fit int
	err           error
}

// suspect checks a file for each consumer that may have written the message, given its own report.
func (all inputs) suspect(complaint fixer.Complaint, entry paths.Entry, own *fixer.Report) suspect {
	var best suspect
	for _, target := range all.targetsFor(complaint, entry, own.Target.Consumer) {
		checked, err := all.workspace.For(target).Check(context.Background(), entry.Path)
		if err != nil {
			return suspect{err: err}
		}
		next := suspect{File: report.Of(checked)}
		next.Shown, next.matching = complaint.Rank(checked)
		if next.matching > 0 {
			next.fit = complaint.Fit(checked, next.Shown[0])
		}
		if best.File == nil || next.fit > best.fit {
			best = next
		}
	}
	return best
}

// targetsFor returns whom to check a file for. Its own consumer goes first, and so wins a tie.
func (all inputs) targetsFor(complaint fixer.Complaint, entry paths.Entry, own model.Consumer) []model.Target {
	if all.options.Target.Consumer != "" {
		return []model.Target{all.options.Target}
	}
	// A program such as the kubelet is handed its settings by the file's own consumer, so no file is checked for it.
	targets := slices.DeleteFunc(slices.Clone(complaint.Targets), func(t model.Target) bool {
		return !slices.Contains(model.Consumers(), t.Consumer)
	})
	if len(targets) < len(complaint.Targets) || len(targets) == 0 {
		return append([]model.Target{{}}, targets...)
	}
	index := slices.IndexFunc(targets, func(t model.Target) bool { return t.Consumer == own })
	if index >= 0 {
		targets[0], targets[index] = targets[index], targets[0]
		return targets
	}
	hasNoOtherReader := own == "" || own == model.Helm || own == model.Kubeadm
	if entry.Found && hasNoOtherReader {
		return []model.Target{{}} // it only shares a folder with the files that the message is about
	}
	return targets
}

func (in *invocation) findCause(complaint fixer.Complaint, args []string) error {
	all, err := in.gather(args)
	if err != nil {
		return err
	}
	suspects := make([]suspect, len(all.entries))
	all.checkEach(context.Background(), func(i int, own *fixer.Report, err error) {
		if err != nil {
			suspects[i].err = err
			return
		}
		suspects[i] = all.suspect(complaint, all.entries[i], own)
	})
	slices.SortStableFunc(suspects, func(a, b suspect) int { return b.fit - a.fit })
	format, _ := in.reportFormat(in.stdout, true) // explain has no --format, so it is text
	var others strings.Builder
	var needs []string
	explained := false
	for _, s := range suspects {
		if s.err != nil {
			in.fail(s.err)
		}
		if s.File == nil {
			continue
		}
		needs = append(needs, s.Needs...)
		if s.matching > 0 || s.Count(model.Error) > 0 {
			in.status = max(in.status, exitProblems)
		}
		if s.matching > 0 {
			in.showCause(complaint, s, format, args)
			explained = true
		}
		rest := slices.DeleteFunc(slices.Clone(s.Shown[s.matching:]), func(f model.Finding) bool {
			return f.Severity == model.Note
		})
		if len(rest) > 0 {
			others.WriteString(format.File(&report.File{Report: s.Report, Shown: rest}))
		}
	}
	if !explained {
		fmt.Fprint(in.stdout, "Nothing that yamend found in these files gives that message.\n\n")
		in.sayNeeds(needs)
	}
	if others.Len() > 0 {
		fmt.Fprint(in.stdout, "Other findings:\n\n", others.String())
	}
	return nil
}

func (in *invocation) showCause(complaint fixer.Complaint, s suspect, format report.Format, args []string) {
	first, path := s.Shown[0], display.ShellWord(s.File.File.Path)
	fmt.Fprint(in.stdout, format.File(&report.File{Report: s.Report, Shown: s.Shown[:s.matching]}))
	line := complaint.Locate(s.Report)
	if line > 0 && (line != complaint.Line || line != first.Line) {
		fmt.Fprintf(in.stdout, "Line %d in the message is line %d of %s; the cause is on line %d.\n",
			complaint.Line, line, path, first.Line)
	}
	if len(first.Fixes) == 0 {
		return
	}
	target := s.Target
	if first.Affects.Consumer == target.Consumer {
		target = first.Affects
	}
	command := in.program + " fix"
	if !first.Fixes[0].Safe || first.Severity == model.Note {
		command += " --all"
	}
	if target.Consumer == model.Kubeadm && target == s.Target && target.From != target.To {
		target = model.Target{Consumer: model.Kubeadm} // the range came from the file, and will again
	}
	if target.Consumer != "" {
		command += " --for " + target.Flag()
	}
	// A fault that these values bring out is found again only with them, and with the chart.
	if in.values != nil || in.set != nil {
		path = in.withValues(args)
	}
	fmt.Fprintf(in.stdout, "To mend it: %s %s\n\n", command, path)
}

// withValues writes some paths and the flags that give values, for a command line.
func (in *invocation) withValues(args []string) string {
	var words []string
	for _, path := range args {
		words = append(words, display.ShellWord(path))
	}
	for _, file := range in.values {
		words = append(words, "-f", display.ShellWord(file))
	}
	if in.set != nil {
		words = append(words, "--set ...") // a value may be a secret
	}
	return strings.Join(words, " ")
}
