package fixer

import (
	"errors"
	"fmt"
	"hash/maphash"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/model"
)

// Applied is a fix that was made.
type Applied struct {
	Rule, Title string
	// Line is where its finding stood when it was made.
	Line    int
	Remarks []string
}

// Choice picks the fix to make for a finding, or nil.
type Choice func(model.Finding) *model.Fix

// SafeFixes picks the safe fixes of errors and warnings.
func SafeFixes(f model.Finding) *model.Fix {
	if fix := BestFixes(f); fix != nil && fix.Safe {
		return fix
	}
	return nil
}

// BestFixes picks the best fix of each error and warning, safe or not.
func BestFixes(f model.Finding) *model.Fix {
	if f.Severity < model.Warning || len(f.Fixes) == 0 {
		return nil
	}
	return f.Fixes[0]
}

// mostRounds is far more than the layers of damage that a file can have.
const mostRounds = 100

var errUnsettled = errors.New("the fixes do not settle, so none was made; please report this")

// Fix makes the chosen fixes and checks again, until nothing changes. It returns the report of the result.
func (r *Report) Fix(choose Choice) (*Report, []Applied, error) {
	var applied []Applied
	seed := maphash.MakeSeed()
	seen := map[uint64]bool{}
	for range mostRounds {
		next, made, err := r.round(choose, false)
		if err == nil && next.broken > r.broken {
			next, made, err = r.round(choose, true) // each was proved, but not all together
		}
		if err != nil || len(made) == 0 {
			return r, applied, err
		}
		sum := maphash.Comparable(seed, next.File)
		if seen[sum] {
			break
		}
		r, applied, seen[sum] = next, append(applied, made...), true
	}
	return nil, nil, fmt.Errorf("%s: %w", r.File.Path, errUnsettled)
}

// round makes the chosen fixes that fit together: the safe ones first, since they may settle the rest.
func (r *Report) round(choose Choice, onePerDocument bool) (*Report, []Applied, error) {
	var safe, review []*model.Fix
	owner := map[*model.Fix]*model.Finding{}
	served := map[int]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		fix := choose(*f)
		if fix == nil || owner[fix] != nil || onePerDocument && served[f.Document] {
			continue
		}
		if owner[fix], served[f.Document] = f, true; fix.Safe {
			safe = append(safe, fix)
		} else {
			review = append(review, fix)
		}
	}
	if safe == nil {
		safe = review
	}
	fixes := offsets.Compatible(safe)
	if len(fixes) == 0 {
		return r, nil, nil
	}
	made := make([]Applied, len(fixes))
	for i, fix := range fixes {
		made[i] = Applied{owner[fix].Rule, fix.Title, owner[fix].Line, fix.Remarks}
	}
	next, err := r.With(fixes...)
	return next, made, err
}

// With makes some of the report's fixes and checks the documents that they touch again.
// It refuses a file that SOPS has encrypted, even with no fixes, so that a caller can ask beforehand.
func (r *Report) With(fixes ...*model.Fix) (*Report, error) {
	if r.context.Encrypted {
		return nil, errEncrypted
	}
	if len(fixes) == 0 {
		return r, nil
	}
	file := r.File
	var err error
	if file.Text, err = model.Apply(file.Text, offsets.EditsOf(fixes)); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	for _, fix := range fixes {
		if fix.Recode {
			file.Encoding = model.Encoding{}
		}
	}
	return r.Revised(file)
}

// Revised checks another version of the file, parsing only the documents that differ.
func (r *Report) Revised(file model.File) (*Report, error) { return r.checker.check(file, r.memory) }
