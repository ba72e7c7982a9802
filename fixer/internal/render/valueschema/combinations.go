package valueschema

import "slices"

// outcome is what one branch of a combination says of a value.
type outcome struct {
	faults []Fault
	// fits is true where there is no fault, and nothing was left undecided.
	fits bool
}

func (v *validation) try(schema any, at place) outcome {
	undecided := len(v.leftOut)
	faults := v.check(schema, at)
	return outcome{faults, faults == nil && len(v.leftOut) == undecided}
}

func (v *validation) checkCombinations(keywords map[string]any, at place) (faults []Fault) {
	for _, part := range listOf(keywords["allOf"]) {
		faults = append(faults, v.check(part, at)...)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		faults = append(faults, v.checkAlternatives(keyword, listOf(keywords[keyword]), at)...)
	}
	if forbidden := keywords["not"]; forbidden != nil && v.try(forbidden, at).fits {
		faults = append(faults, at.fault("has a form that is not allowed", "'not' failed"))
	}
	if condition := keywords["if"]; condition != nil {
		switch tried := v.try(condition, at); {
		case tried.fits:
			faults = append(faults, v.check(keywords["then"], at)...)
		case tried.faults != nil:
			faults = append(faults, v.check(keywords["else"], at)...)
		}
	}
	return faults
}

func (v *validation) checkAlternatives(keyword string, alternatives []any, at place) []Fault {
	var failed [][]Fault
	fitting := 0
	for _, alternative := range alternatives {
		switch tried := v.try(alternative, at); {
		case tried.fits:
			fitting++
		case tried.faults != nil:
			failed = append(failed, tried.faults)
		}
	}
	says := "'" + keyword + "' failed"
	if keyword == "oneOf" && fitting > 1 {
		return []Fault{at.fault("must have only one of the allowed forms, and has several", says)}
	}
	if len(alternatives) == 0 || len(failed) < len(alternatives) {
		return nil
	}
	// An alternative of another type was not the one meant. Where one is left, its faults are the value's.
	var types []string
	failed = slices.DeleteFunc(failed, func(faults []Fault) bool {
		isOfOtherType := faults[0].Types != nil && len(faults[0].Keys) == len(at.keys)
		if isOfOtherType {
			types = append(types, faults[0].Types...)
		}
		return isOfOtherType
	})
	switch len(failed) {
	case 0:
		slices.Sort(types)
		return []Fault{at.wrongType(slices.Compact(types))}
	case 1:
		return failed[0]
	}
	fault := at.fault("has none of the allowed forms", says)
	for _, faults := range failed {
		fault.IsUnset = fault.IsUnset || !slices.ContainsFunc(faults, func(each Fault) bool { return !each.IsUnset })
	}
	return []Fault{fault}
}
