// Package quantity reads the amounts of Kubernetes, such as `500m` and `1Gi`.
package quantity

import (
	"slices"
	"strconv"
	"strings"
)

// factors holds what each unit of a quantity stands for.
var factors = map[string]float64{
	"": 1, "n": 1e-9, "u": 1e-6, "m": 1e-3,
	"k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15, "E": 1e18,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50, "Ei": 1 << 60,
}

// Parse returns what a quantity stands for, and whether it is one.
func Parse(text string) (float64, bool) {
	number, unit := Split(strings.TrimSpace(text))
	// These two units are too large for the short way of Kubernetes' parser, and its long way needs a digit.
	if LacksNumber(text) && unit != "Pi" && unit != "Ei" {
		number = "0"
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, false
	}
	factor, known := factors[unit]
	if known {
		return value * factor, true
	}
	// All that is left is an exponent, as in 1e3.
	value, err = strconv.ParseFloat(number+unit, 64)
	return value, err == nil && strings.Trim(unit[1:], "+-0123456789") == ""
}

// LacksNumber reports whether a text has no digit before its unit, as `Mi` has none. Kubernetes reads that as zero.
func LacksNumber(text string) bool {
	number, unit := Split(strings.TrimSpace(text))
	return number+unit != "" && slices.Contains([]string{"", ".", "+", "-", "+.", "-."}, number)
}

// LacksByteUnit reports whether an amount of memory is so small that it must have lost its unit, or have `m` for `Mi`.
func LacksByteUnit(text string) bool {
	const (
		// mostTinyBytes bounds what counts as a slip. The server itself writes 1.1Gi back in millibytes.
		mostTinyBytes = 16384
		// fewestMebibytes is the least bare number that is likely to be mebibytes.
		fewestMebibytes = 16
	)
	size, valid := Parse(text)
	_, unit := Split(text)
	isTiny := valid && size > 0 && size <= mostTinyBytes
	return isTiny && (unit == "m" || unit == "" && size >= fewestMebibytes)
}

// Split parts a quantity into its number and its unit.
func Split(text string) (number, unit string) {
	unit = strings.TrimLeft(text, "+-0123456789.")
	return text[:len(text)-len(unit)], unit
}

// UnitsMeant returns the units that a written one may stand for, and whether there is no doubt of it.
func UnitsMeant(resource, written string) (units []string, sure bool) {
	_, known := factors[written]
	if known {
		return []string{written}, suitsResource(resource, written)
	}
	lower := strings.ToLower(written)
	if resource == "cpu" && strings.HasPrefix(lower, "m") {
		return []string{"m"}, false
	}
	if resource == "cpu" && slices.Contains([]string{"core", "cores", "cpu", "vcpu"}, lower) {
		return []string{""}, false
	}
	if !strings.Contains("kmgtp", lower[:1]) {
		return nil, false
	}
	prefix := strings.ToUpper(lower[:1])
	binary := prefix + "i"
	decimal := strings.Replace(prefix, "K", "k", 1)
	switch lower[1:] {
	case "i", "ib":
		return []string{binary}, suitsResource(resource, binary)
	case "b", "":
		return []string{binary, decimal}, false
	}
	return nil, false
}

// suitsResource reports whether people measure a resource in a unit. Any other letter may be a stray one.
func suitsResource(resource, unit string) bool {
	if strings.HasSuffix(resource, "cpu") {
		return unit == "m"
	}
	return slices.Contains([]string{"Ki", "Mi", "Gi", "Ti", "M", "G", "T"}, unit)
}
