package tree

import "testing"

func TestTheEscapesThatOnlyJSONHasGiveTheirCharacters(t *testing.T) {
	for written, want := range map[string]string{
		`"apps\/v1"`:            "apps/v1",
		`"a\\/b\/c\n"`:          "a\\/b/c\n",
		`"\ud83d\uDE00 \ud55c"`: "😀 한",
	} {
		parsed, err := Parse("{" + written + ": " + written + "}\n")
		if err != nil {
			t.Fatalf("%s: %v", written, err)
		}
		entry := parsed.Root.Children[0]
		if entry.Name() != want || entry.Value != want || parsed.Raw(entry) != written {
			t.Errorf("%s gives %q: %q, want %q", written, entry.Name(), entry.Value, want)
		}
	}
}
