package fixer

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// slip damages a line, or all the lines, and reports whether it applies there.
type slip func(lines []string, at int, random *rand.Rand) bool

func replacing(old, with string) slip {
	return func(lines []string, at int, _ *rand.Rand) bool {
		before := lines[at]
		lines[at] = strings.Replace(before, old, with, 1)
		return lines[at] != before
	}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func shifting(columns int, block bool) slip {
	return func(lines []string, at int, random *rand.Rand) bool {
		by, indent := columns*(1-2*random.IntN(2)), indentOf(lines[at])
		for i := at; i < len(lines) && (i == at || block && indentOf(lines[i]) > indent); i++ {
			lines[i] = strings.Repeat(" ", max(0, indentOf(lines[i])+by)) + strings.TrimLeft(lines[i], " ")
		}
		return indent+by >= 0
	}
}

func everyLine(change func(line, above string) string) slip {
	return func(lines []string, _ int, _ *rand.Rand) bool {
		above := ""
		for i := range lines {
			lines[i] = change(lines[i], above)
			above = lines[i]
		}
		return true
	}
}

var slips = map[string]slip{
	"column":         shifting(1, false),
	"level":          shifting(2, false),
	"block":          shifting(2, true),
	"tab":            replacing("  ", "\t"),
	"no-break space": replacing("  ", "\u00a0\u00a0"),
	"colon":          replacing(": ", " "),
	"colon's space":  replacing(": ", ":"),
	"dash":           replacing("- ", "  "),
	"dash's space":   replacing("- ", "-"),
	"en dash":        replacing("- ", "– "),
	"bracket":        replacing("]", ""),
	"quote": func(lines []string, at int, _ *rand.Rand) bool {
		last := strings.LastIndexByte(lines[at], '"')
		if last >= 0 {
			lines[at] = lines[at][:last] + lines[at][last+1:]
		}
		return last >= 0
	},
	"all tabs": everyLine(func(line, _ string) string {
		return strings.Repeat("\t", indentOf(line)/2) + strings.TrimLeft(line, " ")
	}),
	"staircase": everyLine(func(line, above string) string { return strings.Repeat(" ", indentOf(above)) + line }),
	"flattened": everyLine(func(line, _ string) string { return strings.TrimLeft(line, " ") }),
}

func dataOf(text string) (digests []uint64) {
	for _, piece := range split.Cut(text) {
		parsed, err := tree.Parse(text[piece.Start:piece.End])
		if err != nil || parsed.Dropped || piece.Form != split.Start && piece.Form != split.Marker {
			return nil
		}
		digests = append(digests, tree.Digest(parsed.Root))
	}
	return digests
}

// TestDamagedSamplesComeBack prints the rates that docs/repair.md gives, when run with -v.
func TestDamagedSamplesComeBack(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/samples/*.yaml")
	random := rand.New(rand.NewPCG(1, 2))
	var restored, leftAlone, wrong int
	for _, path := range paths {
		sample, err := model.Load(path)
		if err != nil || len(checkText(t, "", sample.Text).Findings) > 0 {
			t.Fatalf("%s is no clean sample: %v", path, err)
		}
		want, tried := dataOf(sample.Text), map[string]bool{sample.Text: true}
		for _, name := range slices.Sorted(maps.Keys(slips)) {
			for range 30 {
				lines := strings.Split(strings.TrimSuffix(sample.Text, "\n"), "\n")
				at := random.IntN(len(lines))
				if strings.HasPrefix(strings.TrimSpace(lines[at]), "#") || !slips[name](lines, at, random) {
					continue
				}
				damaged := strings.Join(lines, "\n") + "\n"
				report := checkText(t, "", damaged)
				// Damage that leaves another valid manifest cannot be told from intent.
				if tried[damaged] || report.Count(model.Error)+report.Count(model.Warning) == 0 && dataOf(damaged) != nil {
					continue
				}
				tried[damaged] = true
				astray := func(r *Report) bool {
					return r.File.Text != damaged && !slices.Equal(dataOf(r.File.Text), want) && r.Count(model.Error) == 0
				}
				if safe := mustFix(t, report, SafeFixes); astray(safe) {
					t.Errorf("%s at %s:%d: a safe fix gave other data:\n%s", name, path, at+1, safe.File.Text)
				}
				fixed := mustFix(t, report, BestFixes)
				switch assertKeepsComments(t, damaged, fixed.File.Text); {
				case slices.Equal(dataOf(fixed.File.Text), want):
					restored++
				case astray(fixed):
					wrong++
					t.Logf("wrong: %s at %s:%d", name, path, at+1)
				default:
					leftAlone++
					t.Logf("left: %s at %s:%d", name, path, at+1)
				}
			}
		}
	}
	total := restored + leftAlone + wrong
	t.Logf("of %d: %d restored, %d left with an error, %d wrongly repaired", total, restored, leftAlone, wrong)
	if total < 400 || 100*restored < 96*total || 100*wrong > total {
		t.Error("too few come back")
	}
}
