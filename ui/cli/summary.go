package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// tally counts what a report holds.
type tally struct {
	files, documents, unchecked int
	errors, warnings, notes     int
	safe, review                int
	// refused counts the files that the real tool refuses, and unverified those that it cannot vouch for.
	refused, unverified int
	// unreached counts the lines of templates that no values have rendered.
	unreached int
	// needs says what the charts lack to be checked further.
	needs []string
	// mends holds the values of --for under which the notes have fixes.
	mends []string
	// hasTerraform is true where some file is for Terraform.
	hasTerraform bool
	// target is that of a file, and basis says how it was chosen.
	target model.Target
	basis  string
}

func count(checked *fixer.Report) tally {
	t := tally{
		files:     1,
		documents: len(checked.Documents),
		errors:    checked.Count(model.Error),
		warnings:  checked.Count(model.Warning),
		notes:     checked.Count(model.Note),
		needs:     checked.Needs,
	}
	t.hasTerraform = isTerraform(string(checked.Target.Consumer))
	t.target, t.basis = checked.Target, checked.Basis
	t.unchecked, t.unreached = display.LeftOut(checked)
	for _, f := range checked.Findings {
		if f.Joint != nil && f.Severity > model.Note {
			t.review++
		}
		if len(f.Fixes) == 0 {
			continue
		}
		switch {
		case f.Severity == model.Note:
			if f.Affects != checked.Target {
				t.addMend(f.Affects.Flag())
			}
		case f.Fixes[0].Safe:
			t.safe++
		default:
			t.review++
		}
	}
	return t
}

func (t *tally) add(other tally) {
	t.files += other.files
	t.documents += other.documents
	t.errors += other.errors
	t.warnings += other.warnings
	t.notes += other.notes
	t.unchecked += other.unchecked
	t.unreached += other.unreached
	t.needs = append(t.needs, other.needs...)
	t.safe += other.safe
	t.review += other.review
	t.refused += other.refused
	t.unverified += other.unverified
	if other.target.Consumer != "" {
		t.target, t.basis = other.target, other.basis
	}
	t.hasTerraform = t.hasTerraform || other.hasTerraform
	for _, flag := range other.mends {
		t.addMend(flag)
	}
}

func isTerraform(target string) bool { return strings.HasPrefix(target, string(model.Terraform)) }

func (t *tally) addMend(flag string) {
	if !slices.Contains(t.mends, flag) {
		t.mends = append(t.mends, flag)
	}
}

// headline leads with what was not checked where that is most of it, so that nobody takes it for an all-clear.
func (t *tally) headline() string {
	files := display.Count(t.files, "file")
	if t.files == 1 && t.target.Consumer != "" {
		files += fmt.Sprintf(" for %s (%s)", t.target, t.basis)
	}
	found := t.found()
	switch {
	case t.unchecked*2 > t.documents:
		share := fmt.Sprintf("%d of %s", t.unchecked, display.Count(t.documents, "document"))
		return "Not checked: " + share + " in " + files + ". In what was checked: " + found
	case t.unchecked > 0:
		return "Checked " + files + ": " + found + "; " + display.Count(t.unchecked, "document") + " not checked"
	}
	return "Checked " + files + ": " + found
}

// found says what is wrong. A refusal by the real tool is a problem, even where yamend has found none.
func (t *tally) found() string {
	var parts []string
	if t.refused == 0 || t.errors+t.warnings+t.notes > 0 {
		parts = append(parts, display.Tally(t.errors, t.warnings, t.notes))
	}
	if t.refused > 0 {
		parts = append(parts, display.Count(t.refused, "file")+" refused under --verify")
	}
	if t.unverified > 0 {
		parts = append(parts, display.Count(t.unverified, "file")+" not verified")
	}
	return strings.Join(parts, "; ")
}

// sayNeeds names what some charts lack, since a count of what was not checked would not tell anyone what to do.
func (in *invocation) sayNeeds(needs []string) {
	const most = 5
	needs = slices.Compact(slices.Sorted(slices.Values(needs)))
	for _, need := range needs[:min(len(needs), most)] {
		in.notice("Not checked in full: %s.", strings.TrimRight(need, ".!"))
	}
	if len(needs) > most {
		in.notice("--require-checked names the other %d.", len(needs)-most)
	}
}

// summarise says what was found in all, and what would mend it.
func (in *invocation) summarise(total tally, alone bool) {
	in.notice("%s.", total.headline())
	in.sayNeeds(total.needs)
	if total.unreached > 0 {
		lines := display.Count(total.unreached, "line")
		in.notice("Not checked: %s of templates that these values do not reach; -f and --set give others.", lines)
	}

	fix := in.program + " fix"
	if in.target != "" {
		fix += " --for " + in.target
	}
	if total.safe > 0 {
		in.notice("`%s` mends %s.", fix, display.Count(total.safe, "problem"))
	}
	if total.review > 0 {
		verb := "have"
		if total.review == 1 {
			verb = "has"
		}
		problems := display.Count(total.review, "problem")
		in.notice("%s %s a fix to review, in the app or with `%s --all --diff`.", problems, verb, fix)
	}
	// Among several files, those of Terraform would show if it read any of them.
	if total.files > 1 && !total.hasTerraform {
		total.mends = slices.DeleteFunc(total.mends, isTerraform)
	}
	if len(total.mends) > 0 {
		targets := strings.Join(slices.Sorted(slices.Values(total.mends)), " or ")
		in.notice("Notes concern other consumers or old releases; `fix` mends them with --for %s.", targets)
	} else if total.notes > 0 && !alone {
		in.notice("Check a file alone to see its notes.")
	}
}
