package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

const helpTitle = "keys"

func helpPage() *pager { return &pager{title: helpTitle, content: helpLines} }

func helpLines(c *common) []line {
	k, s := &c.keys, &c.styles
	heading := func(title string) line { return line{{" " + title, s.bold}} }
	row := func(does string, bindings ...key.Binding) line {
		var names []string
		for _, binding := range bindings {
			names = append(names, binding.Help().Key)
		}
		return line{{fmt.Sprintf("  %-9s", strings.Join(names, " ")), s.key}, {text: does}}
	}
	left := []line{
		heading("Move"),
		row("move (or arrows)", k.left, k.down, k.up, k.right),
		row("a page down, up", k.pageDown, k.pageUp),
		row("first, last, any line", k.first, k.last, k.goTo),
		row("next, previous problem", k.next, k.previous),
		row("search, next, previous", k.search, k.nextMatch, k.previousMatch),
		row("follow a reference, back", k.follow, k.retrace),
		row("other pane", k.pane),
		heading("Look"),
		row("all problems; regroup", k.problems, k.regroup),
		row("filter, hide the list", k.filter, k.hideList),
		row("what a chart or base builds", k.result),
		row("inspect this line", k.inspect),
		row("the rule's manual", k.manual),
		row("which consumers take it", k.consumers),
		row("ask the real tool", k.verify),
		row("check against this machine", k.onNode),
		row("show or hide secrets", k.reveal),
	}
	right := []line{
		heading("Mend (in memory, until you write)"),
		row("preview the fix", k.enter),
		row("in a preview: accept, skip", k.accept, k.skip),
		row("accept all of this rule", k.acceptRule),
		row("accept every safe fix", k.acceptSafe),
		row("change the value, key, line", k.changeValue, k.changeKey, k.changeLine),
		row("add, delete a line", k.addLine, k.deleteLine),
		row("edit in $EDITOR", k.edit),
		row("undo, redo", k.undo, k.redo),
		row("reload from disk", k.reload),
		row("see the diff, then write", k.write),
		heading("Always"),
		row("this help", k.help),
		row("back", k.back),
		row("redraw", k.redraw),
		row("suspend", k.suspend),
		row("quit", k.quit),
	}
	quick := fmt.Sprintf("The quick path is three keys: %s, %s, %s.",
		k.acceptSafe.Help().Key, k.write.Help().Key, k.accept.Help().Key)
	signs := "Signs: E error, W warning, N note, ? not checked, " + s.fine + " ok, * not written."
	end := slices.Concat([]line{nil}, s.wrap(signs, s.faint, c.width), s.wrap(quick, paint{}, c.width))
	const columnWidth = 39
	if c.width < 2*columnWidth {
		return slices.Concat(right, left, end)
	}
	return append(s.columns([][]line{left, right}, columnWidth, ""), end...)
}
