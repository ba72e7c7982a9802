package display

import (
	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// IsUnchecked reports whether something in a document was left out, and no error there makes up for that.
func IsUnchecked(document model.Document) bool {
	return document.Unchecked != "" && document.Status != model.StatusError
}

// LeftOut counts what the check of a file has left out: the documents that were not checked in full, and the lines
// of a template that no values reach. A template that lacks only such lines does not count as a document too.
func LeftOut(report *fixer.Report) (documents, lines int) {
	for _, document := range report.Documents {
		lacksOnlyLines := report.Unreached != nil && document.Status != model.StatusNotChecked
		if IsUnchecked(document) && !lacksOnlyLines {
			documents++
		}
	}
	for _, run := range report.Unreached {
		lines += run.Last - run.First + 1
	}
	return documents, lines
}
