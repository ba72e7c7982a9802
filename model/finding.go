package model

// Severity says how much a finding matters to the consumer.
type Severity int

const (
	// Note concerns only another consumer, or only old releases.
	Note Severity = iota + 1
	// Warning is accepted, but is hardly what was meant.
	Warning
	// Error is refused, or silently loses an object.
	Error
)

func (s Severity) String() string { return [...]string{"", "note", "warning", "error"}[s] }

// Fix is one repair. It has been applied to a copy and checked before anyone sees it.
// Faults that only parse together share one Fix.
type Fix struct {
	Title string
	// Safe means that something shows this to be what the author meant, and nothing that a consumer accepted
	// changes meaning.
	Safe  bool
	Edits []Edit
	// Recode saves the file as UTF-8 with LF where it was UTF-16 or had CR-only line ends.
	Recode bool
	// Remarks name side effects that the diff does not show.
	Remarks []string
}

// JointFix is a repair of several files, of which all is made or none. It is always for review.
type JointFix struct {
	Title string
	// Files are in the order of their paths.
	Files   []FileEdits
	Remarks []string
}

// FileEdits is one file's part of a JointFix.
type FileEdits struct {
	Path  string
	Edits []Edit
	// IsNew is true for a file that is yet to be made. Its edits are those of an empty text.
	IsNew bool
}

// Finding is one fault, placed on the text that causes it.
type Finding struct {
	Rule     string
	Severity Severity
	Span
	// Lines count from 1 in the whole file, and EndLine is inclusive.
	// Columns count characters from 1, and EndColumn is exclusive.
	Line, Column, EndLine, EndColumn int
	// Document indexes the report's documents.
	Document int
	Message  string
	Help     string
	// Affects is the consumer, and those of its releases, that the fault concerns.
	Affects Target
	// Refused is true where those releases refuse the file or lose an object.
	Refused bool
	// Says is the consumer's message, with the file's own path and values. It is empty where that cannot be told.
	Says string
	// Pattern is the part of that message which is sure to be as written here, with "…" for what varies.
	Pattern string
	// Fixes are alternatives, best first.
	Fixes []*Fix
	// Joint is set in place of Fixes where the repair takes other files along. Only a workspace can make it.
	Joint *JointFix
	// Askable is true where the span is a value that only the author knows.
	Askable bool
	// Built is set where the fault shows only in what a chart or a kustomization builds from the file.
	Built *Built
	// Related are other places that bear on the fault, in this file or another.
	Related []Related
}

// Built is one document that a chart or a kustomization builds.
type Built struct {
	// Name says what it was built from, as in "shop/templates/service.yaml".
	Name string
	Text string
	// Span is where the fault shows in that text.
	Span
}

// Related is a line that bears on a finding.
type Related struct {
	Path    string
	Line    int
	Message string
}

// Origin is a line of a file that gave a line of what is built.
type Origin struct {
	Path string
	Line int
}

// LineRange is some lines of a file. They count from 1, and the last is among them.
type LineRange struct{ First, Last int }

// Status sums up a document or a file. A greater status is worse.
type Status int

// The statuses, from best to worst.
const (
	StatusOK Status = iota
	StatusNotChecked
	StatusNote
	StatusWarning
	StatusError
)

func (s Status) String() string {
	return [...]string{"ok", "not checked", "note", "warning", "error"}[s]
}

// Status returns the status of a document whose worst finding has this severity.
func (s Severity) Status() Status { return StatusNotChecked + Status(s) }

// Document is one document of a file, as its author meant to cut it.
type Document struct {
	Span
	Line, EndLine                     int
	APIVersion, Kind, Name, Namespace string
	// Source is the template that Helm rendered the document from, where a comment names it.
	Source string
	Status Status
	// Unchecked says what could not be checked, and why.
	Unchecked string
}
