package proof

import "github.com/yamend/yamend/model"

// This file judges a fix of a chart or a kustomization, by what that builds with the fix and without it.

// Product is one part of what is built, such as the output of one template.
type Product struct {
	// Weight sums up its faults. It is 0 where it has none.
	Weight int
	// Digest sums up its data.
	Digest uint64
}

// The weights of faults. Each outweighs as many of the next as a product is likely to have.
const (
	// WeightOfFailure is that of a product which cannot be built at all.
	WeightOfFailure    = 1_000_000
	weightOfUnreadable = 10_000
	// WeightOfRefusal is that of a fault for which an object is refused.
	WeightOfRefusal = 20
	weightOfWarning = 1
)

// Add takes the check of one more document into a product.
func (p *Product) Add(state State) {
	const prime = 0x9e3779b97f4a7c15
	for _, document := range state.Documents {
		if document.Unreadable {
			p.Weight += weightOfUnreadable
		}
		if document.Digest != 0 {
			p.Digest = p.Digest*prime + document.Digest
		}
	}
	for _, found := range state.Findings {
		switch {
		case found.Severity == model.Note:
		case found.Refused:
			p.Weight += WeightOfRefusal
		default:
			p.Weight += weightOfWarning
		}
	}
}

// Change is what a fix does to all that is built.
type Change struct {
	// Gain is the weight of the faults that are gone, less that of those which have come. A fix must gain.
	Gain int
	// AltersSound is true where a product that had no fault has other data. Such a fix is for review at most.
	AltersSound bool
}

// Compare holds the products that a fix leads to against those of the same names without it.
func Compare(before, after map[string]Product) Change {
	var change Change
	for name, now := range after {
		was := before[name]
		change.Gain += was.Weight - now.Weight
		change.AltersSound = change.AltersSound || was.Weight == 0 && was.Digest != now.Digest
	}
	return change
}
