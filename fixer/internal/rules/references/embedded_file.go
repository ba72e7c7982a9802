package references

import (
	"encoding/json"
	"errors"
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// BrokenEmbeddedFile finds a file within a ConfigMap or a Secret that does not parse.
var BrokenEmbeddedFile = &rule.Rule{
	Name:    "broken-embedded-file",
	Summary: "A YAML or JSON file within a ConfigMap or a Secret does not parse.",
	Explanation: "The key's extension tells what the text is meant to be. It is repaired in place, by the same search " +
		"as any YAML. A text with a template's actions or with variables, and JSON with comments, is left alone.",
	Effects: accepted(),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  app.yaml: |
    server:
      port: 8080
       host: 0.0.0.0
`,
		Was:     "       host",
		Becomes: "      host",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Kinds("ConfigMap", "Secret"), Visit: checkEmbeddedFiles}},
	SelfContained: true,
}

// embedded is the text of a literal block scalar.
type embedded struct {
	*rule.Document
	node *tree.Node
}

func checkEmbeddedFiles(d *rule.Document, root *tree.Node) {
	key := "data"
	if d.ObjectAt(root.Start).Is("Secret") {
		key = "stringData"
	}
	for entry := range d.Children(d.Child(root, key)) {
		if entry.Style != tree.Literal || strings.TrimSpace(entry.Value) == "" {
			continue
		}
		file := embedded{d, entry}
		switch path.Ext(entry.Name()) {
		case ".yaml", ".yml":
			file.checkYAML()
		case ".json":
			file.checkJSON()
		}
	}
}

// isTemplate reports whether some program fills the text in before it is read.
func (e embedded) isTemplate() bool {
	for _, sign := range []string{"{{", "{%", "<%", "${", "$(", "%{", "@{", "__"} {
		if strings.Contains(e.node.Value, sign) {
			return true
		}
	}
	return false
}

func (e embedded) checkYAML() {
	if e.isTemplate() {
		return
	}
	text := strings.TrimSuffix(e.node.Value, "\n") + "\n"
	for _, piece := range split.Cut(text) {
		var reader document.Reader
		d, err := reader.Read(text[piece.Start:piece.End])
		if err == nil && d.Broken != nil {
			e.reportDamage(&reader, d, piece.Start)
		}
	}
}

func (e embedded) reportDamage(reader *document.Reader, d *document.Document, base int) {
	result := reader.Search(d)
	if result == nil || !result.Explained() {
		line := model.IndexLines(d.Text).Start(d.Broken.Line)
		e.report(base+min(line, len(d.Text)-1), d.Broken.Message, nil)
		return
	}
	for _, damage := range result.Damages {
		var fixes []*rule.Fix
		for _, repair := range damage.Repairs {
			fixes = append(fixes, e.fix(repair.Title, base, repair.Edits)...)
		}
		e.report(base+damage.Faults[0].Start, damage.Faults[0].Message, fixes)
	}
}

func (e embedded) checkJSON() {
	text := e.node.Value
	if e.isTemplate() || json.Valid([]byte(text)) {
		return
	}
	var fault *json.SyntaxError
	if !errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &fault) {
		return
	}
	at := min(max(int(fault.Offset)-1, 0), len(text)-1)
	// Many programs take comments, and some take one value after another.
	if strings.ContainsRune("/#", rune(text[at])) || strings.Contains(fault.Error(), "after top-level value") {
		return
	}
	end := len(strings.TrimRight(text[:at], " \t\r\n"))
	followsValue := end > 0 && end < at && strings.Contains(fault.Error(), " after ")
	switch {
	case end > 0 && text[end-1] == ',' && strings.ContainsRune("]}", rune(text[at])):
		removal := []model.Edit{{Span: model.Span{Start: end - 1, End: end}}}
		e.report(end-1, "JSON takes no comma after the last item", e.fix("remove the comma", 0, removal))
	case followsValue && json.Valid([]byte(text[:end]+","+text[end:])):
		insertion := []model.Edit{{Span: model.Span{Start: end, End: end}, Text: ","}}
		e.report(end-1, "a comma is missing after this", e.fix("add the comma", 0, insertion))
	default:
		e.report(at, fault.Error(), nil)
	}
}

// inFile returns the offset in the document of one in the embedded text, and the indent that the block has there.
func (e embedded) inFile(offset int) (at, indent int) {
	text := e.node.Value
	offset = min(offset, len(text))
	first := len(text) - len(strings.TrimLeft(text, " \n"))
	line := tree.NextLine(e.Text, e.Span(e.node).Start)
	for start := 0; ; start, line = tree.NextLine(text, start), tree.NextLine(e.Text, line) {
		own := e.Text[line:tree.LineEnd(e.Text, line)]
		extra := len(own) - (tree.LineEnd(text, start) - start)
		if start <= first {
			indent = extra
		}
		if offset <= tree.LineEnd(text, start) || tree.NextLine(text, start) == start {
			return line + max(extra, 0) + offset - start, indent
		}
	}
}

func (e embedded) fix(title string, base int, edits []model.Edit) []*rule.Fix {
	// Each edit is traced from the start of the text, so a long repair is left to a person.
	const mostEdits = 200
	if len(edits) > mostEdits {
		return nil
	}
	var change tree.Change
	for _, edit := range edits {
		start, indent := e.inFile(base + edit.Start)
		end, _ := e.inFile(base + edit.End)
		text := strings.ReplaceAll(edit.Text, "\n", "\n"+strings.Repeat(" ", indent))
		change = tree.Join(change, tree.Splice(start, end, text))
	}
	return rule.Review(title, change.Touching(e.node))
}

func (e embedded) report(offset int, words string, fixes []*rule.Fix) {
	at, _ := e.inFile(offset)
	e.Report(rule.Problem{
		Span:    tree.LineSpan(e.Text, tree.LineStart(e.Text, min(at, len(e.Text)-1))),
		Message: rule.Show(e.node.Name()) + " does not parse: " + words,
		Fixes:   fixes,
	})
}
