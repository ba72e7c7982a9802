package helm

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// chartValues returns the root of the chart's values.yaml, or nil.
func chartValues(f *rule.Text) *tree.Node {
	if chart := f.Others.Chart(); chart != "" {
		return f.Others.FirstDocument(path.Join(chart, "values.yaml"))
	}
	return nil
}

// valuesPath returns the keys of a word such as `.Values.image.tag`, or nil.
func valuesPath(word string) []string {
	if keys, ok := strings.CutPrefix(strings.TrimPrefix(word, "$"), ".Values."); ok {
		return strings.Split(keys, ".")
	}
	return nil
}

// actionLines yields each line of a template with the actions that start on it, and the keys that it lies under.
func actionLines(text string, each func(line outline.Line, path []outline.Step, actions []gotmpl.Action)) {
	actions := gotmpl.Actions(text)
	var path outline.Path
	for line := range outline.All(gotmpl.Blanked(text, actions)) {
		path.Advance(line)
		count := 0
		for count < len(actions) && actions[count].Start < line.Offset+len(line.Text) {
			count++
		}
		if count > 0 {
			each(line, path.Steps, actions[:count])
		}
		actions = actions[count:]
	}
}
