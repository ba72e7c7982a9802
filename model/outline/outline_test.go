package outline

import (
	"slices"
	"strings"
	"testing"
)

func TestParseCutsALineIntoItsParts(t *testing.T) {
	for _, c := range []struct {
		text                string
		dashes              int
		key, value, comment string
	}{
		{"  name: web  # why", 0, "name", "web", "# why"},
		{"- - a: b#c", 2, "a", "b#c", ""},
		{`"a: b": 'c # d' # e`, 0, `"a: b"`, "'c # d'", "# e"},
		{"url: http://example.com:80", 0, "url", "http://example.com:80", ""},
		{"-name:web", 0, "", "-name:web", ""},
		{`- [a, "b # c"] # d`, 1, "", `[a, "b # c"]`, "# d"},
		{"ключ: &a |-", 0, "ключ", "&a |-", ""},
	} {
		line := Parse(c.text)
		if line.Dashes != c.dashes || line.Key() != c.key || line.ValueText() != c.value || line.Text[line.Comment:] != c.comment {
			t.Errorf("%q: %d dashes, key %q, value %q, comment %q", c.text, line.Dashes, line.Key(), line.ValueText(), line.Text[line.Comment:])
		}
	}
}

func TestScanKnowsWhatLiesWithinAScalar(t *testing.T) {
	text := "a: |\n  # text\n  b: c\n# comment\nd: [\n  e,\n]\nf: \"never closed\ng: h\r\n---\n"
	want := []Role{Content, Body, Body, Comment, Content, Continuation, Continuation, Content, Content, Marker}
	var got []Role
	for line := range All(text) {
		got = append(got, line.Role)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPathCountsItemsThatAreLevelWithTheirKey(t *testing.T) {
	var path Path
	for line := range All("spec:\n  containers:\n  - name: a\n    args:\n    - x\n  - name: b\n    image: c\n") {
		path.Advance(line)
	}
	if want := []Step{{Key: "spec"}, {Key: "containers"}, {Index: 1}, {Key: "image"}}; !slices.Equal(path.Steps, want) {
		t.Errorf("got %v", path.Steps)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("a: |\n  b\n- - 'c': [d, \"e\\\"\"] # f\r\n--- &g !h\n\t{i")
	f.Fuzz(func(t *testing.T, text string) {
		var path Path
		for line := range All(text) {
			path.Advance(line)
			offsets := []int{0, line.Indent, line.Start, line.KeyEnd, line.Value, line.ValueEnd, line.Comment, len(line.Text)}
			if !slices.IsSorted(offsets) || !strings.HasPrefix(text[line.Offset:], line.Text) || !strings.HasSuffix(line.ValueText(), line.Bare()) {
				t.Fatalf("%+v", line)
			}
		}
		if end, _ := FlowEnd("["+text, 0); end > len(text)+1 {
			t.Fatalf("the collection ends at %d", end)
		}
	})
}
