package fixer

import (
	"github.com/yamend/yamend/fixer/internal/describe"
	"github.com/yamend/yamend/model"
)

// Field is what is known of the entry on one line.
type Field struct {
	// Path is the way from the root, as in `spec.containers[0].image`.
	Path string
	// Type is what belongs there, or empty where no schema says.
	Type     string
	Required bool
	// Values lists what an enum allows.
	Values []string
	// Reading says how the consumer reads the value, where that is not as it is written.
	Reading string
	// Fields lists the keys that are allowed under the entry or, for a scalar, beside it.
	Fields []string
	// Description is that of k8s.io/api, or of the kind's CRD.
	Description string
	// Demands are the bounds and forms that the value must keep to, each in a few words.
	Demands []string
	// Releases names those that have the field. It is empty where all do.
	Releases string
	// Flag gives the type and the releases of the program's flag that the entry sets, if it sets one.
	Flag string
	// Encoded is the value of a field that holds base64.
	Encoded string
	// Inner lists the keys that could stand under the entry, or in its items.
	Inner []string
	// Absent lists the keys that could stand beside the entry and do not. Beside an unknown key, the nearest is first.
	Absent []string
	// Suggestions are values to offer to someone who types: an enum's, a boolean's, or the names of flags.
	Suggestions []string
}

// DocumentAt returns the index of the document that holds a line, or else of the next one.
func (r *Report) DocumentAt(line int) int { return r.result.DocumentAt(line) }

// Describe tells what a line of the file is. A document that does not parse is read as its likeliest repair leaves it.
func (r *Report) Describe(line int) Field { return Field(r.result.Describe(line)) }

// Follow returns what the reference on a line points at: an object in the same folder or a part of that, or a file
// that a kustomization names. It fails where the line has no reference, or the other end is not there.
func (r *Report) Follow(line int) (model.Related, bool) {
	return r.workspace.engine.Follow(r.result, line)
}

// Rendering is what a chart or a kustomization builds.
type Rendering struct {
	Text string
	// Origins holds, for each line of the text, the lines that gave it, from the outermost to the innermost.
	Origins [][]model.Origin
	// Failure says why the text is not whole, if it is not.
	Failure string
}

// Render builds what the file has a part in. It returns nil for a file of which nothing is built.
func (r *Report) Render() *Rendering { return (*Rendering)(r.workspace.engine.Render(r.result)) }

// ErrNoKind is the error of LookUp for a path whose first word names no kind.
var ErrNoKind = describe.ErrNoKind

// Subject is a kind or one of its fields.
type Subject struct {
	APIVersion, Kind string
	// Field has no path for the kind itself.
	Field Field
	// Below holds the fields under it, each with its name for a path.
	Below []Field
}

// LookUp describes what a path such as "deployment.spec.strategy" leads to. It knows the built-in kinds, those of
// the workspace's CRDs, and the bundled ones.
func (w *Workspace) LookUp(path string) (Subject, error) {
	found, err := w.engine.LookUp(path)
	subject := Subject{APIVersion: found.APIVersion, Kind: found.Kind, Field: Field(found.Field)}
	for _, below := range found.Below {
		subject.Below = append(subject.Below, Field(below))
	}
	return subject, err
}
