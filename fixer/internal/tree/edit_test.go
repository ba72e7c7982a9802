package tree

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

// edit makes a change to a parsed text.
type edit func(d document) Change

// editCase is a text, an edit, and the exact text that must result.
type editCase struct {
	name, before string
	edit         edit
	after        string
}

// document is a tree whose nodes a test can name by their paths.
type document struct {
	*Tree
	t *testing.T
}

func mustParse(t *testing.T, text string) document {
	t.Helper()
	parsed, err := Parse(text)
	if err != nil {
		t.Fatalf("%q does not parse: %v", text, err)
	}
	return document{parsed, t}
}

// at returns the node at a path such as `a.b[0]`. The root's path is empty.
func (d document) at(path string) *Node {
	for _, n := range d.Nodes {
		if n.Path() == path {
			return n
		}
	}
	d.t.Fatalf("%q has no %s", d.Text, path)
	return nil
}

// runEdits tries each case with LF and with CRLF.
func runEdits(t *testing.T, cases []editCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { c.run(t, "\n") })
		t.Run(c.name+" with CRLF", func(t *testing.T) { c.run(t, "\r\n") })
	}
}

func (c editCase) run(t *testing.T, lineEnd string) {
	before := mustParse(t, strings.ReplaceAll(c.before, "\n", lineEnd))
	change := c.edit(before)
	// The engine gives new text the file's line end, so the test does too.
	ends := strings.NewReplacer("\r\n", lineEnd, "\n", lineEnd)
	for i := range change.Edits {
		change.Edits[i].Text = ends.Replace(change.Edits[i].Text)
	}
	got, err := model.Apply(before.Text, change.Edits)
	if err != nil {
		t.Fatal(err)
	}
	want := ends.Replace(c.after)
	if got != want {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
	if !Keeps(before.Root, mustParse(t, got).Root, change) {
		t.Error("the data changed where the change does not say so")
	}
	if json.Valid([]byte(c.before)) && !json.Valid([]byte(got)) {
		t.Error("the text is no longer JSON")
	}
}

func TestSettingAValueKeepsItsQuotesAndItsNeighbours(t *testing.T) {
	raw := func(text string) edit {
		return func(d document) Change { return d.SetRaw(d.at("a"), text) }
	}
	set := func(value string) edit {
		return func(d document) Change { return d.SetString(d.at("a"), value) }
	}
	rename := func(d document) Change { return d.Rename(d.at("a"), "z") }
	runEdits(t, []editCase{
		{"before a comment", "a:   1  # one\nb: 2\n", raw("3"), "a:   3  # one\nb: 2\n"},
		{"in place of nothing", "a:\nb: 2\n", raw("3"), "a: 3\nb: 2\n"},
		{"behind wide characters", "{東京: é, a: 1}\n", raw("3"), "{東京: é, a: 3}\n"},
		{"as JSON", `{"a": 1}`, raw("[x, {k: yes}]"), `{"a": ["x", {"k": true}]}`},
		{"plain", "a: x\n", set("z"), "a: z\n"},
		{"text that looks like a number", "a: x\n", set("80"), "a: \"80\"\n"},
		{"single quotes", "a: 'x'\n", set("z"), "a: 'z'\n"},
		{"double quotes", "a: \"x\"\n", set(`z"`), `a: "z\""` + "\n"},
		{"a string in JSON", `{"a": 1}`, set("z"), `{"a": "z"}`},
		{"a key", "a:  # one\n  b: 1\n", rename, "z:  # one\n  b: 1\n"},
		{"a key in JSON", `{"a":1}`, rename, `{"z":1}`},
	})
}

func TestRemovingKeepsCommentsAndLeavesACollection(t *testing.T) {
	remove := func(paths ...string) edit {
		return func(d document) Change {
			var nodes []*Node
			for _, path := range paths {
				nodes = append(nodes, d.at(path))
			}
			return d.Remove(nodes...)
		}
	}
	runEdits(t, []editCase{
		{"an entry", "a: 1\nb:\n  c: 2\nd: 3\n", remove("b"), "a: 1\nd: 3\n"},
		{"comments", "# above\na: # one\n  c: 2 # two\nd: 3\n", remove("a"), "# above\n# one\n# two\nd: 3\n"},
		{"a block scalar", "a: |\n  # text\nb: 1\n", remove("a"), "b: 1\n"},
		{"the only entry", "a: # one\n  b: 1\nc: 2\n", remove("a.b"), "a: {} # one\nc: 2\n"},
		{"the only entry under an anchor", "a: &x\n  b: 1\n", remove("a.b"), "a: &x {}\n"},
		{"every item at the key's indent", "a:\n- 1\n- 2\nb: 3\n", remove("a[0]", "a[1]"), "a: []\nb: 3\n"},
		{"an item under the key's indent", "a:\n  - 1\n  - 2\n", remove("a[0]"), "a:\n  - 2\n"},
		{"the entry behind a dash", "- a: 1 # one\n  b: 2\n", remove("[0].a"), "  # one\n- b: 2\n"},
		{"all that is behind a dash", "- a: 1\n- b: 2\n", remove("[0].a"), "- {}\n- b: 2\n"},
		{"the first in brackets", "a: [1, 2, 3]\n", remove("a[0]"), "a: [2, 3]\n"},
		{"the last two in brackets", "a: [1, 2, 3]\n", remove("a[1]", "a[2]"), "a: [1]\n"},
		{"all in braces", "a: {b: 1, c: 2}\n", remove("a.b", "a.c"), "a: {}\n"},
		{"the last in JSON", "{\n  \"a\": 1,\n  \"b\": 2\n}\n", remove("b"), "{\n  \"a\": 1\n}\n"},
	})
}

func TestInsertingTakesTheColumnAndStyleOfItsPlace(t *testing.T) {
	entry := Pair("k", "v")
	item := Pair("", "v")
	after := func(path string, draft Draft) edit {
		return func(d document) Change { return d.InsertAfter(d.at(path), draft) }
	}
	before := func(path string, draft Draft) edit {
		return func(d document) Change { return d.InsertBefore(d.at(path), draft) }
	}
	appendTo := func(path string, draft Draft) edit {
		return func(d document) Change { return d.Append(d.at(path), draft) }
	}
	put := func(d document) Change { return d.Put(d.Root, []string{"a", "b"}, entry) }
	runEdits(t, []editCase{
		{"below a comment", "a:\n   b: 1 # one\nc: 2\n", after("a.b", entry), "a:\n   b: 1 # one\n   k: v\nc: 2\n"},
		{"below a block scalar", "a: |\n  text\nb: 1\n", after("a", entry), "a: |\n  text\nk: v\nb: 1\n"},
		{"with no final line end", "a: 1\nb: 2", after("b", entry), "a: 1\nb: 2\nk: v"},
		{"an item at the key's indent", "a:\n- 1\n", after("a[0]", item), "a:\n- 1\n- v\n"},
		{"an item under the key's indent", "a:\n  - 1\n", after("a[0]", item), "a:\n  - 1\n  - v\n"},
		{"in braces", "a: {b: 1}\n", after("a.b", entry), "a: {b: 1, k: v}\n"},
		{"in JSON", `{"a": 1}`, after("a", entry), `{"a": 1, "k": "v"}`},
		{"before the first", "# top\na: 1\n", before("a", entry), "# top\nk: v\na: 1\n"},
		{"before a comment's entry", "a: 1\n# on b\nb: 2\n", before("b", entry), "a: 1\nk: v\n# on b\nb: 2\n"},
		{"behind a dash", "- a: 1\n", before("[0].a", entry), "- k: v\n  a: 1\n"},
		{"first in brackets", "a: [1]\n", before("a[0]", item), "a: [v, 1]\n"},
		{"into a null", "a:\nb: 1\n", appendTo("a", entry), "a:\n  k: v\nb: 1\n"},
		{"into empty brackets", "a: [] # none\n", appendTo("a", item), "# none\na:\n  - v\n"},
		{"into an empty root", "{} # none\n", appendTo("", entry), "{k: v} # none\n"},
		{"into an empty map of JSON", `{"a": {}}`, appendTo("a", entry), `{"a": {"k": "v"}}`},
		{"at a path that exists", "a:\n  b:\n    c: 1\n", put, "a:\n  b:\n    c: 1\n    k: v\n"},
		{"at a path that half exists", "a:\n    c: 1\n", put, "a:\n    c: 1\n    b:\n        k: v\n"},
	})
}

func TestReplacingKeepsComments(t *testing.T) {
	replace := func(path string, drafts ...Draft) edit {
		return func(d document) Change { return d.Replace(d.at(path), drafts...) }
	}
	expand := func(d document) Change { return d.ExpandMerge(d.at("b.<<"), d.Tree, d.at("a").Entries()) }
	const base = "a: &x {p: 1, q: 2}\n"
	runEdits(t, []editCase{
		{"an entry", "a: # one\n  b: 1 # two\nc: 2\n", replace("a", Pair("k", "v")), "# one\n# two\nk: v\nc: 2\n"},
		{"one by two", "- a: 1\n", replace("[0].a", Pair("k", "v"), Pair("l", "w")), "- k: v\n  l: w\n"},
		{"an item", "a:\n- 1\n- 2\n", replace("a[0]", Nest("", Pair("k", "v"))), "a:\n- k: v\n- 2\n"},
		{"in braces", "{a: 1, b: 2} # two\n", replace("a", Pair("k", "v")), "{k: v, b: 2} # two\n"},
		{"a merge", base + "b:\n  <<: *x\n  q: 3\n", expand, base + "b:\n  p: 1\n  q: 3\n"},
		{"a merge that adds nothing", base + "b: {<<: *x, p: 3, q: 4}\n", expand, base + "b: {p: 3, q: 4}\n"},
	})
}
