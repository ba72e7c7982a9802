package constraint

// Separation demands that a list which has a value has none of some others or, with no Others, nothing else at all.
type Separation struct {
	Value  string
	Others []string
}

// Agreement demands that two fields are equal, where both are there. A list stands for its first item.
type Agreement struct{}

func (Separation) isTest() {}
func (Agreement) isTest()  {}

func apart(list, value string, others ...string) *Constraint {
	return On(Separation{Value: value, Others: others}, list)
}

func wildcardAlone(lists ...string) *Constraint {
	return On(Separation{Value: "*"}, lists...).Saying("if '*' is present, must not specify other")
}

func same(first, second string) *Constraint { return On(Agreement{}, first, second) }
