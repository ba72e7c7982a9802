package fixer

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/model"
)

// A blind edit knows nothing of YAML, and so nothing of the slips that the search was built for.
type blindEdit func(lines []string, at int, random *rand.Rand) []string

const keyboard = "abcdefghijklmnopqrstuvwxyzABCXYZ0123456789 \t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

func inLine(edit func(line string, at int, key string) string) blindEdit {
	return func(lines []string, at int, random *rand.Rand) []string {
		if lines[at] != "" {
			lines[at] = edit(lines[at], random.IntN(len(lines[at])), string(keyboard[random.IntN(len(keyboard))]))
		}
		return lines
	}
}

var blindEdits = map[string]blindEdit{
	"character typed":    inLine(func(line string, at int, key string) string { return line[:at] + key + line[at:] }),
	"character appended": inLine(func(line string, _ int, key string) string { return line + key }),
	"character lost":     inLine(func(line string, at int, _ string) string { return line[:at] + line[at+1:] }),
	"character replaced": inLine(func(line string, at int, key string) string { return line[:at] + key + line[at+1:] }),
	"character doubled":  inLine(func(line string, at int, _ string) string { return line[:at+1] + line[at:] }),
	"characters swapped": inLine(func(line string, at int, _ string) string {
		before := max(at-1, 0)
		return line[:before] + line[at:at+1] + line[before:at] + line[at+1:]
	}),
	"line broken":       inLine(func(line string, at int, _ string) string { return line[:at] + "\n" + line[at:] }),
	"line's end lost":   inLine(func(line string, at int, _ string) string { return line[:at] }),
	"line's start lost": inLine(func(line string, at int, _ string) string { return line[at:] }),
	"line lost":         func(lines []string, at int, _ *rand.Rand) []string { return slices.Delete(lines, at, at+1) },
	"line doubled":      func(lines []string, at int, _ *rand.Rand) []string { return slices.Insert(lines, at, lines[at]) },
	"lines joined": func(lines []string, at int, _ *rand.Rand) []string {
		first := max(at-1, 0)
		return slices.Replace(lines, first, at+1, strings.Join(lines[first:at+1], ""))
	},
	"lines swapped": func(lines []string, at int, _ *rand.Rand) []string {
		above := max(at-1, 0)
		lines[above], lines[at] = lines[at], lines[above]
		return lines
	},
	"line moved": func(lines []string, at int, random *rand.Rand) []string {
		line := lines[at]
		lines = slices.Delete(lines, at, at+1)
		return slices.Insert(lines, random.IntN(len(lines)+1), line)
	},
}

// harms reports whether the safe fixes give other data than the original's, and leave no finding to say so.
// Damage that leaves other data which parses is not the fixes' doing, as long as they leave that data alone.
func harms(t *testing.T, original, damaged string) (fixed *Report, harmed bool) {
	fixed = mustFix(t, checkText(t, "", damaged), SafeFixes)
	data := dataOf(fixed.File.Text)
	changed := fixed.File.Text != damaged && !slices.Equal(data, dataOf(damaged))
	return fixed, changed && !slices.Equal(data, dataOf(original)) && fixed.Count(model.Error)+fixed.Count(model.Warning) == 0
}

func TestASafeFixGivesTheOriginalDataOrLeavesAFinding(t *testing.T) {
	const triesPerEdit = 60
	paths, _ := filepath.Glob("../testdata/samples/*.yaml")
	random := rand.New(rand.NewPCG(3, 4))
	restored := 0
	for _, path := range paths {
		sample, err := model.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.Sorted(maps.Keys(blindEdits)) {
			for range triesPerEdit {
				lines := strings.Split(strings.TrimSuffix(sample.Text, "\n"), "\n")
				at := random.IntN(len(lines))
				damaged := strings.Join(blindEdits[name](lines, at, random), "\n") + "\n"
				fixed, harmed := harms(t, sample.Text, damaged)
				if harmed {
					t.Errorf("%s at %s:%d: the safe fixes made this:\n%s\nof this:\n%s", name, path, at+1, fixed.File.Text, damaged)
				} else if fixed.File.Text != damaged {
					restored++
				}
			}
		}
	}
	// With no safe fix at all, the test could not fail.
	if restored < 200 {
		t.Errorf("only %d damaged files got a safe fix", restored)
	}
}
