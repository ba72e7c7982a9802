package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/offsets"
	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file tries repairs on a copy of the chart, and ranks those that help.

// trial is a repair that has been made on a copy of the chart, which was then rendered again.
type trial struct {
	mend.Repair
	proof.Change
	// digest sums up the data that the faulty output then has.
	digest uint64
	// hides is true for an `end` that is moved over lines which are then not rendered. That ends any fault in them.
	hides bool
}

// mostTrialsOfFault bounds the repairs that are tried for one fault.
const mostTrialsOfFault = 80

// tryAll returns those of some repairs that help an output, best first: the one that leaves the fewest faults,
// and of those the cheapest. The others are readings that are nearly as likely, and give other data.
func (e *examination) tryAll(output *chart.Output, repairs []mend.Repair) []trial {
	slices.SortStableFunc(repairs, func(a, b mend.Repair) int { return a.Price - b.Price })
	before := map[string]proof.Product{output.Name: e.weigh(output)}
	var helping []trial
	tried := map[string]bool{}
	for _, repair := range repairs {
		isSettled := slices.ContainsFunc(helping, func(known trial) bool {
			return !known.hides && known.Gain >= before[output.Name].Weight && known.Price+mend.Margin < repair.Price
		})
		if isSettled || len(tried) == mostTrialsOfFault {
			break
		}
		key := fmt.Sprint(repair.Path, repair.Edits)
		if tried[key] {
			continue
		}
		tried[key] = true
		if made, helps := e.try(output, repair, before); helps {
			helping = append(helping, made)
		}
	}
	// A line that does as well in another column is likelier to have slipped than to be meant for a block that is off.
	for i := range helping {
		shift := slices.IndexFunc(helping, func(other trial) bool { return other.Gain >= helping[i].Gain && e.OnlyIndents(other.Repair) })
		if helping[i].hides && shift >= 0 {
			helping[i].Price = max(helping[i].Price, helping[shift].Price+1)
		}
	}
	return ranked(helping)
}

func (e *examination) try(output *chart.Output, repair mend.Repair, before map[string]proof.Product) (trial, bool) {
	copied, isMade := e.copyWith(repair)
	if !isMade {
		return trial{}, false
	}
	repair.Safe = repair.Safe && e.IsBorneOut(repair)
	after, hides := map[string]proof.Product{}, false
	for _, again := range copied.Render(func(other *chart.Output) bool { return other.Name == output.Name }) {
		if repair.Cause == mend.LineShifted && e.misplaces(output, again) {
			return trial{}, false
		}
		after[again.Name] = e.weigh(again)
		hides = repair.Cause == mend.MisplacedEnd && strings.Count(again.Text, "\n") < strings.Count(output.Text, "\n")
	}
	made := trial{Repair: repair, Change: proof.Compare(before, after), digest: after[output.Name].Digest, hides: hides}
	if len(after) == 0 || made.Gain <= 0 {
		return trial{}, false
	}
	// A helper or a value serves other templates too, and a template may be included by another.
	if repair.Path != output.Template.Path || repair.Safe {
		made.Change = proof.Compare(e.allProducts(), e.productsOf(copied, everything))
	}
	return made, made.Gain > 0
}

// misplaces reports whether a repair leaves a field out of place in an output where none was. A line that is moved
// out of its map takes the faults of its value along, and so seems to help.
func (e *examination) misplaces(before, after *chart.Output) bool {
	isOutOfPlace := func(found proof.Finding) bool {
		return found.Stage == rule.DamageStage || found.Rule == "unknown-field"
	}
	hasAny := func(output *chart.Output) bool {
		return output.Failure != nil || slices.ContainsFunc(output.Documents(), func(document model.Span) bool {
			return slices.ContainsFunc(e.objects.state(output.Text[document.Start:document.End]).Findings, isOutOfPlace)
		})
	}
	return !hasAny(before) && hasAny(after)
}

// copyWith returns the present case with a repair. It fails where that does not parse, and past the budget.
func (e *examination) copyWith(repair mend.Repair) (mend.Case, bool) {
	if e.trialsLeft == 0 || e.isStopped || e.IsWornOut() {
		return mend.Case{}, false
	}
	e.trialsLeft--
	copied, err := e.With(repair)
	return copied, err == nil && copied.Parses(repair.Path)
}

func everything(*chart.Output) bool { return true }

// tryOnSyntax is tryAll for a template that does not parse, and so has no output to compare with.
func (e *examination) tryOnSyntax(template *chart.Template, repairs []mend.Repair) []trial {
	wanted := everything
	if !template.IsPartial() {
		wanted = func(output *chart.Output) bool { return output.Template.Path == template.Path }
	}
	var helping []trial
	for _, repair := range repairs {
		copied, isMade := e.copyWith(repair)
		if !isMade {
			continue
		}
		made := trial{Repair: repair}
		for _, product := range e.productsOf(copied, wanted) {
			// A mere warning says nothing of where a block ends, and one that ends too late may hide it.
			made.Gain -= product.Weight - product.Weight%proof.WeightOfRefusal
			made.digest += product.Digest
		}
		helping = append(helping, made)
	}
	return ranked(helping)
}

func ranked(helping []trial) []trial {
	if helping == nil {
		return nil
	}
	slices.SortStableFunc(helping, func(a, b trial) int { return cmp.Or(b.Gain-a.Gain, a.Price-b.Price) })
	best := helping[0]
	readings := []trial{best}
	for _, each := range helping[1:] {
		isNew := !slices.ContainsFunc(readings, func(known trial) bool { return known.digest == each.digest })
		if isNew && each.Gain == best.Gain && each.Price <= best.Price+mend.Margin {
			each.Safe = false
			readings = append(readings, each)
		}
	}
	readings[0].Safe = best.Safe && !best.AltersSound && len(readings) == 1
	return readings
}

func (e *examination) allProducts() map[string]proof.Product {
	if e.products == nil {
		e.products = e.productsOf(e.Case, everything)
	}
	return e.products
}

func (e *examination) productsOf(rendered mend.Case, wanted func(*chart.Output) bool) map[string]proof.Product {
	products := map[string]proof.Product{}
	for _, output := range rendered.Render(wanted) {
		products[output.Name] = e.weigh(output)
	}
	return products
}

func (e *examination) weigh(output *chart.Output) proof.Product {
	var product proof.Product
	switch {
	case output.Failure != nil && output.Failure.Demand() != nil:
		// It is no fault, but neither may a repair hide behind it.
		product.Weight = proof.WeightOfFailure / 2
	case output.Failure != nil:
		e.isStopped = e.isStopped || errors.Is(output.Failure.Err, chart.ErrLimit)
		// A template that gets further before it fails has one slip fewer.
		product.Weight = proof.WeightOfFailure - min(len(output.Pieces), proof.WeightOfFailure/4)
	case !output.Template.IsNotes():
		for _, document := range output.Documents() {
			product.Add(e.objects.state(output.Text[document.Start:document.End]))
		}
	}
	return product
}

// mostReadings is how many repairs a finding offers.
const mostReadings = 4

// withFixes gives some findings the best repair, and the other readings within the same file.
func withFixes(found []finding, helping []trial) []finding {
	var fixes []*model.Fix
	for _, each := range helping {
		var footprint offsets.Footprint
		if each.Path == helping[0].Path && len(fixes) < mostReadings && footprint.Add(each.Edits) {
			fixes = append(fixes, &model.Fix{Title: each.Title, Safe: each.Safe, Edits: slices.Clone(each.Edits)})
		}
	}
	for i := range found {
		found[i].Fixes = fixes
	}
	return found
}
