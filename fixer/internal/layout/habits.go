package layout

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// row is what the search knows of a line before it places any.
type row struct {
	// line is the line cut into its parts, with no regard to those around it.
	line outline.Line
	role outline.Role
	// indent counts columns, with a tab as two.
	indent int
	// tabs counts the tabs in the indentation.
	tabs int
	// stair is the indent that the line had before an editor added that of the line above, or -1.
	stair int
	// keyLike is true for a line that starts with a dash or holds a key.
	keyLike bool
	// opens is true for a key whose value can only be on the lines below.
	opens bool
	// flat is true within a run of lines that may have lost all indentation.
	flat bool

	// body is true for a line that stands within a block scalar as the text is written.
	body bool
	// isEntry is true for a line with a key that is no part of a scalar, and parent is the key
	// that it stands under. Both are as the text is written.
	isEntry bool
	parent  string

	// written and unreadable cache asWritten.
	written    *variant
	unreadable bool
}

// habits are what the document shows of how its author writes. They price what no schema does.
type habits struct {
	// step is the usual indent of a map under its key, and dashStep that of a list.
	step, dashStep int
	// leads counts the list items that start with a key.
	leads map[string]int
	// keys is filled on first use, since a document with a schema seldom needs it.
	keys *keyCounts
	// allTabs is true where no line is indented with spaces alone.
	allTabs bool
	// words counts each word of the document's lines. Unlike wholeWords, it counts their first parts too.
	// Both are filled on first use.
	words, wholeWords map[string]int
}

// keyCounts says how often the document has each key: anywhere, and under each parent key.
type keyCounts struct {
	anywhere map[string]int
	under    map[[2]string]int
}

func (s *search) keyCounts() *keyCounts {
	if s.habits.keys != nil {
		return s.habits.keys
	}
	counts := &keyCounts{anywhere: map[string]int{}, under: map[[2]string]int{}}
	for i := range s.rows {
		row := &s.rows[i]
		if row.isEntry {
			name := row.line.Name()
			counts.anywhere[name]++
			counts.under[[2]string{row.parent, name}]++
		}
	}
	s.habits.keys = counts
	return counts
}

// survey fills in the rows and the habits.
func (s *search) survey() {
	s.rows = s.arena.rows.take(len(s.lines))
	s.habits = habits{leads: map[string]int{}, allTabs: true}
	var steps, dashSteps [9]int
	var scanner outline.Scanner
	var path outline.Path
	var opener outline.Line
	for i, text := range s.lines {
		line := scanner.Next(text)
		body, isEntry, parent := line.Role == outline.Body, line.Role == outline.Content && line.HasKey, ""
		switch line.Role {
		case outline.Content:
			path.Advance(line)
			parent = s.habits.learn(line, path.Steps)
			step := line.Indent - opener.Start
			hasTabs := strings.Contains(text[:line.Indent], "\t")
			if opener.HasKey && step >= 0 && step < len(steps) && !hasTabs {
				if line.Dashes > 0 {
					dashSteps[step]++
				} else if step > 0 {
					steps[step]++
				}
			}
			opener = line
			if line.Bare() != "" {
				opener = outline.Line{}
			}
		case outline.Body, outline.Continuation:
			line = outline.Parse(text)
		}
		tabs := strings.Count(text[:line.Indent], "\t")
		hasWordKey := line.HasKey && !strings.Contains(line.Key(), " ")
		s.rows[i] = row{
			line:    line,
			role:    line.Role,
			indent:  line.Indent + tabs,
			tabs:    tabs,
			stair:   -1,
			keyLike: line.Role == outline.Content && (line.Dashes > 0 || hasWordKey),
			opens:   line.HasKey && line.Dashes == 0 && (line.Bare() == "" || line.OpensBlock()),
			body:    body,
			isEntry: isEntry,
			parent:  parent,
		}
	}
	// The usual steps win a tie, as against one slip in a short document.
	steps[2]++
	dashSteps[0]++
	dashSteps[2]++
	s.habits.step, s.habits.dashStep = commonest(steps[:]), commonest(dashSteps[:])
	s.findStairs()
	s.findFlats()
}

// learn notes how a line is indented and whether its key starts an item. It returns the key that it stands under.
func (h *habits) learn(line outline.Line, path []outline.Step) (parent string) {
	h.allTabs = h.allTabs && (line.Indent == 0 || line.Text[0] == '\t')
	if !line.HasKey {
		return ""
	}
	for i := len(path) - 2; i >= 0 && parent == ""; i-- {
		parent = path[i].Key
	}
	if line.Dashes > 0 {
		h.leads[line.Name()]++
	}
	return parent
}

// commonest returns the step with the highest count. Of equal ones, it is that which more people use.
func commonest(counts []int) int {
	best := 2
	for _, i := range []int{0, 4, 3, 1, 8, 6, 5, 7} {
		if counts[i] > counts[best] {
			best = i
		}
	}
	return best
}

// findStairs marks the runs of lines that never step back left, as auto-indent leaves them.
func (s *search) findStairs() {
	for start := s.nextFilled(-1); start < len(s.rows); {
		end, rises := start, 0
		for next := s.nextFilled(end); next < len(s.rows); next = s.nextFilled(end) {
			if s.rows[next].indent < s.rows[end].indent {
				break
			}
			if s.rows[next].indent > s.rows[end].indent {
				rises++
			}
			end = next
		}
		toEnd := s.nextFilled(end) == len(s.rows)
		if rises >= fewestStairs || rises >= 1 && toEnd {
			above := s.rows[start].indent
			for i := start; i <= end; i = s.nextFilled(i) {
				s.rows[i].stair, above = s.rows[i].indent-above, s.rows[i].indent
			}
		}
		start = s.nextFilled(end)
	}
}

// findFlats marks the runs of lines at the margin in which keys have nothing under them.
func (s *search) findFlats() {
	for start := s.nextContent(-1); start < len(s.rows); {
		end, hollow := start, 0
		for next := s.nextContent(end); next < len(s.rows); next = s.nextContent(end) {
			if s.rows[end].indent > 0 || s.rows[next].indent > 0 {
				break
			}
			if s.rows[end].opens && !strings.HasPrefix(s.lines[next], "-") {
				hollow++
			}
			end = next
		}
		whole := start == s.nextContent(-1) && s.nextContent(end) == len(s.rows)
		for i := start; i <= end && (hollow >= 2 || hollow == 1 && whole); i++ {
			s.rows[i].flat, s.flat = true, whole
		}
		start = s.nextContent(end)
	}
}
