package chart

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// The limits on one rendering of a chart. Real charts stay far below each.
const (
	// mostBytes bounds the work: what is written, and what functions are given and return. A step costs stepBytes.
	mostBytes = 256 << 20
	stepBytes = 256
	// mostInAll bounds the work of all renderings of a chart together.
	mostInAll = 2 * mostBytes
	// mostOutput bounds what one template or definition writes.
	mostOutput = 32 << 20
	// deepestCall is Helm's own limit on includes within includes.
	deepestCall = 1000
	// mostInstances bounds the subcharts, with each alias counted.
	mostInstances = 1000
	// deepestNesting bounds the blocks and parentheses around an action, with those of the actions that called it.
	deepestNesting = 2000
	// deepestLoops bounds the `range` blocks among those. Go's time to leave them at an error grows with their square.
	deepestLoops = 200
	// mostValues bounds the values of all subcharts together, in the bytes that measure counts.
	mostValues = 32 << 20
)

// ErrLimit is wrapped by each error that ends a rendering at a limit.
var ErrLimit = errors.New("the rendering was stopped")

// ErrTooDeep is the one limit that Helm has too.
var ErrTooDeep = fmt.Errorf("%w: templates call each other more than %d deep", ErrLimit, deepestCall)

var (
	errOverBudget = fmt.Errorf("%w: it takes more than %d steps, or %d MiB of text", ErrLimit, mostBytes/stepBytes, mostOutput>>20)
	errTooMany    = fmt.Errorf("%w: the chart has more than %d subcharts", ErrLimit, mostInstances)
	errTooNested  = fmt.Errorf("%w: blocks lie more than %d deep, or loops more than %d", ErrLimit, deepestNesting, deepestLoops)
	errManyValues = fmt.Errorf("%w: the values of the chart and its subcharts come to more than %d MiB", ErrLimit, mostValues>>20)
)

// left returns what remains of the budget.
func (x *execution) left() int { return x.renderer.budget - x.spent }

// spend takes from the budget.
func (x *execution) spend(cost int) error {
	if cost < 0 || cost >= x.left() {
		x.spent = x.renderer.budget
		return errOverBudget
	}
	x.spent += cost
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
	m.size += valueBytes + depth
	if depth > deepestCall {
		m.size += m.limit
	}
	if m.size > m.limit {
		return
	}
	switch value := value.(type) {
	case string:
		// Each line of a text is indented where it is written as YAML.
		m.size += len(value) + depth*strings.Count(value, "\n")
	case []byte:
		m.size += len(value)
	case bool, float64, int, int64, nil:
	case map[string]any:
		for key, each := range value {
			m.size += len(key)
			m.add(each, depth+1)
			if m.size > m.limit {
				return
			}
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
			m.add(entries.Key().Interface(), depth+1)
			m.add(entries.Value().Interface(), depth+1)
		}
	case reflect.Pointer:
		m.addOther(value.Elem(), depth)
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanInterface() {
				m.add(field.Interface(), depth+1)
			} else if field.Kind() == reflect.String {
				m.size += field.Len()
			}
		}
	default:
	}
}

// surfaceOf returns the cost of going once through a text or a map, without looking into what that holds.
func surfaceOf(value any) int {
	// Texts are hashed and compared many bytes at a time, while the keys of a map are sorted.
	const bytesAtOnce, entryBytes = 16, 4 * valueBytes
	switch value := reflect.ValueOf(value); value.Kind() {
	case reflect.String:
		return value.Len() / bytesAtOnce
	case reflect.Map:
		return value.Len() * entryBytes
	default:
		return 0
	}
}

// admit returns why a chart is too large to be rendered at all, or nil.
func admit(c *Chart) error {
	instances := countInstances(c, mostInstances)
	if instances >= mostInstances {
		return errTooMany
	}
	globals := 0
	for _, each := range c.All() {
		globals += measure(each.Defaults[GlobalKey], mostValues)
	}
	if sizeOfValues(c)+float64(instances)*float64(globals) > mostValues {
		return errManyValues
	}
	return nil
}

// sizeOfValues bounds the values of a chart with those of its subcharts. Each alias and each import makes a copy.
func sizeOfValues(c *Chart) float64 {
	size := float64(measure(c.Defaults, mostValues) + measure(c.allDefaults, mostValues))
	sizes := map[*Chart]float64{}
	for _, subchart := range c.Subcharts {
		sizes[subchart] = sizeOfValues(subchart)
		size += sizes[subchart]
	}
	for _, dependency := range c.Metadata.Dependencies {
		copies := len(dependency.ImportValues)
		if dependency.Alias != "" {
			copies++
		}
		overrides := float64(measure(c.Defaults[dependency.Key()], mostValues))
		size += float64(copies) * (sizes[c.subchartFor(dependency)] + overrides)
	}
	return size
}
