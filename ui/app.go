package ui

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// screen is one thing that the app can show: a model of its own, which changes nothing but itself.
type screen interface {
	// update handles a key or some news. It returns what it asks of the app, as one of the messages in
	// messages.go, or else nil. Only the top screen gets keys.
	update(c *common, message tea.Msg) tea.Msg
	// view only draws.
	view(c *common) frame
}

// app is the root model. It owns what the screens have in common, and does what they ask.
type app struct {
	common
	ctx    context.Context
	config Config

	browser  *browser
	problems *problems
	// base is one of those two, and over holds the screens that are open above it.
	base screen
	over []screen
	// trail holds the places from which references were followed.
	trail []place
	// status replaces the key hints until the next key.
	status string

	// target is nil until the user picks a consumer in the app.
	target *model.Target
	// onNode is true while the files are held against this machine.
	onNode bool

	// loading is nil once every file has been checked.
	loading *loader
	// isTouched is true from the first key on. Until then the app may choose what to show.
	isTouched bool

	// working names the work under way. Keys that arrive meanwhile wait in the queue.
	working string
	queue   []tea.KeyMsg
	// isSlow is true once the work has lasted a tick, and is then worth mentioning.
	isSlow bool
	tick   tea.Cmd

	// writing is held while files are written, so that a signal cannot end the program halfway.
	writing sync.Mutex
	// landed holds the writes that are done, until they are recorded. writing guards it.
	landed  []written
	started time.Time
	// scratch is the private folder of the copy that an editor has open.
	scratch string
}

const (
	// The usual size is taken until the terminal tells its own.
	usualWidth, usualHeight = 80, 24
	leastWidth, leastHeight = 40, 10
	// tickLength is how long work may take before it is mentioned.
	tickLength = 80 * time.Millisecond
)

func newApp(ctx context.Context, config Config, prompts *atomic.Int64) *app {
	a := &app{
		common: common{
			keys:    newKeyMap(),
			styles:  newStyles(config.Colour, config.ASCII),
			width:   usualWidth,
			height:  usualHeight,
			reveal:  config.ShowSecrets,
			history: newHistory(config.Workspace),
			prompts: prompts,
		},
		ctx:      ctx,
		config:   config,
		onNode:   config.OnNode,
		started:  time.Now(),
		browser:  &browser{},
		problems: &problems{},
		tick:     nextTick,
	}
	a.startLoading()
	return a
}

// Init implements tea.Model.
func (a *app) Init() tea.Cmd {
	if a.loading == nil {
		return a.settle()
	}
	return tea.Batch(a.settle(), a.loading.next)
}

// Update implements tea.Model.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	pressed, isKey := message.(tea.KeyMsg)
	if !isKey {
		return a, tea.Batch(a.route(message), a.settle(), a.drain())
	}
	if pressed.Type == tea.KeyCtrlC && a.working != "" && len(a.changed()) == 0 {
		return a, tea.Quit
	}
	a.queue = append(a.queue, separate(pressed)...)
	return a, a.drain()
}

// work runs a job off the drawing loop, and holds the keys back until its result has been handled.
// The job must not touch the app.
func (a *app) work(name string, job func(context.Context) tea.Msg) tea.Cmd {
	a.working, a.isSlow = name, false
	ctx := a.ctx
	return tea.Batch(func() tea.Msg { return doneMsg{job(ctx)} }, a.tick)
}

func nextTick() tea.Msg {
	time.Sleep(tickLength)
	return tickMsg{}
}

// separate splits keys that arrived in one read. Esc and a letter in one read look like alt and that letter.
func separate(burst tea.KeyMsg) []tea.KeyMsg {
	if burst.Type != tea.KeyRunes || burst.Paste {
		return []tea.KeyMsg{burst}
	}
	var keys []tea.KeyMsg
	if burst.Alt {
		if burst.Runes[0] == '[' || burst.Runes[0] == ']' || burst.Runes[0] == 'O' {
			return nil // the start of a sequence that was cut in two
		}
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
	}
	for _, char := range burst.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{char}})
	}
	return keys
}

// drain handles the waiting keys. What each asks for is done at once, so that keys which were typed ahead meet
// the same screens as slow ones would.
func (a *app) drain() tea.Cmd {
	var commands []tea.Cmd
	for len(a.queue) > 0 && a.working == "" {
		pressed := a.queue[0]
		a.queue = a.queue[1:]
		a.status, a.isTouched = "", true
		commands = append(commands, a.route(a.press(pressed)), a.settle())
	}
	return tea.Batch(commands...)
}

// press handles the keys that work on every screen, and hands the others to the top one.
func (a *app) press(pressed tea.KeyMsg) tea.Msg {
	_, isTyping := a.top().(typist)
	_, isQuitting := a.top().(*quitPrompt)
	switch {
	case pressed.Paste && !isTyping:
		return sayMsg("A paste is not taken for commands.")
	case key.Matches(pressed, a.keys.redraw):
		return redrawMsg{}
	case key.Matches(pressed, a.keys.suspend):
		return suspendMsg{}
	case pressed.Type == tea.KeyCtrlC && isQuitting:
		return exitMsg{}
	case pressed.Type == tea.KeyCtrlC || !isTyping && a.isTooSmall() && key.Matches(pressed, a.keys.quit):
		return quitMsg{}
	case a.isTooSmall():
		return nil
	case isTyping || isQuitting:
	case key.Matches(pressed, a.keys.help):
		if page, isPage := a.top().(*pager); isPage && page.title == helpTitle {
			return closeMsg{}
		}
		return openMsg{helpPage()}
	case key.Matches(pressed, a.keys.reveal):
		return revealMsg{}
	}
	return a.top().update(&a.common, pressed)
}

// tell hands some news to every screen that can be seen, and does what they ask in return.
func (a *app) tell(news tea.Msg) tea.Cmd {
	var commands []tea.Cmd
	for _, each := range append([]screen{a.base}, a.over...) {
		commands = append(commands, a.route(each.update(&a.common, news)))
	}
	return tea.Batch(commands...)
}

// settle lets the screens fit themselves to whatever has changed.
func (a *app) settle() tea.Cmd { return tea.Batch(a.tell(settleMsg{}), a.prepareDocument()) }

func (a *app) top() screen {
	if len(a.over) == 0 {
		return a.base
	}
	return a.over[len(a.over)-1]
}

func (a *app) isTooSmall() bool { return a.width < leastWidth || a.height < leastHeight }

// View implements tea.Model.
func (a *app) View() string {
	if a.isTooSmall() {
		return a.styles.fit(line{{text: fmt.Sprintf("Need %dx%d", leastWidth, leastHeight)}}, a.width)
	}
	return a.draw(a.top().view(&a.common))
}
