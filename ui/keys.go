package ui

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// keyMap drives both dispatch and help. Nothing is bound to a capital A to D, which an arrow key ends in when a slow link cuts it in two.
type keyMap struct {
	up, down, left, right, pageUp, pageDown, first, last, pane key.Binding
	next, previous, search, nextMatch, previousMatch, filter   key.Binding
	preview, accept, skip, acceptRule, acceptSafe, undo, redo  key.Binding
	change, edit, reload, write                                key.Binding
	inspect, manual, consumers, verify, onNode, reveal         key.Binding
	inPlace, saveAs                                            key.Binding
	help, back, redraw, suspend, quit                          key.Binding
}

func bind(shown, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, does))
}

func newKeyMap() keyMap {
	return keyMap{
		down: bind("j k", "down, up (or arrows)", "j", "down"), up: bind("", "", "k", "up"),
		right: bind("h l", "scroll sideways", "l", "right"), left: bind("", "", "h", "left"),
		pageDown: bind("space b", "a page down, up", " ", "pgdown", "ctrl+d", "ctrl+f"), pageUp: bind("", "", "b", "pgup", "ctrl+u", "ctrl+b"),
		first: bind("g G", "first, last line", "g", "home"), last: bind("", "", "G", "end"),
		pane: bind("tab", "other pane", "tab", "shift+tab"),
		next: bind("] [", "next, previous problem", "]"), previous: bind("", "", "["),
		search: bind("/", "search this file", "/"), nextMatch: bind("n N", "next, previous match", "n"), previousMatch: bind("", "", "N"),
		filter: bind("f", "filter the list", "f"),

		preview: bind("enter", "preview the fix", "enter"),
		accept:  bind("y n", "in a preview: accept, skip", "y"), skip: bind("", "", "n"),
		acceptRule: bind("r", "accept all of this rule", "r"), acceptSafe: bind("a", "accept every safe fix", "a"),
		undo: bind("u ctrl+r", "undo, redo", "u"), redo: bind("", "", "ctrl+r"),
		change: bind("c", "type the value in", "c"), edit: bind("e", "edit in $EDITOR", "e"),
		reload: bind("R", "reload from disk", "R"), write: bind("w", "see the diff, then write", "w"),

		inspect: bind("i", "inspect this line", "i"), manual: bind("m", "the rule's manual", "m"),
		consumers: bind("t", "which consumers take it", "t"), verify: bind("v", "ask the real tool", "v"),
		onNode:  bind("o", "check against this machine", "o"),
		reveal:  bind("x", "show or hide secrets", "x"),
		inPlace: bind("p", "write in place", "p"), saveAs: bind("s", "save elsewhere", "s"),

		help: bind("?", "this help", "?"), back: bind("esc", "back", "esc"),
		redraw: bind("ctrl+l", "redraw", "ctrl+l"), suspend: bind("ctrl+z", "suspend", "ctrl+z"), quit: bind("q", "quit", "q"),
	}
}

// scroll moves a position within 0 to last by a movement key, and reports whether the key was one.
func (k keyMap) scroll(pressed tea.KeyMsg, position *int, last, page int) bool {
	switch {
	case key.Matches(pressed, k.down):
		*position++
	case key.Matches(pressed, k.up):
		*position--
	case key.Matches(pressed, k.pageDown):
		*position += page
	case key.Matches(pressed, k.pageUp):
		*position -= page
	case key.Matches(pressed, k.first):
		*position = 0
	case key.Matches(pressed, k.last):
		*position = last
	default:
		return false
	}
	*position = max(0, min(*position, last))
	return true
}

// sideways moves a column by a key, and reports whether the key was one.
func (k keyMap) sideways(pressed tea.KeyMsg, column *int) bool {
	const step = 8
	switch {
	case key.Matches(pressed, k.right):
		*column += step
	case key.Matches(pressed, k.left):
		*column = max(0, *column-step)
	default:
		return false
	}
	return true
}

const helpTitle = "keys"

func helpPage(a *app) *pager {
	k, s := a.keys, a.styles
	section := func(title string, bindings ...key.Binding) []line {
		lines := []line{{{" " + title, s.bold}}}
		for _, binding := range bindings {
			lines = append(lines, line{{fmt.Sprintf("  %-9s", binding.Help().Key), s.key}, {text: binding.Help().Desc}})
		}
		return append(lines, nil)
	}
	left := slices.Concat(section("Move", k.down, k.right, k.pageDown, k.first, k.pane, k.next, k.search, k.nextMatch, k.filter),
		section("Look", k.inspect, k.manual, k.consumers, k.verify, k.onNode, k.reveal))
	right := slices.Concat(section("Mend (in memory, until you write)", k.preview, k.accept, k.acceptRule, k.acceptSafe, k.undo, k.change, k.edit, k.reload, k.write),
		section("Always", k.help, k.back, k.redraw, k.suspend, k.quit))
	return &pager{title: helpTitle, content: func(width int) []line {
		quick := line{{text: " The quick path is three keys: "}, {"a", s.key}, {text: ", "}, {"w", s.key}, {text: ", "}, {"y", s.key}, {text: "."}}
		if width < 76 {
			return slices.Concat(right, left, []line{quick})
		}
		return append(s.columns([][]line{left, right}, 38, ""), quick)
	}}
}
