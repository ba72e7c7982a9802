package tree

import (
	"strings"
	"testing"
)

func TestADraftFollowsTheHabitsOfItsDocument(t *testing.T) {
	add := func(draft Draft) edit {
		return func(d document) Change { return d.Append(d.Root, draft) }
	}
	list := add(Sequence("l", Nest("", Pair("k", "v"), Pair("m", "1"))))
	runEdits(t, []editCase{
		{"lists at the key's indent", "a:\n- 1\n", list, "a:\n- 1\nl:\n- k: v\n  m: 1\n"},
		{"lists under the key's indent", "a:\n   - 1\n", list, "a:\n   - 1\nl:\n   - k: v\n     m: 1\n"},
		{"no list to learn from", "a:\n    b: 1\n", list, "a:\n    b: 1\nl:\n    - k: v\n      m: 1\n"},
		{"flow", "{a: 1}\n", list, "{a: 1, l: [{k: v, m: 1}]}\n"},
		{"JSON", `{"a": 1}`, list, `{"a": 1, "l": [{"k": "v", "m": 1}]}`},
		{"a number as a key of JSON", `{"a": 1}`, add(Pair("80", "v")), `{"a": 1, "80": "v"}`},
		{"an empty map", "a: 1\n", add(Nest("m")), "a: 1\nm: {}\n"},
		{"an empty list", "a: 1\n", add(Sequence("l")), "a: 1\nl: []\n"},
	})
}

func TestACarriedValueStaysAsItWasWritten(t *testing.T) {
	nest := func(d document) Change { return d.Replace(d.at("a"), Nest("z", d.Carry("a", d.at("a")))) }
	asString := func(d document) Change { return d.Replace(d.at("a"), d.Carry("z", d.at("a")).AsString()) }
	asItem := func(d document) Change { return d.Replace(d.at("a"), Sequence("a", d.Carry("", d.at("a")))) }
	fromItem := func(d document) Change { return d.Replace(d.at("a"), d.Carry("z", d.at("a[0]"))) }
	runEdits(t, []editCase{
		{"a scalar and its comment", "a:  'x' # one\n", nest, "z:\n  a:  'x' # one\n"},
		{"a map", "a:\n  # on b\n  b: 1\n\n  c: 2\n", nest, "z:\n  a:\n    # on b\n    b: 1\n\n    c: 2\n"},
		{"a list at the key's indent", "a:\n- 1\n- 2\n", nest, "z:\n  a:\n  - 1\n  - 2\n"},
		{"a block scalar", "a: |\n  one\n    two\n", nest, "z:\n  a: |\n    one\n      two\n"},
		{"flow", "{a: [1,  2]}\n", nest, "{z: {a: [1,  2]}}\n"},
		{"JSON", `{"a": [1,2]}`, nest, `{"z": {"a": [1,2]}}`},
		{"a number as a string", "a: 1.10 # was 1.10\n", asString, "z: \"1.10\" # was 1.10\n"},
		{"a boolean of JSON as a string", `{"a": true}`, asString, `{"z": "true"}`},
		{"a string as a string", "a: x\n", asString, "z: x\n"},
		{"a value as an item", "a: x # one\n", asItem, "a:\n  - x # one\n"},
		{"an item as a value", "a:\n- b: 1\n  c: 2\n", fromItem, "z:\n  b: 1\n  c: 2\n"},
	})
}

func TestAMovedEntryTakesItsCommentsAlong(t *testing.T) {
	move := func(d document) Change {
		draft := d.Move("b", d.at("b"))
		return Join(d.Append(d.at("a"), draft), d.RemoveMoved(d.at("b"), draft))
	}
	regroup := func(d document) Change {
		group := Nest("z", d.Carry("a", d.at("a")), d.Move("b", d.at("b")))
		return Join(d.Replace(d.at("a"), group), d.RemoveOthers(d.at("a"), []*Node{d.at("b")}, []Draft{group}))
	}
	runEdits(t, []editCase{
		{"into a block", "a:\n  x: 1\n# on b\nb: 2 # two\n", move, "a:\n  x: 1\n  # on b\n  b: 2 # two\n"},
		{"into braces", "{a: {x: 1}, b: 2}\n", move, "{a: {x: 1, b: 2}}\n"},
		{"into a group", "a: 1\nc: 3\n# on b\nb: 2\n", regroup, "z:\n  a: 1\n  # on b\n  b: 2\nc: 3\n"},
		{"into a group of JSON", `{"a": 1, "b": 2}`, regroup, `{"z": {"a": 1, "b": 2}}`},
	})
}

func TestACopyHasTheDataButNoCommentOrAnchor(t *testing.T) {
	cases := []struct{ name, text, want string }{
		{"comments", "a:\n  # on b\n  b: 'x' # one\n", "z:\n  b: 'x'\n"},
		{"an anchor and its alias", "a: [&x 1, *x]\n", "z:\n  - 1\n  - 1\n"},
		{"a merge", "b: &x {p: 1}\na: {<<: *x, q: 2}\n", "z:\n  p: 1\n  q: 2\n"},
		{"a block scalar", "a: |\n  one\n  two\n", `z: "one\ntwo\n"` + "\n"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := mustParse(t, c.text)
			got := d.Habits().Block(0, d.Copy("z", d.at("a")))
			if got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestACopyOfEndlessDataEndsAndDoesNotParse(t *testing.T) {
	d := mustParse(t, "a: &x [*x]\n")
	copied := d.Habits().Block(0, d.Copy("z", d.at("a")))
	_, err := Parse(copied)
	if err == nil {
		t.Errorf("a cut copy of %d lines passes for the whole", strings.Count(copied, "\n"))
	}
}
