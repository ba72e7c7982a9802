package documents

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// A line of dashes or dots is not always a marker. It may be a line of a block scalar that slid left, a ruler that
// lost its `#`, or an ellipsis. The functions here say what shows that it is one.

// isWholeObject reports whether a document has both keys of a header.
func isWholeObject(p *rule.Piece) bool { return p.APIVersion != "" && p.Kind != "" }

// partsDocuments reports whether a cut has a whole object on each side, or else nothing on one of them.
func partsDocuments(f *rule.File, index int) bool {
	before, after := f.Pieces[index-1], f.Pieces[index]
	switch {
	case !before.Filled:
		return true
	case !after.Filled:
		return !endsInBlock(f, before)
	}
	return isWholeObject(before) && isWholeObject(after)
}

// endsInBlock reports whether a block scalar is still open at the end of a document.
func endsInBlock(f *rule.File, p *rule.Piece) bool {
	_, open := lastBlock(f, p)
	return open
}

// lastBlock returns the text of the block scalar that is open at the end of a document.
func lastBlock(f *rule.File, p *rule.Piece) (text string, open bool) {
	document := f.Text[p.Start:p.End]
	for line := range outline.All(document) {
		if line.Role != outline.Body && line.Role != outline.Blank {
			text = document[tree.NextLine(document, line.Offset):]
			open = line.OpensBlock()
		}
	}
	return text, open
}

// mayEndBlockText reports whether a well-formed `---` is as likely the next line of the block scalar above it:
// that block is empty, or has such lines already.
func mayEndBlockText(f *rule.File, p *rule.Piece) bool {
	text, open := lastBlock(f, f.Pieces[p.Index-1])
	return open && (strings.TrimSpace(text) == "" || strings.Contains(text, " ---"))
}

// mergesSilently reports whether a document parses together with the one before it.
// A consumer then accepts the file, and mending it changes a value or adds an object.
func mergesSilently(f *rule.File, index int) bool {
	if !f.Pieces[index-1].Filled {
		return false
	}
	_, err := tree.Parse(f.Text[f.Pieces[index-1].Start:f.Pieces[index].End])
	return err == nil
}
