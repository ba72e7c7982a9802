package constraint

// Condition is something that may hold of the map whose type has the constraint.
type Condition struct {
	Question Question
	Path     Path
	Values   []string
	Form     *Form
	// Negated turns the answer round.
	Negated bool
	// Unsaid is true where a message leaves the condition out, since it only keeps two rows apart.
	Unsaid bool
}

// Question is what a condition asks.
type Question uint8

// The questions.
const (
	// Equals asks whether the field is one of the values. The value "" stands for a field that is absent.
	// Of a list, it asks whether any item is.
	Equals Question = iota
	// IsSet asks whether the field is there and is not empty.
	IsSet
	// OfKind asks whether the object is of one of some kinds.
	OfKind
	// Under asks whether the map lies, at any depth, under one of some keys.
	Under
	// HasSiblings asks whether the map is one of several items of a list.
	HasSiblings
	// HasForm asks whether the field is a string of the condition's form.
	HasForm
)

var isOneOfSeveral = Condition{Question: HasSiblings}

func is(path string, values ...string) Condition {
	return Condition{Question: Equals, Path: parsePath(path), Values: values}
}

func has(path string) Condition { return Condition{Question: IsSet, Path: parsePath(path)} }

func hasForm(path string, form *Form) Condition {
	return Condition{Question: HasForm, Path: parsePath(path), Form: form}
}

func ofKind(kinds ...string) Condition { return Condition{Question: OfKind, Values: kinds} }

func under(keys ...string) Condition { return Condition{Question: Under, Values: keys} }

func isNot(path string, values ...string) Condition { return not(is(path, values...)) }

func lacks(path string) Condition { return not(has(path)) }

func not(condition Condition) Condition {
	condition.Negated = !condition.Negated
	return condition
}

func unsaid(condition Condition) Condition {
	condition.Unsaid = true
	return condition
}
