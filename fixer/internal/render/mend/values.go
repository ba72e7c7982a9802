package mend

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file leads from what an action has printed to the line of a file of values that gave it.

// value is a node of a file of values.
type value struct {
	path string
	file *tree.Tree
	node *tree.Node
	// isKey is true where it is the node's key that was asked about.
	isKey bool
	// printed is the span of that key or value in the output.
	printed model.Span
}

func (v value) place() Place {
	if v.isKey {
		return Place{v.path, v.file.Head(v.node)}
	}
	return Place{v.path, v.file.Place(v.node)}
}

// valueAt returns the value that an action has printed at a span of the output, by itself or through `toYaml`.
func (c Case) valueAt(output *chart.Output, span model.Span) (value, bool) {
	steps := output.At(span.Start)
	if len(steps) == 0 {
		return value{}, false
	}
	step := steps[len(steps)-1]
	var found value
	var keys []string
	if step.Encoded != nil {
		keys, found = keysWithin(step, output.Values)
	} else if a, isAction := (sources{}).actionOf(step.Site); isAction {
		keys = a.keysOfScalar(step.Text(), output.Values)
		found.printed = model.Span{End: len(step.Text())}
	}
	if keys == nil {
		return value{}, false
	}
	// The offsets so far are those of the innermost piece, which is the output's within one line.
	shift := span.Start - step.Offset
	found.printed = model.Span{Start: found.printed.Start + shift, End: found.printed.End + shift}
	found.path, found.file, found.node = c.findWritten(output.Scope, keys)
	return found, found.node != nil
}

// keysWithin returns the keys, among the values, of what stands at a step within the text of a `toYaml`.
func keysWithin(step chart.Step, values map[string]any) ([]string, value) {
	outer, isFound := keysOf(values, func(candidate any, _ []string) bool { return isSame(candidate, step.Encoded) })
	parsed, err := tree.Parse(step.Text() + "\n")
	if !isFound || err != nil {
		return nil, value{}
	}
	var at *tree.Node
	for _, n := range parsed.Nodes {
		if n.Begin() <= step.Offset {
			at = n
		}
	}
	if at == nil {
		return nil, value{}
	}
	found := value{isKey: at.Key != nil && step.Offset < at.Start || at.Kind != tree.Scalar, printed: parsed.Span(at)}
	if at.Key != nil && step.Offset < parsed.Span(at.Key).End {
		found.isKey, found.printed = true, parsed.Span(at.Key)
	}
	var inner []string
	for n := at; n.Parent != nil; n = n.Parent {
		key := n.Name()
		if n.Key == nil {
			key = strconv.Itoa(n.Index())
		}
		inner = append(inner, key)
	}
	slices.Reverse(inner)
	return slices.Concat(outer, inner), found
}

// isSame reports whether two maps or lists are one and the same.
func isSame(a, b any) bool {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	isCollection := first.Kind() == reflect.Map || first.Kind() == reflect.Slice
	return isCollection && first.Kind() == second.Kind() && first.Len() > 0 && first.Pointer() == second.Pointer()
}

// keysOfScalar returns the keys of the one value that the action names, and that reads as the action has printed it.
func (a action) keysOfScalar(printed string, values map[string]any) []string {
	for _, each := range a.operands() {
		_, fields, _ := strings.Cut(each.text, ".")
		fields, isWhole := strings.CutPrefix(fields, "Values.")
		named := strings.Split(fields, ".")
		keys, isFound := keysOf(values, func(candidate any, keys []string) bool {
			if len(keys) < len(named) || isWhole && len(keys) != len(named) || !slices.Equal(keys[len(keys)-len(named):], named) {
				return false
			}
			switch candidate.(type) {
			case string, float64, bool:
				return fmt.Sprint(candidate) == strings.Trim(printed, `"'`)
			}
			return false
		})
		if isFound {
			return keys
		}
	}
	return nil
}

// keysOf returns the keys of the one value that is wanted. It fails where there are several, or none.
func keysOf(values map[string]any, isWanted func(value any, keys []string) bool) ([]string, bool) {
	var found [][]string
	// A template may have made the values hold themselves.
	const mostVisits, deepest = 100_000, 50
	visits := 0
	var visit func(value any, keys []string)
	visit = func(value any, keys []string) {
		visits++
		if visits > mostVisits || len(keys) > deepest {
			return
		}
		if isWanted(value, keys) {
			found = append(found, slices.Clone(keys))
		}
		switch value := value.(type) {
		case map[string]any:
			for key, each := range value {
				visit(each, append(keys, key))
			}
		case []any:
			for i, each := range value {
				visit(each, append(keys, strconv.Itoa(i)))
			}
		}
	}
	visit(values, nil)
	if len(found) != 1 || visits > mostVisits {
		return nil, false
	}
	return found[0], true
}

// findWritten returns the node that gives a value of a chart, in the file that has the last word on it.
func (c Case) findWritten(scope chart.Scope, keys []string) (string, *tree.Tree, *tree.Node) {
	if scope.Keys != nil && len(keys) > 0 && keys[0] == chart.GlobalKey {
		// The root's globals win.
		if name, file, n := c.findWritten(chart.Scope{Chart: c.Chart}, keys); n != nil {
			return name, file, n
		}
	}
	fromRoot := slices.Concat(scope.Keys, keys)
	if c.isSet(fromRoot) {
		return "", nil, nil
	}
	type layer struct {
		name string
		keys []string
	}
	var layers []layer
	for _, file := range slices.Backward(c.Given) {
		layers = append(layers, layer{file.Path, fromRoot})
	}
	layers = append(layers, layer{path.Join(c.Chart.Folder, chart.ValuesFile), fromRoot})
	if scope.Chart.Folder != "" && scope.Keys != nil {
		layers = append(layers, layer{path.Join(scope.Chart.Folder, chart.ValuesFile), keys})
	}
	for _, each := range layers {
		file, err := ParseFile(c.Text(each.name))
		if err != nil {
			continue
		}
		if n := nodeAt(file.Root, each.keys); n != nil {
			return each.name, file, n
		}
	}
	return "", nil, nil
}

// ParseFile parses a Chart.yaml or a file of values, which may lack its last line end.
func ParseFile(text string) (*tree.Tree, error) {
	return tree.Parse(strings.TrimSuffix(text, "\n") + "\n")
}

// isSet reports whether a value comes from no file, as one that --set gives.
func (c Case) isSet(keys []string) bool {
	return len(keys) > 0 && chart.Lookup(c.Setting.Values, keys) != nil
}

// nodeAt follows keys through maps and lists. It returns nil where one is absent.
func nodeAt(n *tree.Node, keys []string) *tree.Node {
	for _, key := range keys {
		index, err := strconv.Atoi(key)
		if err == nil && index >= 0 && index < len(n.Items()) {
			n = n.Items()[index]
		} else {
			n = n.Get(key)
		}
	}
	return n
}

// translateToValue makes a repair of a fix that rewrites one key or scalar which came from a file of values.
func (c Case) translateToValue(output *chart.Output, fix *model.Fix) (Repair, bool) {
	if len(fix.Edits) != 1 {
		return Repair{}, false
	}
	edit := fix.Edits[0]
	found, isValue := c.valueAt(output, edit.Span)
	if !isValue || found.printed != edit.Span || strings.Contains(edit.Text, "\n") {
		return Repair{}, false
	}
	change := found.file.SetRaw(found.node, edit.Text)
	if found.isKey {
		change = found.file.Rename(found.node, edit.Text)
	}
	// Another template may read the value too, in a branch that is not reached. So no such repair is safe.
	return Repair{Place: found.place(), Title: fix.Title, Edits: change.Edits, Price: priceRewording}, true
}
