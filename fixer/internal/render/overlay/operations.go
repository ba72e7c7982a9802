package overlay

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file finds the operation of a JSON patch that fails, by making each on a copy of the object's data.

var (
	operationFields = []string{"op", "path", "value", "from"}
	operationNames  = []string{"add", "remove", "replace", "move", "copy", "test"}
	unescaper       = strings.NewReplacer("~1", "/", "~0", "~")
	escaper         = strings.NewReplacer("~", "~0", "/", "~1")
)

func tokensOf(pointer string) []string {
	tokens := strings.Split(pointer, "/")[1:]
	for i := range tokens {
		tokens[i] = unescaper.Replace(tokens[i])
	}
	return tokens
}

func pointerOf(tokens []string) string {
	var pointer strings.Builder
	for _, token := range tokens {
		pointer.WriteString("/" + escaper.Replace(token))
	}
	return pointer.String()
}

// FormSlips finds the misspelt keys and names of a JSON patch's operations.
func FormSlips(d *Document) []Slip {
	var slips []Slip
	for _, operation := range d.Root.Items() {
		for _, entry := range operation.Entries() {
			near := nearest(entry.Name(), operationFields)
			if slices.Contains(operationFields, entry.Name()) || near == nil || operation.Get(near[0]) != nil {
				continue
			}
			slip := Slip{Cause: BadOperation, Place: d.PlaceOf(d.Head(entry)), IsCertain: true}
			slip.Message = "an operation has no field " + show(entry.Name())
			slip.offer(d, "write "+show(near[0]), d.Rename(entry, near[0]))
			slips = append(slips, slip)
		}
		if name := operation.Get("op"); name != nil && !slices.Contains(operationNames, name.Text()) {
			slip := Slip{Cause: BadOperation, Place: d.At(name), Message: "there is no operation " + show(name.Text())}
			slip.IsCertain = true
			slip.offerNear(d, name, operationNames)
			slips = append(slips, slip)
		}
		if slips == nil {
			slips = lackSlips(d, operation)
		}
	}
	return slips
}

// lackSlips finds an operation that lacks a field which every one needs.
func lackSlips(d *Document, operation *tree.Node) []Slip {
	for _, field := range []string{"op", "path"} {
		if operation.Get(field) != nil {
			continue
		}
		slip := Slip{Cause: BadOperation, Place: d.At(operation), Message: "this operation has no " + show(field), IsCertain: true}
		siblings, next := operation.Parent.Children, operation.Index()+1
		if len(operation.Children) == 1 && next < len(siblings) && tree.Equal(operation.Get("op"), siblings[next].Get("op")) {
			slip.offer(d, "remove the repeated line", d.Remove(operation))
		}
		return []Slip{slip}
	}
	return nil
}

// lostDashSlip finds a patch that is one operation, and not a list of them.
func lostDashSlip(d *Document) (Slip, bool) {
	if d.Root.Get("op") == nil || d.Root.Get("path") == nil || d.Root.Style == tree.Flow {
		return Slip{}, false
	}
	slip := Slip{Cause: BadOperation, Place: d.At(d.Root), IsCertain: true}
	slip.Message = "a JSON patch is a list, and this operation has no dash"
	lines, first := d.Lines(d.Root), d.Root.Children[0].Begin()
	body := d.Text[first:lines.End]
	if d.Column(first) >= len("- ") {
		slip.offer(d, "add the dash", tree.Splice(first-len("- "), first, "- "))
	} else {
		indented := strings.ReplaceAll(strings.TrimSuffix(body, "\n"), "\n", "\n  ")
		slip.offer(d, "add the dash", tree.Splice(first, lines.End, "- "+indented+"\n"))
	}
	return slip, true
}

func operationSlips(d *Document, targets []*Object) []Slip {
	slips := FormSlips(d)
	for _, o := range targets {
		data, _, _ := tree.Data(o.Tree().Root, mostValues)
		// The library keeps notes of its own in every object's annotations, so a patch can always add to those.
		if _, depth := lookUp(data, []string{"metadata", "annotations"}); depth == 1 {
			data = change(data, []string{"metadata", "annotations"}, "add", map[string]any{})
		}
		for _, operation := range d.Root.Items() {
			if slip, isWrong := pointerSlip(d, operation, data, o); isWrong {
				return append(slips, slip)
			}
			value, _, _ := tree.Data(operation.Get("value"), mostValues)
			if from := operation.Get("from"); from != nil {
				value, _ = lookUp(data, tokensOf(from.Text()))
			}
			data = change(data, tokensOf(operation.Get("path").Text()), operation.Get("op").Text(), value)
		}
	}
	return slips
}

func pointerSlip(d *Document, operation *tree.Node, data any, o *Object) (Slip, bool) {
	name, pointer := operation.Get("op").Text(), operation.Get("path")
	if from := operation.Get("from"); from != nil {
		if _, depth := lookUp(data, tokensOf(from.Text())); depth < len(tokensOf(from.Text())) {
			name, pointer = "remove", from
		}
	}
	slip := Slip{Cause: BadOperation, Place: d.At(pointer)}
	write := func(tokens ...[]string) {
		better := pointerOf(slices.Concat(tokens...))
		slip.offer(d, "write "+show(better), d.SetString(pointer, better))
	}
	if pointer.Text() != "" && !strings.HasPrefix(pointer.Text(), "/") {
		slip.Message = "a pointer starts with `/`"
		write(tokensOf("/" + pointer.Text()))
		return slip, true
	}
	tokens := tokensOf(pointer.Text())
	reached, depth := lookUp(data, tokens)
	entries, isMap := reached.(map[string]any)
	mayBeNew := name != "remove" && name != "test" && (isMap || name != "replace")
	if depth == len(tokens) || depth == len(tokens)-1 && mayBeNew && (isMap || isPlaceIn(reached, tokens[depth])) {
		return slip, false
	}
	slip.Message = "the " + o.Kind + " " + show(o.Name) + " has no " + show(pointerOf(tokens[:depth+1]))
	known, rest := tokens[:depth], tokens[depth:]
	for _, near := range nearest(rest[0], slices.Sorted(maps.Keys(entries))) {
		write(known, []string{near}, rest[1:])
	}
	if isMap && len(rest) > 1 {
		key := []string{rest[0] + "/" + rest[1]}
		if _, exists := entries[key[0]]; exists || len(rest) == 2 && strings.Contains(rest[0], ".") {
			slip.Message += "; a `/` within a key is written `~1`"
			write(known, key, rest[2:])
		}
	}
	return slip, true
}

// isPlaceIn reports whether an item can be added to a list at a token.
func isPlaceIn(list any, token string) bool {
	items, isList := list.([]any)
	index, err := strconv.Atoi(token)
	return isList && (token == "-" || err == nil && index <= len(items))
}

// lookUp follows a pointer, and returns how far it got.
func lookUp(data any, tokens []string) (any, int) {
	for depth, token := range tokens {
		entries, _ := data.(map[string]any)
		items, _ := data.([]any)
		index, err := strconv.Atoi(token)
		if value, exists := entries[token]; exists {
			data = value
		} else if err == nil && index >= 0 && index < len(items) {
			data = items[index]
		} else {
			return data, depth
		}
	}
	return data, len(tokens)
}

// change makes an operation, as far as its pointer leads somewhere.
func change(data any, tokens []string, operation string, value any) any {
	if len(tokens) == 0 || operation == "test" {
		return data
	}
	token, isLast := tokens[0], len(tokens) == 1
	switch collection := data.(type) {
	case map[string]any:
		switch {
		case !isLast:
			collection[token] = change(collection[token], tokens[1:], operation, value)
		case operation == "remove":
			delete(collection, token)
		default:
			collection[token] = value
		}
	case []any:
		index, err := strconv.Atoi(token)
		switch {
		case err != nil || index < 0 || index >= len(collection):
			return append(collection, value)
		case !isLast:
			collection[index] = change(collection[index], tokens[1:], operation, value)
		case operation == "remove":
			return slices.Delete(collection, index, index+1)
		case operation == "replace":
			collection[index] = value
		default:
			return slices.Insert(collection, index, value)
		}
	}
	return data
}
