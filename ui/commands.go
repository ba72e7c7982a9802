package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// command handles the keys that do the same in the browser and in the list of problems. The screen is the one that
// an input opens over.
func command(c *common, pressed tea.KeyMsg, from screen) tea.Msg {
	k := &c.keys
	switch {
	case key.Matches(pressed, k.quit):
		return quitMsg{}
	case key.Matches(pressed, k.back):
		return inTurnMsg{queryMsg(""), filterMsg("")}
	case key.Matches(pressed, k.next):
		return stepToProblem(c, 1)
	case key.Matches(pressed, k.previous):
		return stepToProblem(c, -1)
	case key.Matches(pressed, k.filter):
		return openMsg{filterInput(c, from)}
	case key.Matches(pressed, k.search):
		return openMsg{searchInput(c, from)}
	case key.Matches(pressed, k.nextMatch):
		return find(c, c.query, 1)
	case key.Matches(pressed, k.previousMatch):
		return find(c, c.query, -1)
	case key.Matches(pressed, k.retrace):
		return inTurnMsg{returnMsg{}, toSourceMsg{}}
	case key.Matches(pressed, k.acceptSafe):
		return acceptSafe()
	case key.Matches(pressed, k.undo):
		return undoMsg{}
	case key.Matches(pressed, k.redo):
		return redoMsg{}
	case key.Matches(pressed, k.write):
		return confirmMsg{files: c.changed()}
	case key.Matches(pressed, k.reload):
		return reloadMsg{c.at.file}
	case c.current() == nil:
		return nil
	}
	return lineCommand(c, pressed, from)
}

func stepToProblem(c *common, by int) tea.Msg {
	to, isFound := c.next(c.at, walk{by: by, wraps: true, wanted: anyFinding})
	if !isFound {
		return sayMsg("There are no problems.")
	}
	return goToMsg(to)
}

// lineCommand handles the keys that need a file which could be read.
func lineCommand(c *common, pressed tea.KeyMsg, from screen) tea.Msg {
	k := &c.keys
	switch {
	case key.Matches(pressed, k.goTo):
		return openMsg{lineInput(c, from)}
	case key.Matches(pressed, k.follow):
		return follow(c)
	case key.Matches(pressed, k.inspect):
		return openMsg{inspectPage(c)}
	case key.Matches(pressed, k.consumers):
		return survey(c.current())
	case key.Matches(pressed, k.onNode):
		return toggleNodeMsg{}
	case key.Matches(pressed, k.verify):
		return askConsumer(c)
	case key.Matches(pressed, k.edit):
		return ifChangeable(c, func(*common) tea.Msg { return editorMsg{} })
	case key.Matches(pressed, k.changeValue):
		return ifChangeable(c, changeValue)
	case key.Matches(pressed, k.changeKey):
		return ifChangeable(c, changeKey)
	case key.Matches(pressed, k.changeLine):
		return ifChangeable(c, changeLine)
	case key.Matches(pressed, k.addLine):
		return ifChangeable(c, addLine)
	case key.Matches(pressed, k.deleteLine):
		return ifChangeable(c, deleteLine)
	case key.Matches(pressed, k.enter, k.manual, k.acceptRule):
		return findingCommand(c, pressed)
	}
	return nil
}

// findingCommand handles the keys that need a finding.
func findingCommand(c *common, pressed tea.KeyMsg) tea.Msg {
	k, found := &c.keys, c.finding()
	switch {
	case found == nil:
		return sayMsg("There is no problem on this line; ] goes to the next.")
	case key.Matches(pressed, k.manual):
		return openMsg{manualPage(found.Rule)}
	case fixable(found) && key.Matches(pressed, k.acceptRule):
		return acceptRule(found.Rule)
	case fixable(found):
		return openPreview(c, c.at)
	case found.Askable:
		return ifChangeable(c, changeValue)
	case isOnUnknownKey(c):
		return ifChangeable(c, changeKey)
	}
	return sayMsg("This has no fix; E changes the line, and e opens your editor at it.")
}

// isOnUnknownKey reports whether the cursor's finding is about a key in whose place others could stand.
func isOnUnknownKey(c *common) bool {
	in, found := c.current(), c.finding()
	here, start := in.source().Line(c.at.line), in.source().Start(c.at.line)
	isOnKey := here.HasKey && found.Start == start+here.Start && found.End == start+here.KeyEnd
	if !isOnKey || !in.canDescribe(c.at.line) {
		return false
	}
	field := in.Describe(c.at.line)
	return field.Type == "" && len(field.Absent) > 0
}

// remedies are the hints for the line under the cursor.
func remedies(c *common) []key.Binding {
	k := &c.keys
	switch found := c.finding(); {
	case found == nil:
		return []key.Binding{k.inspect, k.changeValue}
	case fixable(found):
		return []key.Binding{k.enter}
	case found.Askable:
		return []key.Binding{as(k.changeValue, "type the value")}
	case isOnUnknownKey(c):
		return []key.Binding{k.changeKey}
	}
	return []key.Binding{k.changeLine}
}

// quickPath puts some hints before those that are always wanted. The rest is for the help page.
func quickPath(c *common, first ...key.Binding) []key.Binding {
	k := &c.keys
	hints := append(first, k.acceptSafe, k.write, k.quit)
	if c.history.current > 0 {
		hints = append(hints, k.undo)
	}
	return append(hints, pair(k.next, k.previous, "next"), k.problems)
}
