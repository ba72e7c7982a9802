package model

import "testing"

func TestLeastKeepsBothEndsAndWholeCharacters(t *testing.T) {
	for _, c := range []struct{ from, to, removed, added string }{
		{"port: 80", "port:  80", "", " "},
		{"a: é b", "a: è b", "é", "è"},
		{"a: é", "a: ũ", "é", "ũ"},
		{"same", "same", "", ""},
	} {
		edit := LeastEdit(c.from, c.to)
		if c.from[edit.Start:edit.End] != c.removed || edit.Text != c.added {
			t.Errorf("%q to %q: got %+v", c.from, c.to, edit)
		}
	}
}
