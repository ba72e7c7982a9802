package display

import "github.com/yamend/yamend/model"

// IsUnchecked reports whether something in a document was left out, and no error there makes up for that.
func IsUnchecked(document model.Document) bool {
	return document.Unchecked != "" && document.Status != model.StatusError
}
