// Package setflag reads the values that Helm takes after --set.
package setflag

import (
	"fmt"
	"strconv"
	"strings"
)

// The limits are Helm's own.
const (
	largestIndex = 65536
	deepestKey   = 30
)

// Parse reads arguments such as `image.tag=v2,hosts={a,b},env[0].name=MODE`. A backslash escapes the next sign.
func Parse(arguments []string) (map[string]any, error) {
	values := map[string]any{}
	for _, argument := range arguments {
		for rest := argument; rest != ""; {
			key, afterKey, hasValue := cut(rest, '=')
			if _, _, hasComma := cut(key, ','); !hasValue || hasComma {
				key, _, _ = cut(key, ',')
				return nil, fmt.Errorf("key %q has no value", key)
			}
			var value any
			value, rest = parseValue(afterKey)
			steps, err := parseKey(key)
			if err != nil {
				return nil, err
			}
			put(values, steps, value)
		}
	}
	return values, nil
}

// cut is strings.Cut for a sign that no backslash escapes.
func cut(text string, sign byte) (before, after string, found bool) {
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case sign:
			return text[:at], text[at+1:], true
		}
	}
	return text, "", false
}

func unescape(text string) string {
	var plain strings.Builder
	for at := 0; at < len(text); at++ {
		if text[at] == '\\' && at+1 < len(text) {
			at++
		}
		plain.WriteByte(text[at])
	}
	return plain.String()
}

// parseValue reads a scalar or a list in braces, and returns what follows its comma.
func parseValue(text string) (value any, rest string) {
	inner, isList := strings.CutPrefix(text, "{")
	if !isList {
		word, rest, _ := cut(text, ',')
		return typed(unescape(word)), rest
	}
	inner, rest, _ = cut(inner, '}')
	items := []any{}
	for isMore := true; isMore; {
		var word string
		word, inner, isMore = cut(inner, ',')
		items = append(items, typed(unescape(word)))
	}
	return items, strings.TrimPrefix(rest, ",")
}

// typed makes a boolean, a null or a whole number of a word. One with a leading zero stays text.
func typed(word string) any {
	switch strings.ToLower(word) {
	case "true":
		return true
	case "false":
		return false
	case "null":
		return nil
	}
	number, err := strconv.ParseInt(word, 10, 64)
	if err != nil || word[0] == '0' && word != "0" {
		return word
	}
	return number
}

// parseKey returns the steps of a key. Each is a string, or the int of a list's index. The first is a string.
func parseKey(key string) ([]any, error) {
	var steps []any
	for rest, isMore := key, true; isMore; {
		var part string
		part, rest, isMore = cut(rest, '.')
		name, indexes, hasIndex := cut(part, '[')
		steps = append(steps, unescape(name))
		for hasIndex {
			var digits string
			digits, indexes, hasIndex = cut(indexes, '[')
			index, err := strconv.Atoi(strings.TrimSuffix(digits, "]"))
			if err != nil || index < 0 || index > largestIndex {
				return nil, fmt.Errorf("key %q needs an index from 0 to %d", key, largestIndex)
			}
			steps = append(steps, index)
		}
	}
	if len(steps) > deepestKey {
		return nil, fmt.Errorf("key %q is nested more than %d deep", key, deepestKey)
	}
	return steps, nil
}

// put returns a map or a list with a value at some steps below it. It changes the one that it is given.
func put(into any, steps []any, value any) any {
	if len(steps) == 0 {
		return value
	}
	if index, isIndex := steps[0].(int); isIndex {
		list, _ := into.([]any)
		list = append(list, make([]any, max(index+1-len(list), 0))...)
		list[index] = put(list[index], steps[1:], value)
		return list
	}
	table, isTable := into.(map[string]any)
	if !isTable {
		table = map[string]any{}
	}
	name := steps[0].(string)
	table[name] = put(table[name], steps[1:], value)
	return table
}
