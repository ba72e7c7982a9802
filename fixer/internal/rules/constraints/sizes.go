package constraints

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// These checks find maps with more bytes than the server stores. They belong to the rule wrong-length.
var (
	dataSizeCheck  = rule.ValueCheck{Of: rule.Kinds("ConfigMap", "Secret"), Visit: checkDataSize}
	pairsSizeCheck = rule.ValueCheck{Of: rule.Fields("annotations", "parameters"), Visit: checkPairsSize}
)

const (
	mostDataBytes = 1 << 20
	mostPairBytes = 256 << 10
)

func checkDataSize(d *rule.Document, root *tree.Node) {
	// Only aliases could make the values longer than the text, and no file is written so.
	if len(d.Text) <= mostDataBytes {
		return
	}
	sizes := map[string]int{}
	total := 0
	var largest *tree.Node
	// A key in `stringData` takes the place of the same one in `data`.
	for _, field := range []string{"data", "binaryData", "stringData"} {
		for entry := range d.Entries(root.Own(field)) {
			size := storedSize(entry)
			total += size - sizes[entry.Name()]
			sizes[entry.Name()] = size
			if largest == nil || size > sizes[largest.Name()] {
				largest = entry
			}
		}
	}
	if total > mostDataBytes {
		reportSize(d, largest, "the values of this object", total, mostDataBytes)
	}
}

// storedSize returns the bytes of a value once it is decoded. That of an encrypted value is not known.
func storedSize(n *tree.Node) int {
	switch {
	case n.Type == nil:
		return 0
	case n.Type.Is(schema.Bytes):
		text := strings.TrimRight(n.Text(), "=\r\n")
		breaks := strings.Count(text, "\n") + strings.Count(text, "\r")
		return base64.RawStdEncoding.DecodedLen(len(text) - breaks)
	}
	return len(n.Text())
}

func checkPairsSize(d *rule.Document, pairs *tree.Node) {
	isLimited := pairs.In("ObjectMeta") || pairs.In("StorageClass") || pairs.In("VolumeAttributesClass")
	if !isLimited || pairs.Kind != tree.Map || len(d.Text) <= mostPairBytes {
		return
	}
	total := 0
	var largest *tree.Node
	for entry := range d.Children(pairs) {
		total += len(entry.Name()) + storedSize(entry)
		if len(entry.Text()) >= len(largest.Text()) {
			largest = entry
		}
	}
	if total > mostPairBytes {
		reportSize(d, largest, "the "+pairs.Name(), total, mostPairBytes)
	}
}

func reportSize(d *rule.Document, largest *tree.Node, what string, total, most int) {
	d.Report(rule.Problem{
		Span:    d.Span(largest.Key),
		Message: fmt.Sprintf("%s may have %d bytes together, and have %d", what, most, total),
		Help:    rule.Show(largest.Name()) + " is the largest",
		Effects: []rule.Effect{rule.Rejects(model.Kubectl, fmt.Sprintf("Too long: … %d bytes", most))},
	})
}
