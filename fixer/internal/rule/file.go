package rule

import (
	"sync"

	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/link"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Summary is the little that file rules need to know of each document, so that its tree can be let go.
type Summary struct {
	APIVersion, Kind, Name, Namespace string
	// Digest sums up the data. It is 0 for a document that holds none, or does not parse.
	Digest uint64
	Broken bool
	// Hollow is true for a document that is only `null` or `{}`.
	Hollow bool
	// Dangling is true where an alias names no anchor.
	Dangling bool
	// Objects holds what each of its objects says of others.
	Objects []*link.Object
}

// Piece is a document of a file.
type Piece struct {
	split.Piece
	Summary
	Index int

	once     sync.Once
	document *Document
}

// File is what the file stage hands a rule: the cuts between the documents, and all of them together.
type File struct {
	*Context
	Reporter
	// Text always ends in a line end. FinalNewline says whether the file itself does.
	Text         string
	FinalNewline bool
	Encoding     model.Encoding
	Pieces       []*Piece
}

// Project is what the project stage hands a rule: a file, and a view of the others.
type Project struct {
	*File
	Others *index.View
	// Machine is the node to hold the file against. It is nil unless the user has asked for that.
	Machine model.Machine
	// Followed lists the machine's files that the file leads to, by their absolute paths.
	Followed []string
}

// Follow records a file of the machine that is worth a check of its own.
func (p *Project) Follow(path string) { p.Followed = append(p.Followed, path) }

// Open parses a document again. Its tree has no nodes if it does not parse.
func (f *File) Open(p *Piece) *Document {
	p.once.Do(func() {
		p.document, _ = f.Read(f.Text[p.Start:p.End]) // the first read has already met any limit
	})
	return p.document
}

// At turns a span of a document into one of the file.
func (p *Piece) At(span model.Span) model.Span {
	return model.Span{Start: p.Start + span.Start, End: p.Start + span.End}
}

// Change makes a part of a file rule's fix.
func (p *Piece) Change(change tree.Change) Part { return Part{Piece: p, Change: change} }

// Filled returns the documents that hold data.
func (f *File) Filled() []*Piece {
	var filled []*Piece
	for _, p := range f.Pieces {
		if p.Filled && !p.Hollow {
			filled = append(filled, p)
		}
	}
	return filled
}
