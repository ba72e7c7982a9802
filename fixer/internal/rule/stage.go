package rule

import (
	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/render/overlay"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Stage is a part of the check of a file. Each text goes through the stages once, in this order.
type Stage uint8

// The stages.
const (
	// TextStage sees a file before it is cut into documents.
	TextStage Stage = iota + 1
	// DamageStage puts into words what the layout search has found in a document.
	DamageStage
	// ShapeStage sees a parsed document, and settles what each node is.
	ShapeStage
	// ValueStage sees the nodes that the shape stage has left.
	ValueStage
	// FileStage sees a file's documents together.
	FileStage
	// ProjectStage sees a file among the others.
	ProjectStage
	// RenderStage sees what a chart renders, or a kustomization builds.
	RenderStage
)

// Hides reports whether a fault of this stage can keep other parts of its file from being checked.
func (s Stage) Hides() bool { return s != ValueStage && s != ProjectStage }

// Check is one of the types below. Each says which stage runs it, and what it is handed.
type Check interface{ Stage() Stage }

// TextCheck reads a whole file in one language.
type TextCheck struct {
	Language classify.Language
	// Layer matters only in YAML. There the outermost layer with a fault is reported,
	// and the rest of the file is checked as the fix would leave it.
	Layer Layer
	Run   func(*Text)
}

// Layer is something that can lie over a file's YAML.
type Layer uint8

// The layers, from the outermost.
const (
	Bytes Layer = iota
	ControlCodes
	ConflictMarkers
	Surroundings
)

// DamageCheck lends a rule's name to one cause of damage.
type DamageCheck struct{ Cause layout.Cause }

// ShapeCheck reads one document. Only such a check may claim a node, or take a key for another.
type ShapeCheck struct {
	Step Step
	Run  func(*Shape)
}

// Step is a part of the shape stage. A rule sees the claims of the earlier steps and its own,
// and none of another rule in the same step. So there is no order within a step.
type Step uint8

// The steps, in order.
const (
	// Form finds a whole block that is written in a known other form. It comes before the layout
	// search, and a claim here keeps that from taking the block for damage.
	Form Step = iota
	// Kind settles which entry names the kind.
	Kind
	// Version settles the API version, and whether that has the kind.
	Version
	// Keys settles which field each key is.
	Keys
	// Placeholders sets aside the values that are yet to be filled in.
	Placeholders
	// Literals finds the scalars that a field with a grammar of its own cannot read.
	Literals
	// Types finds the values that have another type than their field.
	Types
	// Structure claims nothing. It finds what is missing, repeated or out of place, once every node is settled.
	Structure
)

// ValueCheck is called for each node that it subscribes to, in the one walk that all value checks share.
// It is never handed a node that the shape stage has claimed, and it must change none.
type ValueCheck struct {
	Of    Subscription
	Visit func(*Document, *tree.Node)
}

// FileCheck reads a file's documents together.
type FileCheck struct{ Run func(*File) }

// ProjectCheck reads a file, and whichever others it needs.
type ProjectCheck struct{ Run func(*Project) }

// LinkCheck reads what some objects say of each other.
type LinkCheck struct{ Run func(*Links) }

// RenderCheck lends a rule's name to one kind of slip that the engine finds by rendering a chart.
type RenderCheck struct{ Cause mend.Cause }

// BuildCheck lends a rule's name to one kind of fault that the engine finds by building a kustomization.
type BuildCheck struct{ Cause overlay.Cause }

// Stage implements Check.
func (TextCheck) Stage() Stage { return TextStage }

// Stage implements Check.
func (DamageCheck) Stage() Stage { return DamageStage }

// Stage implements Check.
func (ShapeCheck) Stage() Stage { return ShapeStage }

// Stage implements Check.
func (ValueCheck) Stage() Stage { return ValueStage }

// Stage implements Check.
func (FileCheck) Stage() Stage { return FileStage }

// Stage implements Check.
func (ProjectCheck) Stage() Stage { return ProjectStage }

// Stage implements Check.
func (LinkCheck) Stage() Stage { return ProjectStage }

// Stage implements Check.
func (RenderCheck) Stage() Stage { return RenderStage }

// Stage implements Check.
func (BuildCheck) Stage() Stage { return RenderStage }
