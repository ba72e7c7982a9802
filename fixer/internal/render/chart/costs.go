package chart

import (
	"reflect"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// This file prices each call of a function. A unit is about four nanoseconds of work, or one byte of memory.

// shallow names the functions that neither look deep into a value nor return more than they are given.
// They need no guard, and are often handed all of a chart's values. Those of byKey only pay for their keys.
var (
	shallow = strings.Fields(`list tuple default empty coalesce ternary all any required
		kindIs kindOf typeIs typeIsLike typeOf first last mustFirst mustLast`)
	byKey = strings.Fields("hasKey get dig pluck set unset pick")
)

// slowness holds how many times as long as a plain copy some functions take, by their names without "must".
var slowness = map[string]int{
	"toyaml": 16, "toyamlpretty": 16, "totoml": 16, "tojson": 3, "toprettyjson": 3, "torawjson": 3,
	"fromyaml": 96, "fromyamlarray": 96, "fromtoml": 96, "fromjson": 32, "fromjsonarray": 32,
	"deepcopy": 4, "merge": 2, "mergeoverwrite": 2, "sortalpha": 2,
	"splitlist": 16, "split": 128, "splitn": 128, "semver": 64, "semvercompare": 256, "dateinzone": 64, "date_in_zone": 64,
	"quote": 4, "js": 16, "html": 4, "urlquery": 4, "printf": 2, "nospace": 4, "swapcase": 8, "initials": 4, "title": 4,
	"untitle": 8, "snakecase": 8, "kebabcase": 8, "camelcase": 8, "upper": 4, "lower": 4, "wrap": 4, "date": 8,
	"addf": 32, "add1f": 32, "subf": 32, "mulf": 32, "divf": 32,
}

// guarded returns a function of the library that pays for what it is given and returns.
func (s *shared) guarded(name string, function any) any {
	if slices.Contains(shallow, name) {
		return function
	}
	plain := reflect.ValueOf(function)
	call := plain.Call
	if plain.Type().IsVariadic() {
		call = plain.CallSlice
	}
	costOf := pricing(name)
	isMerge := strings.Contains(strings.ToLower(name), "merge")
	return reflect.MakeFunc(plain.Type(), func(arguments []reflect.Value) []reflect.Value {
		x := s.running
		// Go's templates turn a function's panic into its error.
		if err := x.spend(costOf(arguments, x.left())); err != nil {
			panic(err)
		}
		if strings.Contains(name, "oYaml") {
			x.noteEncoded(arguments[0].Interface())
		}
		if isMerge {
			arguments[1] = reflect.ValueOf(apart(arguments[0].Interface(), arguments[1].Interface().([]map[string]any)))
		}
		return call(arguments)
	}).Interface()
}

// pricing returns what tells about how much a call of a function will cost, before it is made.
func pricing(name string) func(arguments []reflect.Value, limit int) int {
	switch {
	case name == "dict":
		return func(arguments []reflect.Value, limit int) int { return costOfKeys(arguments[0], limit) }
	case slices.Contains(byKey, name):
		return func(arguments []reflect.Value, _ int) int { return costOfSurfaces(arguments, false) }
	case name == "keys" || name == "values" || name == "omit":
		return func(arguments []reflect.Value, _ int) int { return costOfSurfaces(arguments, true) }
	}
	name = strings.TrimPrefix(strings.ToLower(name), "must")
	factor := max(slowness[name], 1)
	return func(arguments []reflect.Value, limit int) int {
		size := 0
		for _, argument := range arguments {
			size += measure(argument.Interface(), limit/factor-size)
		}
		if size > limit/factor {
			return limit + 1
		}
		return (stepBytes+size)*factor + int(min(growthOf(name, arguments), mostBytes+1))
	}
}

// costOfSurfaces prices the texts among some arguments, and the maps too for a function that goes through them.
func costOfSurfaces(arguments []reflect.Value, readsMaps bool) (cost int) {
	for _, argument := range arguments {
		if argument.Kind() == reflect.Slice {
			for _, each := range argument.Seq2() {
				cost += costOfSurfaces([]reflect.Value{each}, readsMaps)
			}
			continue
		}
		value := argument.Interface()
		if _, isText := value.(string); isText || readsMaps {
			cost += surfaceOf(value)
		}
	}
	return cost + stepBytes
}

// apart returns the sources of a merge, with a copy in place of each that shares a map with what comes before it.
// The merge could otherwise tie a source into a circle while it walks that, and then never end.
func apart(target any, sources []map[string]any) []map[string]any {
	seen := map[uintptr]bool{}
	var meetsAgain func(value any) bool
	meetsAgain = func(value any) bool {
		table := reflect.ValueOf(value)
		if table.Kind() != reflect.Map || table.IsNil() {
			return false
		}
		isMet := seen[table.Pointer()]
		seen[table.Pointer()] = true
		for entries := table.MapRange(); entries.Next(); {
			isMet = meetsAgain(entries.Value().Interface()) || isMet
		}
		return isMet
	}
	meetsAgain(target)
	for i, source := range sources {
		if meetsAgain(source) {
			sources[i] = copyMap(source)
		}
	}
	return sources
}

// costOfKeys measures what `dict` writes out, which is every other argument.
func costOfKeys(arguments reflect.Value, limit int) (cost int) {
	for i := 0; i < arguments.Len() && cost <= limit; i += 2 {
		cost += measure(arguments.Index(i).Interface(), limit)
	}
	return cost
}

// wideVerb matches a verb of printf that may pad to a thousand columns or more.
var wideVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z%]*(\d{4}|\*)`) })

// growthOf returns the cost of a call beyond the size of its arguments. It is a float, so that it cannot overflow.
func growthOf(name string, arguments []reflect.Value) float64 {
	const comparison = 16
	number := func(i int) float64 { return max(float64(arguments[i].Int()), -float64(arguments[i].Int())) }
	text := func(i int) string { return arguments[i].String() }
	length := func(i int) float64 { return float64(len(text(i))) }
	items := func(i int) float64 { return float64(measure(arguments[i].Interface(), mostBytes)) / valueBytes }
	switch name {
	case "repeat":
		return number(0) * length(1)
	case "randalpha", "randalphanum", "randascii", "randnumeric", "randbytes", "until":
		return number(0) * valueBytes
	case "untilstep":
		return spanOf(arguments[0].Int(), arguments[1].Int(), arguments[2].Int())
	case "seq":
		return seqCost(arguments[0].Interface().([]int)) * 2
	case "indent", "nindent":
		return number(0) * float64(strings.Count(text(1), "\n")+1)
	case "replace":
		return float64(strings.Count(text(2), text(0))) * (length(1) + comparison)
	case "regexreplaceall", "regexreplaceallliteral":
		// Each `$` may stand for a whole match, and all matches together are no longer than the text.
		return costOfMatching(text(0), text(1), true, length(2)) + length(1)*float64(strings.Count(text(2), "$"))
	case "regexfindall", "regexsplit":
		return costOfMatching(text(0), text(1), true, 0)
	case "regexmatch", "regexfind":
		return costOfMatching(text(0), text(1), false, 0)
	case "trimall":
		return length(0) * length(1)
	case "mulf", "divf":
		// These count in decimals of any length.
		const longestNumber = 1 << 12
		return items(1) * items(1) * longestNumber
	case "wrapwith":
		return length(1) * length(2)
	case "join":
		return length(0) * items(1)
	case "uniq":
		return items(0) * items(0) * comparison
	case "without":
		return items(0) * items(1) * comparison
	case "printf":
		const widest = 4 << 20
		// A verb may name its argument, and so print it any number of times.
		repeats := float64(strings.Count(text(0), "[")) * items(1) * valueBytes
		// A width pads each item of a list.
		padded := float64(len(wideVerb().FindAllStringIndex(text(0), -1))) * items(1)
		return repeats + padded*widest + length(0)*comparison
	}
	return 0
}

// costOfMatching prices a regular expression. It takes a step for each of its parts at each byte that it reads,
// and one that looks for all matches may read to the end of the text for each. Each match has a cost of its own too.
func costOfMatching(pattern, text string, findsAll bool, costOfMatch float64) float64 {
	const stepCost, compileCost, longestPattern, shortText = 4, 128, 1 << 16, 256
	if len(pattern) > longestPattern {
		return mostBytes + 1
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return float64(compileCost * len(pattern))
	}
	parts := partsOf(parsed)
	cost := compileCost * (parts + float64(len(pattern)))
	oneRead := stepCost * parts * float64(len(text))
	if len(text) < shortText || cost > mostBytes {
		return cost + oneRead + costOfMatch*float64(len(text)+1)
	}
	compiled := regexp.MustCompile(pattern)
	// Go skips to each place at which the pattern's first characters stand. With no loop, it reads little from there.
	if prefix, _ := compiled.LiteralPrefix(); prefix != "" && !strings.ContainsAny(pattern, "*+{") {
		places := float64(strings.Count(text, prefix) * len(prefix)) // they may overlap
		if skipping := float64(len(text)) + places*(stepCost*parts*parts+costOfMatch); skipping < oneRead {
			return cost + skipping
		}
	}
	cost += oneRead
	for at := 0; findsAll && at < len(text) && cost <= mostBytes; {
		rest := strings.NewReader(text[at:])
		match := compiled.FindReaderIndex(rest)
		cost += stepBytes + costOfMatch + 2*stepCost*parts*float64(len(text)-at-rest.Len())
		if match == nil {
			break
		}
		at += max(match[1], 1)
	}
	return cost
}

func partsOf(expression *syntax.Regexp) float64 {
	parts := 1.0
	if expression.Op == syntax.OpLiteral {
		parts = float64(len(expression.Rune))
	}
	for _, inner := range expression.Sub {
		parts += partsOf(inner)
	}
	return parts * float64(max(expression.Min, expression.Max, 1))
}

// spanOf returns the cost of counting from one number to another. Near the ends of the integers the count wraps round.
func spanOf(from, to, step int64) float64 {
	const largest = 1 << 53
	if max(from, to, step) > largest || min(from, to, step) < -largest {
		return mostBytes + 1
	}
	return float64(max(to-from, from-to)) / float64(max(step, -step, 1)) * valueBytes
}

func seqCost(bounds []int) float64 {
	switch len(bounds) {
	case 1:
		return spanOf(1, int64(bounds[0]), 1)
	case 2:
		return spanOf(int64(bounds[0]), int64(bounds[1]), 1)
	case 3:
		return spanOf(int64(bounds[0]), int64(bounds[2]), int64(bounds[1]))
	}
	return 0
}
