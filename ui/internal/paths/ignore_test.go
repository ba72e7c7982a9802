package paths

import (
	"strings"
	"testing"
)

func TestIgnoresFollowGit(t *testing.T) {
	ignored := parseIgnores("/repo", "# comment\n*.gen.yaml\n!keep.gen.yaml\n/top.yaml\nbuild/\ndocs/**/draft.yaml\r\n")
	for name, want := range map[string]bool{
		"/repo/a/b.gen.yaml": true, "/repo/a/keep.gen.yaml": false, "/repo/top.yaml": true, "/repo/a/top.yaml": false,
		"/repo/a/build/": true, "/repo/a/build": false, "/repo/docs/draft.yaml": true, "/repo/docs/a/b/draft.yaml": true, "/other/b.gen.yaml": false,
	} {
		if got := ignored.match(strings.TrimSuffix(name, "/"), strings.HasSuffix(name, "/")); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func FuzzIgnores(f *testing.F) {
	f.Add("**/a/**/[!b]*\n!c/", "x/a/c")
	f.Fuzz(func(t *testing.T, lines, name string) {
		// Whatever stands above it, a last line that takes everything back in decides.
		if parseIgnores("", lines+"\n!**").match("/"+name, true) {
			t.Fatal("a negated last line did not decide")
		}
	})
}
