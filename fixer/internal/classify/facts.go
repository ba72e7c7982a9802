package classify

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// facts are a file and what has been read of it.
type facts struct {
	File
	template string
	// rendered is true for a file under a chart's templates.
	rendered bool
	// holdsObjects is true where some document was meant to be an object.
	holdsObjects bool
	// lastReader is the consumer whose own kinds the file holds, if any, and ownVersions are their API versions.
	lastReader  model.Consumer
	ownVersions []string
	// program is the one whose own file some document is, and holdsOthers is true where another is an object too.
	program     model.Consumer
	holdsOthers bool
	// release is the target that the user named, where only its release counts for this file.
	release model.Target
}

func (f *facts) readHeaders() {
	for _, piece := range f.Pieces {
		if !piece.Filled {
			continue
		}
		text := f.Text[piece.Start:piece.End]
		header := document.ReadHeader(text)
		if isToolsOwn(header, text) {
			continue
		}
		f.holdsObjects = f.holdsObjects || header.IsObject()
		if program := programOf(header, text); program != "" {
			f.program = cmp.Or(f.program, program)
			continue
		}
		f.holdsOthers = f.holdsOthers || header.IsObject()
		if owner := lastReaderOf(header); owner != "" && header.OwnKeys > 0 {
			f.lastReader = owner
			f.ownVersions = append(f.ownVersions, header.APIVersion)
		}
	}
}

// lastReaderOf returns the installer that keeps a document's kind to itself, or "".
// Either word of the header may be misspelt.
func lastReaderOf(header document.Header) model.Consumer {
	owner := consumer.OfGroup(schema.Group(header.APIVersion))
	if owner == consumer.Cluster {
		versions := schema.Versions(header.Kind)
		isOtherProgramsKind := header.APIVersion != "" && !strings.Contains(header.APIVersion, "kube")
		if len(versions) == 0 || isOtherProgramsKind {
			return ""
		}
		owner = versions[0].Reader()
	}
	if !consumer.Named(owner).IsInstaller() {
		return ""
	}
	return owner
}

// HoldsObjects reports whether any document of a text was meant to be an object.
func HoldsObjects(text string) bool {
	f := facts{File: File{Text: text, Pieces: split.Cut(text)}}
	f.readHeaders()
	return f.holdsObjects || f.program != ""
}
