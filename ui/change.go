package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/diff"
	"github.com/yamend/yamend/ui/internal/display"
)

// change is the diff of two versions of a file, ready to be drawn a few rows at a time.
type change struct {
	before, after  *shown
	added, removed int
	// rows holds the hunks, with a zero row between them.
	rows []diff.Row
	// partners pairs each changed row with the one that it replaces or is replaced by.
	partners map[int]int
}

func compare(before, after *shown) *change {
	d := diff.Compare(before.File.Text, after.File.Text)
	// The repair may be what shows that a value is a secret.
	before = before.knowing(after)
	c := &change{before: before, after: after}
	c.added, c.removed = d.Size()
	for i, hunk := range d.Hunks {
		if i > 0 {
			c.rows = append(c.rows, diff.Row{})
		}
		c.rows = append(c.rows, hunk...)
	}
	c.partners = partnersOf(c.rows)
	return c
}

// partnersOf pairs a run of removed rows line by line with the run of added ones after it, if the two are as long.
func partnersOf(rows []diff.Row) map[int]int {
	partners := map[int]int{}
	for start := 0; start < len(rows); {
		middle := start
		for middle < len(rows) && rows[middle].New == 0 && rows[middle].Old > 0 {
			middle++
		}
		end := middle
		for end < len(rows) && rows[end].Old == 0 && rows[end].New > 0 {
			end++
		}
		if length := middle - start; length == end-middle {
			for i := start; i < middle; i++ {
				partners[i], partners[i+length] = i+length, i
			}
		}
		start = max(start+1, end)
	}
	return partners
}

func (c *change) line(index int) display.Line {
	row := c.rows[index]
	if row.Old > 0 {
		return c.before.source().Line(row.Old)
	}
	return c.after.source().Line(row.New)
}

// row draws one row, with the characters that changed marked within it.
func (c *change) row(shared *common, index, left, width int) line {
	s, row := &shared.styles, c.rows[index]
	digits := max(3, len(strconv.Itoa(max(c.before.source().Count(), c.after.source().Count()))))
	if row == (diff.Row{}) {
		return line{{strings.Repeat(" ", 2*digits+1) + s.more, s.faint}}
	}
	number := func(n int) string {
		if n == 0 {
			return strings.Repeat(" ", digits+1)
		}
		return fmt.Sprintf(" %*d", digits, n)
	}
	look, sign := lineLook{left: left, width: width - 2*digits - 5, reveal: shared.reveal}, "   "
	if row.New == 0 {
		look.base, look.mark, sign = s.gone, s.culprit, " - "
	} else if row.Old == 0 {
		look.base, look.mark, sign = s.good, s.added, " + "
	}
	text := c.line(index)
	partner, ok := c.partners[index]
	if ok {
		other := c.line(partner)
		look.marked = model.LeastEdit(text.Text, other.Text).Span
		look.inSight = look.marked.Start
		if len(text.Secrets) == 0 && len(other.Secrets) > 0 && text.Value < text.ValueEnd {
			// It is the same secret, before or after its repair.
			text.Secrets = []model.Span{{Start: text.Value, End: text.ValueEnd}}
		}
	}
	gutter := line{{number(row.Old) + number(row.New), s.faint}, {sign, look.base}}
	return append(gutter, s.sourceLine(text, look)...)
}

func (c *change) height() int { return max(1, len(c.rows)) }

// view draws some rows, or says that there are none.
func (c *change) view(shared *common, w window, width, height int) []line {
	switch {
	case len(c.rows) > 0:
	case c.before.File.Encoding != c.after.File.Encoding:
		return []line{{{" The text stays the same; the file is saved as UTF-8 with LF line ends.", shared.styles.faint}}}
	default:
		return []line{{{" Nothing changes.", shared.styles.faint}}}
	}
	var lines []line
	for i := w.top; i < min(len(c.rows), w.top+height); i++ {
		lines = append(lines, c.row(shared, i, w.left, width))
	}
	return lines
}

// effect sums up the problems before and after.
func (c *change) effect(s *styles) line {
	return slices.Concat(line{{" Before: ", s.faint}}, c.before.line(s), line{{"   After: ", s.faint}}, c.after.line(s))
}
