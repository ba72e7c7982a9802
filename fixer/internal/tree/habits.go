package tree

// Habits are how a document is laid out, so that new text can follow suit.
type Habits struct {
	// Step is how far a nested map is indented, and DashStep how far a nested list is.
	Step, DashStep int
	// JSON is true where keys and strings stand in double quotes.
	JSON bool
}

// Habits measures the document's layout from its first nested map and list.
func (t *Tree) Habits() Habits {
	if t.habits != nil {
		return *t.habits
	}
	habits := Habits{Step: -1, DashStep: -1, JSON: t.isJSON()}
	for _, n := range t.Nodes {
		if n.Key == nil || n.Style != Plain || len(n.Children) == 0 {
			continue
		}
		if n.Kind == Map && habits.Step < 0 {
			habits.Step = t.Column(n.Children[0].Begin()) - t.Column(n.Key.Start)
		} else if n.Kind == List && habits.DashStep < 0 {
			habits.DashStep = t.Column(t.Dash(n.Children[0])) - t.Column(n.Key.Start)
		}
	}
	if habits.Step <= 0 {
		habits.Step = 2
	}
	if habits.DashStep < 0 {
		habits.DashStep = habits.Step
	}
	t.habits = &habits
	return habits
}

// isJSON reports whether the document starts as JSON does: with a brace, and a key in double quotes.
func (t *Tree) isJSON() bool {
	if t.Root == nil || t.Root.Style != Flow || len(t.Root.Children) == 0 {
		return false
	}
	key := t.Root.Children[0].Key
	return key != nil && key.Style == DoubleQuoted
}
