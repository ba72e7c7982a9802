package fixer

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
}

// DocumentAt returns the index of the document that holds a line, or else of the next one.
func (r *Report) DocumentAt(line int) int { return r.result.DocumentAt(line) }

// Describe tells what a line of the file is. A document that does not parse is read as its likeliest repair leaves it.
func (r *Report) Describe(line int) Field { return Field(r.result.Describe(line)) }
