package helm

import (
	"path"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// lazyValues returns a function that gives the root of the chart's values.yaml, or nil.
// The file is read only if some action needs it.
func lazyValues(f *rule.Text) func() *tree.Node {
	return sync.OnceValue(func() *tree.Node {
		folder := f.Others.Chart()
		if folder == "" {
			return nil
		}
		return f.Others.FirstDocument(path.Join(folder, chart.ValuesFile))
	})
}

// valuesPath returns the keys of a word such as `.Values.image.tag`, or nil.
func valuesPath(word string) []string {
	keys, isValue := strings.CutPrefix(strings.TrimPrefix(word, "$"), ".Values.")
	if !isValue {
		return nil
	}
	return strings.Split(keys, ".")
}
