package fixer

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

var referringWord = regexp.MustCompile(`: ([\w.-]+) # refers`)

// withSlip drops, doubles or swaps a letter within a word, and keeps its ends, so that it stays a valid name.
func withSlip(word string, random *rand.Rand) string {
	for {
		at := 1 + random.IntN(len(word)-3)
		slipped := []string{
			word[:at] + word[at+1:],
			word[:at] + word[at:at+1] + word[at:],
			word[:at] + word[at+1:at+2] + word[at:at+1] + word[at+2:],
		}[random.IntN(3)]
		if slipped != word && !strings.ContainsAny(word[at:at+2], "-.") {
			return slipped
		}
	}
}

func TestAMisspeltReferenceInAnApplicationIsFoundAndRestored(t *testing.T) {
	disk := os.DirFS("../testdata/applications")
	paths, _ := fs.Glob(disk, "*/*.yaml")
	sound := Open(Options{FS: disk, Paths: paths})
	random := rand.New(rand.NewPCG(16, 1))
	tried := 0
	for _, path := range paths {
		original, err := sound.Check(context.Background(), path)
		if err != nil || len(original.Findings) > 0 {
			t.Fatalf("%s is not sound: %v %s", path, err, listFindings(original))
		}
		text := original.File.Text
		for _, match := range referringWord.FindAllStringSubmatchIndex(text, -1) {
			word := withSlip(text[match[2]:match[3]], random)
			damaged := sound.With(model.File{Path: path, Text: text[:match[2]] + word + text[match[3]:]})
			t.Run(fmt.Sprintf("%s/%s", path, word), func(t *testing.T) { assertRestored(t, damaged, path, match[2]) })
			tried++
		}
	}
	if tried < 15 {
		t.Errorf("only %d references were tried", tried)
	}
}

func assertRestored(t *testing.T, damaged *Workspace, path string, at int) {
	report, _ := damaged.Check(context.Background(), path)
	if len(report.Findings) != 1 || report.Findings[0].Start != at || report.Findings[0].Severity != model.Warning {
		t.Fatalf("want one warning, on the word:\n%s", listFindings(report))
	}
	if _, applied, _ := damaged.Fix(context.Background(), SafeFixes); len(applied) > 0 {
		t.Errorf("a fix was made unasked: %v", applied)
	}
	fixed, _, err := damaged.Fix(context.Background(), BestFixes)
	if err != nil || len(fixed.Changed()) > 0 {
		t.Errorf("the files are not as they were: %v %v", err, fixed.Changed())
	}
}

// manyApplications writes applications of three objects each. Every tenth has a slip in each of its references.
func manyApplications(count int) string {
	var text strings.Builder
	for i := range count {
		name := "shop" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprintf("%05d%05d", i, i))
		asked := name
		if i%10 == 0 {
			asked = "sohp" + name[len("shop"):]
		}
		fmt.Fprintf(&text, `---
apiVersion: v1
kind: ConfigMap
metadata: {name: %[1]s}
data: {mode: live}
---
apiVersion: v1
kind: Service
metadata: {name: %[1]s}
spec: {selector: {tier: web, app: %[2]s}, ports: [{port: 80, targetPort: http}]}
---
apiVersion: v1
kind: Pod
metadata: {name: %[1]s, labels: {tier: web, app: %[1]s}}
spec:
  containers:
  - {name: web, image: web, ports: [{name: http, containerPort: 80}], envFrom: [{configMapRef: {name: %[2]s}}]}
`, name, asked)
	}
	return text.String()
}

// BenchmarkReferences shows that the link stage is linear: the second has ten times the objects of the first.
func BenchmarkReferences(b *testing.B) {
	b.Run("3k objects", func(b *testing.B) { benchmarkCheck(b, manyApplications(1000), 200) })
	b.Run("30k objects", func(b *testing.B) { benchmarkCheck(b, manyApplications(10_000), 2000) })
}
