package diff

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestManySmallEditsInAHugeTextGiveAMinimalDiff(t *testing.T) {
	var before, after strings.Builder
	for i := range 100_000 {
		line := fmt.Sprintf("key%d: value\n", i%50)
		if before.WriteString(line); i%1000 == 7 {
			line = "changed\n"
		}
		after.WriteString(line)
	}
	if added, removed := Compare(before.String(), after.String()).Size(); added != 100 || removed != 100 {
		t.Errorf("%d added, %d removed", added, removed)
	}
}

func TestPatchMarksAMissingNewlineAndQuotesOddNames(t *testing.T) {
	want := "--- \"a/x\\012y\"\n+++ \"b/x\\012y\"\n@@ -1,2 +1,2 @@\n a\r\n-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n"
	if got := Compare("a\r\nb", "a\r\nc").Patch("./x\ny", nil); got != want {
		t.Errorf("got %q", got)
	}
}

func TestGitAppliesRandomPatches(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on the PATH")
	}
	random, folder := rand.New(rand.NewPCG(3, 4)), t.TempDir()
	text := func() string {
		var out strings.Builder
		for range 1 + random.IntN(30) {
			out.WriteString([]string{"a\n", "b\r\n", "é\n", "\n", "---\n"}[random.IntN(5)])
		}
		return out.String() + []string{"", "end"}[random.IntN(2)]
	}
	patch, want := "", map[string]string{}
	for i := range 100 {
		name, before := fmt.Sprintf("file %d é.yaml", i), text()
		want[name] = text()
		patch += Compare(before, want[name]).Patch(name, nil)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command("git", "apply", "--whitespace=nowarn")
	command.Dir, command.Stdin = folder, strings.NewReader(patch)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != text {
			t.Errorf("%s holds %q, want %q", name, got, text)
		}
	}
}
