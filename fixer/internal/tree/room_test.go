package tree

import "testing"

func TestATreeInReleasedMemoryHasNothingOfTheOneBefore(t *testing.T) {
	const text = "a: [b, c]\nd: e\n"
	fresh, _ := Parse(text)
	for range 20 {
		earlier, _ := Parse("x: &x !!map {<<: {y: 1}, z: [true, 2.5]}\nw: *x\n")
		earlier.Release()
		parsed, _ := Parse(text)
		if !Equal(parsed.Root, fresh.Root) || len(parsed.Nodes) != len(fresh.Nodes) {
			t.Fatal("the data differs")
		}
		for _, n := range parsed.Nodes {
			hasProperties := n.Anchor() != "" || n.Tag() != ""
			if hasProperties || n.Target != nil || n.mayMerge || n.Kind == Scalar && n.Children != nil {
				t.Fatalf("%s has kept something: %+v", n.Path(), n)
			}
		}
		parsed.Release()
	}
}
