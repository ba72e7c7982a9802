package paths

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each test here holds the files of a folder against those that git itself lists.

// inRepository moves the test to a new repository.
func inRepository(t *testing.T, initFlags ...string) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on the PATH")
	}
	t.Chdir(t.TempDir())
	// A hook that runs the tests has these set, and they would lead git to the hook's own repository.
	for _, name := range []string{"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"} {
		t.Setenv(name, "")
		_ = os.Unsetenv(name) // Setenv has just shown that the name is valid
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	git(t, append([]string{"init"}, initFlags...)...)
	git(t, "config", "core.ignoreCase", "false")
}

func git(t *testing.T, args ...string) string {
	t.Helper()
	output, err := exec.Command("git", args...).Output()
	if err != nil {
		t.Fatalf("git %v: %v", args, err)
	}
	return string(output)
}

func write(t *testing.T, text string, names ...string) {
	t.Helper()
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func expanded(args, excluded []string) []string {
	var names []string
	for _, entry := range Expand(args, excluded) {
		names = append(names, filepath.ToSlash(entry.Path))
	}
	slices.Sort(names)
	return names
}

// compareWithGit wants the folder to give the YAML files that are tracked or not ignored.
func compareWithGit(t *testing.T, folder, what string) {
	t.Helper()
	listed := git(t, "ls-files", "-z", "--cached", "--others", "--exclude-per-directory=.gitignore", folder)
	want := slices.DeleteFunc(strings.Split(listed, "\x00"), func(name string) bool { return filepath.Ext(name) != ".yaml" })
	slices.Sort(want)
	if got := expanded([]string{folder}, nil); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

var someFiles = []string{
	"a.yaml", "b.yaml", "1.yaml", "-.yaml", "].yaml", "!.yaml", "#.yaml", "a b.yaml", "ab.yaml",
	"a/a.yaml", "a/1.yaml", "a/b/a.yaml", "a/b/c/b.yaml", "b/a/1.yaml", "b/b.yaml", "b/a.yaml/b.yaml",
}

func TestPatternsMatchWhatGitMatches(t *testing.T) {
	inRepository(t)
	write(t, "", someFiles...)
	for _, lines := range []string{
		"./a.yaml", "[[:digit:]].yaml", "[[:nothing:]].yaml", "[a-].yaml", "[]].yaml", "[!]].yaml", "[^a].yaml", "[b-a].yaml",
		"***", "a/***/b.yaml", "a/**", "a/**\n!a/1.yaml", "a/\n!a/1.yaml", "**/a", "/a", "a.yaml/", "a**.yaml", "/**/",
		`\!.yaml`, `\#.yaml`, "#.yaml", "a.yaml  ", `a.yaml\ `, `a\ b.yaml`, `a.yaml\`, "[a.yaml", "\ufeffa.yaml\r\nb.yaml\r\n",
		"*\n!*/\n!1.yaml", "/", "a//a.yaml", "!",
	} {
		write(t, lines, ".gitignore")
		compareWithGit(t, ".", lines)
	}
}

func TestRandomPatternsMatchWhatGitMatches(t *testing.T) {
	inRepository(t)
	write(t, "", someFiles...)
	globs := []string{"a", "b", "c", "*", "**", "?", "*.yaml", "?.yaml", "[ab]", "[!a]*", "[0-9].yaml", "a*", "*b*", "a.yaml"}
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	someLines := func() (text string) {
		for range 1 + random.IntN(3) {
			text += oneOf("", "", "!") + oneOf("", "", "/") + oneOf(globs...)
			for range random.IntN(3) {
				text += "/" + oneOf(globs...)
			}
			text += oneOf("", "", "/") + "\n"
		}
		return text
	}
	for range 300 {
		outer, inner := someLines(), someLines()
		write(t, outer, ".gitignore")
		write(t, inner, "a/.gitignore")
		compareWithGit(t, ".", outer+"and in a:\n"+inner)
	}
}

func TestATrackedFileIsNeverPassedOver(t *testing.T) {
	long := "out/" + strings.Repeat("x", 140) + ".yaml"
	tracked := []string{"a.yaml", "out/deep/b.yaml", long, "out/z.yaml", "node_modules/c.yaml"}
	for name, setup := range map[string]struct{ initFlags, then []string }{
		"version 2":   {},
		"version 3":   {then: []string{"add", "--force", "--intent-to-add", "out/new.yaml"}},
		"version 4":   {then: []string{"update-index", "--index-version", "4"}},
		"split index": {then: []string{"update-index", "--split-index"}},
		"SHA-256":     {initFlags: []string{"--object-format=sha256"}},
		"pointer":     {initFlags: []string{"--separate-git-dir", filepath.Join(t.TempDir(), "git")}},
	} {
		t.Run(name, func(t *testing.T) {
			inRepository(t, setup.initFlags...)
			write(t, "", append([]string{"b.yaml", "out/new.yaml", "out/deep/new.yaml"}, tracked...)...)
			write(t, "/?.yaml\nout/\nb.yaml\n", ".gitignore")
			git(t, append([]string{"add", "--force"}, tracked...)...)
			if setup.then != nil {
				git(t, setup.then...)
			}
			compareWithGit(t, ".", "the whole repository")
			if !slices.Contains(expanded([]string{"out/deep"}, nil), "out/deep/b.yaml") {
				t.Error("it is passed over from within its folder")
			}
		})
	}
}

func TestANestedRepositoryHasItsOwnIgnores(t *testing.T) {
	inRepository(t)
	write(t, "", "a.yaml", "inner/a.yaml", "inner/b.yaml")
	write(t, "a.yaml\n", ".gitignore")
	write(t, "b.yaml\n", "inner/.gitignore")
	git(t, "init", "inner")
	if got := expanded([]string{"."}, nil); !slices.Equal(got, []string{"inner/a.yaml"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzIndex(f *testing.F) {
	entry := strings.Repeat("\x00", 60) + "\x00\x01"
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "a\x00"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + entry + "\x00a\x00" + entry + "\x01b\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		names, _ := parseIndex(data, 20)
		if len(names)*len(entry) > len(data) {
			t.Fatalf("%d names came of %d bytes", len(names), len(data))
		}
	})
}
