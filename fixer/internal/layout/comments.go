package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// mostIdleTabs bounds the faults for tabs on lines with no data, and the other faults that each is compared with.
const mostIdleTabs = 100

// alignComments moves comments with the lines that they describe, and takes the tabs out of
// comment lines and blank lines, where a parser refuses them too.
func (s *search) alignComments(lines []string, placed map[int]*move, known []Fault) []Fault {
	var faults []Fault
	var scanner outline.Scanner
	var above *move
	known = known[:min(len(known), mostIdleTabs)]
	next := -1
	for i := range lines {
		row := &s.rows[i]
		if next <= i {
			next = s.nextContent(i)
		}
		_, _, inBlock := scanner.Block()
		switch {
		case placed[i] != nil || row.role == outline.Content:
			above = placed[i]
		case scanner.InQuotes() || s.staysAsText(i, &scanner, above):
		case row.role == outline.Blank && (row.tabs > 0 || inBlock && above != nil):
			lines[i] = ""
		case row.role == outline.Comment && !strings.Contains(lines[i], "\n"):
			lines[i] = indented(s.commentColumn(i, next, above, placed[next]), lines[i])
		}
		lostTabs := row.tabs > 0 && placed[i] == nil && lines[i] != s.lines[i]
		covers := func(fault Fault) bool { return fault.Cause == Tab && fault.first <= next && fault.last >= i-1 }
		if lostTabs && !slices.ContainsFunc(known, covers) {
			faults = addIdleTab(faults, i)
		}
		for line := range strings.SplitSeq(lines[i], "\n") {
			scanner.Next(line)
		}
	}
	return faults
}

// staysAsText reports whether a comment or a blank line is text of the open block scalar, just where it stands.
func (s *search) staysAsText(index int, scanner *outline.Scanner, above *move) bool {
	owner, margin, inBlock := scanner.Block()
	row := &s.rows[index]
	switch {
	case !inBlock:
		return false
	case margin == 0:
		// The first line sets the margin, so moving it alone would indent all the rest of the text.
		return row.role == outline.Comment && row.body && row.tabs == 0 && row.indent > owner
	case !strings.HasPrefix(s.lines[index], strings.Repeat(" ", margin)):
		return false
	case above == nil || above.variant != nil:
		return true
	}
	return above.mode == asIs && above.column >= s.rows[above.index].indent
}

// addIdleTab adds the fault of a tab on a line with no data. Such lines in a row are one fault.
func addIdleTab(faults []Fault, index int) []Fault {
	last := len(faults) - 1
	switch {
	case last >= 0 && faults[last].last == index-1:
		faults[last].last = index
	case len(faults) < mostIdleTabs:
		faults = append(faults, Fault{
			Cause:   Tab,
			Message: "a tab stands on a line with no data, where YAML refuses it too",
			Remedy:  "indent with spaces",
			first:   index,
			last:    index,
			evident: true,
		})
	}
	return faults
}

// commentColumn returns where a comment goes, given the next line with data and the moves of the lines around it.
func (s *search) commentColumn(index, next int, above, below *move) int {
	row := &s.rows[index]
	onStairs := above != nil && above.mode == staircase || below != nil && below.mode == staircase
	levelWithBelow := below != nil && s.shifted(below) && s.rows[next].indent == row.indent
	withinAbove := above != nil && above.follows && above.mode == asIs && row.indent >= s.rows[above.index].indent
	switch {
	case row.stair >= 0 && onStairs:
		return row.stair
	case levelWithBelow && (row.indent > 0 || below.mode == flattened || below.follows):
		return below.column
	case row.tabs > 0 && next < len(s.rows) && !s.habits.allTabs && below == nil:
		return s.rows[next].indent
	case withinAbove && row.tabs == 0 && row.indent > 0:
		return row.indent + above.column - s.rows[above.index].indent
	}
	return row.indent
}
