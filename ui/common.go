package ui

import (
	"slices"
	"sync/atomic"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// common is what all the screens share. They only read it, and send a message to have it changed.
type common struct {
	keys          keyMap
	styles        styles
	width, height int
	reveal        bool

	// files has the worst first, as they were when they had been loaded. byPath has them as a tree does.
	files, byPath []*file
	// folder is what the paths of all the files start with.
	folder string
	total  tally
	// pending counts the files that have not been checked yet.
	pending int
	// version changes whenever what is known of the files does, so that a screen knows when to list them anew.
	version int
	history history

	at     place
	filter filter
	query  string
	// prompts counts the questions that have gone out to the terminal.
	prompts *atomic.Int64
}

// current returns the file under the cursor as it is shown, or nil where it has not been read.
func (c *common) current() *shown { return c.at.file.shown }

// finding returns the one under the cursor, or nil.
func (c *common) finding() *model.Finding {
	if c.at.finding < 0 || c.current() == nil {
		return nil
	}
	return &c.current().Findings[c.at.finding]
}

// changed returns the files that differ from those on disk.
func (c *common) changed() []*file {
	return slices.DeleteFunc(slices.Clone(c.files), func(f *file) bool { return !f.isChanged() })
}

// unsaved lists the fixes that were accepted in a file since it was last as it is on disk.
func (c *common) unsaved(f *file) []fixer.Applied { return c.history.appliedSince(f.onDisk.File) }

// mask hides the secrets that a finding's text may quote.
func (c *common) mask(in *shown, f model.Finding, text string) string {
	if c.reveal {
		return text
	}
	return in.source().Mask(text, f.Line, f.EndLine)
}

// hides reports whether a line has a secret that is not shown.
func (c *common) hides(in *shown, number int) bool {
	return !c.reveal && len(in.source().Line(number).Secrets) > 0
}

// describe tells what a line is. A slip can make a key of a secret, and so put it into the path.
func (c *common) describe(in *shown, number int) fixer.Field {
	field := in.Describe(number)
	if !c.reveal {
		field.Path = in.source().MaskWords(field.Path)
	}
	return field
}

// document returns one of a file's documents, with any secret in its name hidden.
func (c *common) document(in *shown, index int) model.Document {
	if c.reveal {
		return in.Documents[index]
	}
	return in.source().MaskDocument(in.Documents[index])
}
