// Package valueschema holds a chart's values against its values.schema.json, in drafts 4 to 2020-12 of JSON Schema.
//
// Helm's own validator compiles every draft as a program starts, which would slow each run of yamend. That of the API
// server knows neither `$ref` nor the later drafts. What this one cannot decide, it names, and never takes for a fault.
package valueschema

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Schema is a values.schema.json. It is not safe for concurrent use.
type Schema struct {
	root any
	// isOld is true for the drafts up to 7, which ignore what stands beside a `$ref` and do demand a `format`.
	isOld    bool
	patterns map[string]*regexp.Regexp
}

// Parse reads a schema. Its error may be a *json.SyntaxError.
func Parse(text string) (*Schema, error) {
	s := &Schema{patterns: map[string]*regexp.Regexp{}}
	// Like Helm, it reads one value and no further.
	err := json.NewDecoder(strings.NewReader(text)).Decode(&s.root)
	root, _ := s.root.(map[string]any)
	draft, _ := root["$schema"].(string)
	s.isOld = strings.Contains(draft, "draft-0")
	return s, err
}

// Fault is a value that the schema refuses.
type Fault struct {
	// Keys lead to the value. That of a list's item is its index.
	Keys []string
	// Lack ends a sentence about the value, as in "must be a string". Says has Helm's words.
	Lack, Says string
	// IsUnset is true where the value is absent, null or an empty text.
	IsUnset bool
	// IsOfKey is true where the key itself is not allowed.
	IsOfKey bool
	// Allowed lists the keys or the texts that may stand there, and Types the types, where either is the fault.
	Allowed, Types []string
}

// Validate returns the faults of some values, and names the parts of the schema that it could not apply.
func (s *Schema) Validate(values any) (faults []Fault, leftOut []string) {
	v := validation{Schema: s}
	faults = v.check(s.root, place{value: values})
	slices.Sort(v.leftOut)
	return faults, slices.Compact(v.leftOut)
}

// The limits on one validation. A schema may come from a stranger, and refer to itself.
const (
	mostSteps = 1_000_000
	deepest   = 200
	// bytesPerStep is how much text one step may read.
	bytesPerStep = 32
)

type validation struct {
	*Schema
	steps, depth int
	// leftOut grows by one at each demand that is not decided.
	leftOut []string
}

// place is a value, and the keys that lead to it.
type place struct {
	value any
	keys  []string
}

func (p place) child(key string, value any) place {
	return place{value, append(slices.Clip(p.keys), key)}
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (p place) fault(lack, says string) Fault {
	var pointer strings.Builder
	for _, key := range p.keys {
		pointer.WriteString("/" + pointerEscapes.Replace(key))
	}
	says = "at '" + pointer.String() + "': " + says
	return Fault{Keys: p.keys, Lack: lack, Says: says, IsUnset: p.value == nil || p.value == ""}
}

func (v *validation) leaveOut(what string) { v.leftOut = append(v.leftOut, what) }

// affords takes some steps, and reports whether they were left.
func (v *validation) affords(steps int) bool {
	v.steps += steps
	if v.steps > mostSteps || v.depth > deepest {
		v.leaveOut("what takes too many steps")
		return false
	}
	return true
}

// unsupported lists the keywords that depend on what other parts of the schema have looked at.
var unsupported = []string{"unevaluatedProperties", "unevaluatedItems", "$dynamicRef", "$recursiveRef"}

func (v *validation) check(schema any, at place) []Fault {
	if schema == false {
		return []Fault{at.fault("is not allowed", "false schema")}
	}
	keywords, _ := schema.(map[string]any)
	if len(keywords) == 0 || !v.affords(1) {
		return nil
	}
	v.depth++
	defer func() { v.depth-- }()
	var faults []Fault
	if reference, refers := keywords["$ref"].(string); refers {
		faults = v.check(v.resolve(reference), at)
		if v.isOld {
			return faults
		}
	}
	for _, keyword := range unsupported {
		if keywords[keyword] != nil && keywords[keyword] != true {
			v.leaveOut("`" + keyword + "`")
		}
	}
	// Like Helm, it says no more of a value that is of the wrong sort.
	if wrong := v.checkSort(keywords, at); wrong != nil {
		return append(faults, wrong...)
	}
	return slices.Concat(faults, v.checkContent(keywords, at), v.checkCombinations(keywords, at))
}

// resolve returns the part of the schema that a reference names. Any other document would have to be fetched.
func (v *validation) resolve(reference string) any {
	unescaped, _ := url.PathUnescape(reference) // what is malformed is not found
	if unescaped == "#" {
		return v.root
	}
	pointer, isLocal := strings.CutPrefix(unescaped, "#/")
	part := v.root
	for key := range strings.SplitSeq(pointer, "/") {
		table, _ := part.(map[string]any)
		list, _ := part.([]any)
		part = table[strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~")]
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(list) {
			part = list[index]
		}
	}
	if !isLocal || part == nil || !v.affords(len(reference)/bytesPerStep) {
		v.leaveOut("what it takes from elsewhere with `$ref`")
		return nil
	}
	return part
}
