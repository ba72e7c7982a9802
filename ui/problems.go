package ui

import (
	"cmp"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// problems lists the findings of all files, with the source of the one under the cursor.
type problems struct {
	window
	isByRule bool
	rows     []problemRow
	// items indexes the rows that are no headings, and cursor indexes that.
	items   []int
	cursor  int
	source  textPane
	madeFor listing
}

// problemRow is a finding, a file that could not be read, or the heading of a group of those.
type problemRow struct {
	file *file
	// finding is -1 for a file that could not be read.
	finding int
	// heading is "" for any other row. within sums up the rows under it.
	heading string
	within  tally
}

func (r problemRow) place() place {
	if r.finding < 0 {
		return placeOfLine(r.file, 1)
	}
	return placeOfFinding(r.file, r.finding)
}

func (p *problems) update(c *common, message tea.Msg) tea.Msg {
	switch message := message.(type) {
	case tea.KeyMsg:
		return p.press(c, message)
	case settleMsg:
		return p.settle(c)
	case filteredMsg:
		return p.choose(0)
	}
	return nil
}

func (p *problems) press(c *common, pressed tea.KeyMsg) tea.Msg {
	k := &c.keys
	if to, isMoved := k.scroll(pressed, p.cursor, len(p.items)-1, p.listHeight(c)-1); isMoved {
		return p.choose(to)
	}
	hasNoFix := !fixable(c.finding())
	switch {
	case key.Matches(pressed, k.next) && len(p.items) > 0:
		return p.choose((p.cursor + 1) % len(p.items))
	case key.Matches(pressed, k.previous) && len(p.items) > 0:
		return p.choose((p.cursor + len(p.items) - 1) % len(p.items))
	case key.Matches(pressed, k.regroup):
		p.isByRule, p.madeFor = !p.isByRule, listing{}
		return nil
	case key.Matches(pressed, k.problems, k.pane, k.right), key.Matches(pressed, k.enter) && hasNoFix:
		return toSourceMsg{}
	case key.Matches(pressed, k.back) && c.filter.isEmpty():
		return toSourceMsg{}
	case key.Matches(pressed, k.hideList, k.result):
		return browseMsg(pressed)
	}
	return command(c, pressed, p)
}

func (p *problems) choose(index int) tea.Msg {
	if len(p.items) == 0 {
		return nil
	}
	p.cursor = index
	return goToMsg(p.rows[p.items[index]].place())
}

// settle lists the problems anew if they have changed. Its cursor follows the app's to any that is listed,
// and otherwise takes the app's along.
func (p *problems) settle(c *common) tea.Msg {
	if p.madeFor != c.listing() {
		p.madeFor = c.listing()
		p.list(c)
	}
	if len(p.items) == 0 {
		p.source.followCursor(c, p.sourceHeight(c))
		return nil
	}
	isHere := func(index int) bool { return p.rows[index].file == c.at.file && p.rows[index].finding == c.at.finding }
	p.cursor = min(p.cursor, len(p.items)-1)
	if !isHere(p.items[p.cursor]) {
		index := slices.IndexFunc(p.items, isHere)
		if index < 0 {
			return inTurnMsg{p.choose(p.cursor), settleMsg{}}
		}
		p.cursor = index
	}
	row := p.items[p.cursor]
	p.follow(row-1, len(p.rows), p.listHeight(c)) // its heading, or the row before it
	p.follow(row, len(p.rows), p.listHeight(c))
	p.source.followCursor(c, p.sourceHeight(c))
	return nil
}

// listsNotes reports whether notes are listed. They concern other consumers, and would bury what matters.
func listsNotes(c *common) bool {
	return !c.filter.isEmpty() || len(c.files) == 1 || !c.total.hasProblems() && c.pending == 0
}

func (p *problems) list(c *common) {
	var groups [][]problemRow
	places := map[string]int{}
	add := func(row problemRow, rule string, own tally) {
		heading := row.file.path()
		if p.isByRule {
			heading = rule
		}
		if _, isKnown := places[heading]; !isKnown {
			places[heading] = len(groups)
			groups = append(groups, []problemRow{{heading: heading}})
		}
		group := &groups[places[heading]]
		(*group)[0].within.add(own)
		*group = append(*group, row)
	}
	for _, f := range c.files {
		if f.err != nil && c.filter.passesFile(f) {
			add(problemRow{file: f, finding: -1}, "not read", f.tally())
		}
		for index := range f.findings() {
			found := &f.shown.Findings[index]
			if (found.Severity > model.Note || listsNotes(c)) && c.filter.passesFinding(f, index) {
				add(problemRow{file: f, finding: index}, found.Rule, tallyOfOne(found.Severity))
			}
		}
	}
	if p.isByRule {
		slices.SortStableFunc(groups, func(a, b []problemRow) int {
			return cmp.Or(b[0].within.errors-a[0].within.errors, b[0].within.warnings-a[0].within.warnings)
		})
	}
	p.rows, p.items = slices.Concat(groups...), nil
	for index := range p.rows {
		if p.rows[index].heading == "" {
			p.items = append(p.items, index)
		}
	}
}

func tallyOfOne(severity model.Severity) tally {
	switch severity {
	case model.Error:
		return tally{errors: 1}
	case model.Warning:
		return tally{warnings: 1}
	}
	return tally{notes: 1, documents: 1}
}
