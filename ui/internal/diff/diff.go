// Package diff compares two texts line by line.
//
// It anchors on lines that each text has once, so that thousands of small edits in a huge
// file still give a minimal diff in linear time; go-udiff gives up on that.
package diff

import (
	"slices"
	"sort"
	"strings"
)

// Row is one line of a diff. Old or New is 0 where that text lacks the line.
type Row struct{ Old, New int }

// Changed reports whether only one of the texts has the line.
func (r Row) Changed() bool { return r.Old == 0 || r.New == 0 }

// Diff is the hunks of two texts, each with three lines of context.
type Diff struct {
	Hunks [][]Row
	// old and new hold the lines with their line ends.
	old, new []string
}

const contextLines = 3

// Compare makes the diff of two texts.
func Compare(before, after string) Diff {
	d := Diff{old: linesOf(before), new: linesOf(after)}
	m := matcher{old: d.old, new: d.new, rows: make([]Row, 0, len(d.old)+16)}
	m.match(0, len(d.old), 0, len(d.new), 0)
	start, end := 0, -1
	for i, row := range m.rows {
		if !row.Changed() {
			continue
		}
		if i-contextLines > end {
			if end >= 0 {
				d.Hunks = append(d.Hunks, m.rows[start:end])
			}
			start = max(0, i-contextLines)
		}
		end = min(len(m.rows), i+1+contextLines)
	}
	if end >= 0 {
		d.Hunks = append(d.Hunks, m.rows[start:end])
	}
	return d
}

func linesOf(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// Size counts the lines that are added and removed.
func (d Diff) Size() (added, removed int) {
	for _, row := range slices.Concat(d.Hunks...) {
		if row.Old == 0 {
			added++
		} else if row.New == 0 {
			removed++
		}
	}
	return added, removed
}

type matcher struct {
	old, new []string
	rows     []Row
}

// match appends the rows for old[a:aEnd] against new[b:bEnd].
func (m *matcher) match(a, aEnd, b, bEnd, depth int) {
	for ; a < aEnd && b < bEnd && m.old[a] == m.new[b]; a, b = a+1, b+1 {
		m.rows = append(m.rows, Row{a + 1, b + 1})
	}
	tail := 0
	for ; a < aEnd && b < bEnd && m.old[aEnd-1] == m.new[bEnd-1]; tail++ {
		aEnd, bEnd = aEnd-1, bEnd-1
	}
	const smallArea, deepest = 250_000, 20
	var anchors []Row
	if area := (aEnd - a) * (bEnd - b); area > 0 && area <= smallArea {
		anchors = m.commonLines(a, aEnd, b, bEnd)
	} else if area > 0 && depth < deepest {
		anchors = m.anchors(a, aEnd, b, bEnd)
	}
	for _, anchor := range anchors {
		m.match(a, anchor.Old-1, b, anchor.New-1, depth+1)
		m.rows, a, b = append(m.rows, anchor), anchor.Old, anchor.New
	}
	if anchors != nil {
		m.match(a, aEnd, b, bEnd, depth+1)
	} else {
		for ; a < aEnd; a++ {
			m.rows = append(m.rows, Row{Old: a + 1})
		}
		for ; b < bEnd; b++ {
			m.rows = append(m.rows, Row{New: b + 1})
		}
	}
	for i := range tail {
		m.rows = append(m.rows, Row{aEnd + i + 1, bEnd + i + 1})
	}
}

// commonLines returns a longest common subsequence.
func (m *matcher) commonLines(a, aEnd, b, bEnd int) []Row {
	width := bEnd - b + 1
	lengths := make([]int32, (aEnd-a+1)*width)
	cell := func(i, j int) *int32 { return &lengths[(i-a)*width+j-b] }
	for i := aEnd - 1; i >= a; i-- {
		for j := bEnd - 1; j >= b; j-- {
			if *cell(i, j) = max(*cell(i+1, j), *cell(i, j+1)); m.old[i] == m.new[j] {
				*cell(i, j) = *cell(i+1, j+1) + 1
			}
		}
	}
	var common []Row
	for i, j := a, b; i < aEnd && j < bEnd; {
		switch {
		case m.old[i] == m.new[j]:
			i, j = i+1, j+1
			common = append(common, Row{i, j})
		case *cell(i+1, j) >= *cell(i, j+1):
			i++
		default:
			j++
		}
	}
	return common
}

// anchors returns the longest run of the ranges' pairs that is in order.
func (m *matcher) anchors(a, aEnd, b, bEnd int) []Row {
	pairs := m.pairs(a, aEnd, b, bEnd)
	// ends holds, for each length, the pair that ends the run of that length with the lowest line.
	ends, previous := make([]int, 0, len(pairs)), make([]int, len(pairs))
	for i, pair := range pairs {
		length := sort.Search(len(ends), func(k int) bool { return pairs[ends[k]].New > pair.New })
		previous[i] = -1
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) == 0 {
		return nil
	}
	run := make([]Row, len(ends))
	for at, k := len(run)-1, ends[len(ends)-1]; k >= 0; at, k = at-1, previous[k] {
		run[at] = pairs[k]
	}
	return run
}

// pairs matches up, in their order, the lines that both ranges have equally often.
func (m *matcher) pairs(a, aEnd, b, bEnd int) []Row {
	// A line's surplus is how much more often the old range has it, and first is its first free place in the new one.
	type tally struct{ surplus, first int }
	tallies := map[string]tally{}
	// following holds, for each place in the new range, the next one with the same line.
	following := make([]int, bEnd-b)
	for j := bEnd - 1; j >= b; j-- {
		later := tallies[m.new[j]]
		following[j-b] = later.first
		tallies[m.new[j]] = tally{later.surplus - 1, j}
	}
	for _, line := range m.old[a:aEnd] {
		if known, isShared := tallies[line]; isShared {
			tallies[line] = tally{known.surplus + 1, known.first}
		}
	}
	pairs := make([]Row, 0, min(aEnd-a, bEnd-b))
	for i := a; i < aEnd; i++ {
		if known, isShared := tallies[m.old[i]]; isShared && known.surplus == 0 {
			pairs = append(pairs, Row{i + 1, known.first + 1})
			tallies[m.old[i]] = tally{first: following[known.first-b]}
		}
	}
	return pairs
}
