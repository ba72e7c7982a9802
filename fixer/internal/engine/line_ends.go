package engine

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// lineEndAt returns the line end that is in use around an offset.
func lineEndAt(text string, at int) string {
	end := at + strings.IndexByte(text[at:], '\n')
	if end < at {
		end = strings.LastIndexByte(text, '\n')
	}
	if end > 0 && text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// adapt gives edits the file's own line end, and takes back the final one that the check assumed.
func adapt(text string, edits []model.Edit) []model.Edit {
	adapted := model.SortEdits(edits)
	beyond := slices.IndexFunc(adapted, func(edit model.Edit) bool { return edit.End > len(text) })
	if beyond >= 0 {
		adapted = append(adapted[:beyond], atEndOf(text, adapted[beyond:]))
	}
	for i := range adapted {
		edit := &adapted[i]
		if strings.Contains(edit.Text, "\n") {
			plain := strings.ReplaceAll(edit.Text, "\r\n", "\n")
			edit.Text = strings.ReplaceAll(plain, "\n", lineEndAt(text, edit.Start))
		}
	}
	return adapted
}

// atEndOf joins the edits that reach into the assumed line end into one that ends with the text,
// and leaves it without one.
func atEndOf(text string, edits []model.Edit) model.Edit {
	joined := model.Edit{Span: model.Span{Start: min(edits[0].Start, len(text)), End: len(text)}}
	if edits[0].Start > len(text) {
		joined.Text = "\n"
	}
	for _, edit := range edits {
		joined.Text += edit.Text
	}
	joined.Text = strings.TrimSuffix(strings.TrimSuffix(joined.Text, "\n"), "\r")
	return joined
}
