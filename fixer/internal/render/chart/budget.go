package chart

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The limits on one rendering of a chart. The largest real charts need less than a twentieth of each.
const (
	// mostBytes bounds the work: what is written, and what functions are given and return. A step costs stepBytes.
	mostBytes = 256 << 20
	stepBytes = 256
	// mostOutput bounds what one template or definition writes.
	mostOutput = 32 << 20
	// deepestCall is Helm's own limit on includes within includes.
	deepestCall = 1000
	// mostInstances bounds the subcharts, with each alias counted.
	mostInstances = 1000
)

// ErrLimit is wrapped by each error that ends a rendering at a limit.
var ErrLimit = errors.New("the rendering was stopped")

var (
	errOverBudget = fmt.Errorf("%w: it takes more than %d steps, or %d MiB of text", ErrLimit, mostBytes/stepBytes, mostOutput>>20)
	errTooDeep    = fmt.Errorf("%w: templates call each other more than %d deep", ErrLimit, deepestCall)
	errTooMany    = fmt.Errorf("%w: the chart has more than %d subcharts", ErrLimit, mostInstances)
)

// spend takes from the budget.
func (x *execution) spend(bytes int) error {
	if bytes < 0 || bytes > mostBytes-x.spent {
		x.spent = mostBytes
		return errOverBudget
	}
	x.spent += bytes
	return nil
}

// valueBytes is what any value counts for, beside its text.
const valueBytes = 64

// measure returns about how large a value is once it is written out, or else more than a limit.
// A few steps can make a value that holds itself, or that holds one list a billion times.
func measure(value any, limit int) int {
	m := measurer{limit: limit}
	m.add(value, 0)
	return m.size
}

type measurer struct{ size, limit int }

func (m *measurer) add(value any, depth int) {
	m.size += valueBytes
	if depth > deepestCall {
		m.size += m.limit
	}
	if m.size > m.limit {
		return
	}
	switch value := value.(type) {
	case string:
		m.size += len(value)
	case []byte:
		m.size += len(value)
	case bool, float64, int, int64, nil, VersionSet:
	case map[string]any:
		for key, each := range value {
			m.size += len(key) + depth
			m.add(each, depth+1)
		}
	case Values:
		m.add(value.AsMap(), depth)
	default:
		m.addOther(reflect.ValueOf(value), depth)
	}
}

func (m *measurer) addOther(value reflect.Value, depth int) {
	switch value.Kind() {
	case reflect.Slice:
		for i := 0; i < value.Len() && m.size <= m.limit; i++ {
			m.add(value.Index(i).Interface(), depth+1)
		}
	case reflect.Map:
		for entries := value.MapRange(); entries.Next() && m.size <= m.limit; {
			m.add(entries.Value().Interface(), depth+1)
		}
	default:
	}
}

// shallow names the functions that neither look deep into a value nor return more than they are given.
// They need no guard, and are often handed all of a chart's values.
var shallow = strings.Fields(`list tuple default empty coalesce ternary all any required hasKey get dig pluck
	kindIs kindOf typeIs typeIsLike typeOf first last mustFirst mustLast set unset keys values pick omit`)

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
	return reflect.MakeFunc(plain.Type(), func(arguments []reflect.Value) []reflect.Value {
		x := s.running
		// Go's templates turn a function's panic into its error.
		if err := x.spend(costOf(name, arguments, mostBytes-x.spent)); err != nil {
			panic(err)
		}
		if strings.Contains(name, "oYaml") {
			x.noteEncoded(arguments[0].Interface())
		}
		return call(arguments)
	}).Interface()
}

// costOf returns about how much a call will cost, before it is made.
func costOf(name string, arguments []reflect.Value, limit int) int {
	if name == "dict" {
		return costOfKeys(arguments[0], limit)
	}
	cost := stepBytes
	for _, argument := range arguments {
		cost += measure(argument.Interface(), limit)
	}
	return cost + int(min(growthOf(name, arguments), mostBytes+1))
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
	number := func(i int) float64 { return max(float64(arguments[i].Int()), -float64(arguments[i].Int())) }
	text := func(i int) string { return arguments[i].String() }
	length := func(i int) float64 { return float64(len(text(i))) }
	items := func(i int) float64 { return float64(measure(arguments[i].Interface(), mostBytes)) / valueBytes }
	switch strings.TrimPrefix(name, "must") {
	case "repeat":
		return number(0) * length(1)
	case "randAlpha", "randAlphaNum", "randAscii", "randNumeric", "randBytes", "until":
		return number(0) * valueBytes
	case "untilStep":
		return spanOf(arguments[0].Int(), arguments[1].Int(), arguments[2].Int())
	case "seq":
		return seqCost(arguments[0].Interface().([]int))
	case "indent", "nindent":
		return number(0) * float64(strings.Count(text(1), "\n")+1)
	case "replace":
		return float64(strings.Count(text(2), text(0))) * length(1)
	case "regexReplaceAll", "RegexReplaceAll", "regexReplaceAllLiteral", "RegexReplaceAllLiteral":
		return length(1) * (length(0) + length(2))
	case "regexMatch", "RegexMatch", "regexFind", "RegexFind", "regexFindAll", "RegexFindAll", "regexSplit", "RegexSplit":
		return length(0) * length(1)
	case "wrapWith":
		return length(1) * length(2)
	case "join":
		return length(0) * items(1)
	case "uniq", "Uniq":
		return items(0) * items(0)
	case "without", "Without":
		return items(0) * items(1)
	case "printf":
		const widest = 1 << 20
		// A verb may name its argument, and so print it any number of times.
		repeats := float64(strings.Count(text(0), "[")) * items(1) * valueBytes
		return repeats + float64(len(wideVerb().FindAllStringIndex(text(0), -1)))*widest
	}
	return 0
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
