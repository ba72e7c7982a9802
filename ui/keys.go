package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// keyMap drives the dispatch, the hints and the help page. It has no sequences of keys, since a slow link
// cuts one in two.
type keyMap struct {
	up, down, left, right, pageUp, pageDown, first, last key.Binding
	pane, problems, regroup, hideList, result            key.Binding
	next, previous, goTo, follow, retrace                key.Binding
	search, nextMatch, previousMatch, filter             key.Binding

	enter, accept, skip, acceptRule, acceptSafe, undo, redo key.Binding
	changeValue, changeKey, changeLine, addLine, deleteLine key.Binding
	nextChoice, previousChoice                              key.Binding
	edit, reload, write, inPlace, saveAs                    key.Binding

	inspect, manual, consumers, verify, onNode, reveal key.Binding
	help, back, redraw, suspend, quit                  key.Binding
}

// bind makes a binding whose hint shows its first key.
func bind(hint string, keys ...string) key.Binding {
	shown := keys[0]
	if shown == " " {
		shown = "space"
	}
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, hint))
}

// as returns a binding with the hint that it has on one screen.
func as(binding key.Binding, hint string) key.Binding {
	binding.SetHelp(binding.Help().Key, hint)
	return binding
}

// pair makes one hint of two bindings.
func pair(first, second key.Binding, hint string) key.Binding {
	first.SetHelp(first.Help().Key+"/"+second.Help().Key, hint)
	return first
}

func newKeyMap() keyMap {
	return keyMap{
		down:     bind("down", "j", "down"),
		up:       bind("up", "k", "up"),
		left:     bind("left", "h", "left"),
		right:    bind("right", "l", "right"),
		pageDown: bind("page down", " ", "pgdown", "ctrl+d", "ctrl+f"),
		pageUp:   bind("page up", "b", "pgup", "ctrl+u", "ctrl+b"),
		first:    bind("first", "g", "home"),
		last:     bind("last", "G", "end"),

		pane:     bind("other pane", "tab", "shift+tab"),
		problems: bind("problems", "p"),
		regroup:  bind("regroup", "="),
		hideList: bind("hide the list", "d"),
		result:   bind("result", "s"),

		next:          bind("next", "]"),
		previous:      bind("previous", "["),
		goTo:          bind("go to line", ":"),
		follow:        bind("go there", ">"),
		retrace:       bind("go back", "<"),
		search:        bind("search", "/"),
		nextMatch:     bind("next match", "n"),
		previousMatch: bind("previous match", "N"),
		filter:        bind("filter", "f"),

		enter:      bind("preview", "enter"),
		accept:     bind("accept", "y"),
		skip:       bind("skip", "n"),
		acceptRule: bind("all of this rule", "r"),
		acceptSafe: bind("fix all safe", "a"),
		undo:       bind("undo", "u"),
		redo:       bind("redo", "ctrl+r"),

		changeValue:    bind("change", "c"),
		changeKey:      bind("pick a key", "C"),
		changeLine:     bind("edit the line", "E"),
		addLine:        bind("add a line", "+"),
		deleteLine:     bind("delete the line", "-"),
		nextChoice:     bind("complete", "tab", "down"),
		previousChoice: bind("previous", "shift+tab", "up"),

		edit:    bind("editor", "e"),
		reload:  bind("reload", "R"),
		write:   bind("write", "w"),
		inPlace: bind("write in place", "p"),
		saveAs:  bind("save elsewhere", "s"),

		inspect:   bind("inspect", "i"),
		manual:    bind("manual", "m"),
		consumers: bind("consumers", "t"),
		verify:    bind("verify", "v"),
		onNode:    bind("this machine", "o"),
		reveal:    bind("reveal", "x"),

		help:    bind("help", "?"),
		back:    bind("back", "esc"),
		redraw:  bind("redraw", "ctrl+l"),
		suspend: bind("suspend", "ctrl+z"),
		quit:    bind("quit", "q"),
	}
}

// scrolling is the hint for a screen that is too long.
func (k *keyMap) scrolling() key.Binding { return pair(k.down, k.up, "scroll") }

// scroll returns where a movement key takes a position within 0 to last. It fails for any other key.
func (k *keyMap) scroll(pressed tea.KeyMsg, position, last, page int) (int, bool) {
	switch {
	case key.Matches(pressed, k.down):
		position++
	case key.Matches(pressed, k.up):
		position--
	case key.Matches(pressed, k.pageDown):
		position += page
	case key.Matches(pressed, k.pageUp):
		position -= page
	case key.Matches(pressed, k.first):
		position = 0
	case key.Matches(pressed, k.last):
		position = last
	default:
		return position, false
	}
	return max(0, min(position, last)), true
}

// sideways returns where a key takes the first column that is shown. It fails for any other key.
func (k *keyMap) sideways(pressed tea.KeyMsg, column int) (int, bool) {
	const step = 8
	switch {
	case key.Matches(pressed, k.right):
		return column + step, true
	case key.Matches(pressed, k.left):
		return max(0, column-step), true
	}
	return column, false
}
