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

// screen is one thing that the app can show. Only the top one of the stack gets keys.
type screen interface {
	// press handles a key, and may return work to do.
	press(a *app, pressed tea.KeyMsg) tea.Cmd
	view(a *app) frame
}

// app is the root model. Update only routes, and View only draws.
type app struct {
	ctx           context.Context
	config        Config
	keys          keyMap
	styles        styles
	width, height int
	reveal        bool

	files []*file
	// folder is what the paths of all the files start with.
	folder  string
	browser *browser
	screens []screen
	history history
	// target is nil until the user picks a consumer in the app.
	target *model.Target
	// onNode is true while the files are held against this machine.
	onNode bool
	// status replaces the key hints until the next key.
	status string

	// working names the work under way. Keys that arrive meanwhile wait in the queue.
	working string
	queue   []tea.KeyMsg
	// slow is true once the work has lasted a tick, and is then worth mentioning.
	slow     bool
	tick     tea.Cmd
	progress atomic.Int64
	prompts  *atomic.Int64

	// writing is held while files are written, so that a signal cannot end the program halfway.
	writing sync.Mutex
	// landed holds the writes that are done, until they are recorded. writing guards it.
	landed  []written
	started time.Time
	// scratch is the private folder of the copy that an editor has open.
	scratch string
}

// finished is the message with which work ends: a function that records its result in the app.
type finished func(a *app) tea.Cmd

// aside is finished for work that holds up no keys.
type aside func(a *app)

type tick struct{}

const (
	// The usual size is taken until the terminal tells its own.
	usualWidth, usualHeight = 80, 24
	leastWidth, leastHeight = 40, 10
	// tickLength is how long work may take before it is mentioned.
	tickLength = 80 * time.Millisecond
)

func newApp(ctx context.Context, config Config, prompts *atomic.Int64) *app {
	a := &app{
		ctx:     ctx,
		config:  config,
		onNode:  config.OnNode,
		history: newHistory(config.Workspace),
		keys:    newKeyMap(),
		styles:  newStyles(config.Colour, config.ASCII),
		width:   usualWidth,
		height:  usualHeight,
		reveal:  config.ShowSecrets,
		prompts: prompts,
		started: time.Now(),
		browser: &browser{},
		tick:    nextTick,
	}
	a.screens = []screen{a.browser}
	return a
}

// Init implements tea.Model.
func (a *app) Init() tea.Cmd {
	if a.files != nil {
		return nil
	}
	ctx, config := a.ctx, a.config
	return a.work("Loading", func() finished {
		files := loadAll(ctx, config, &a.progress)
		return func(a *app) tea.Cmd {
			a.loaded(files)
			return nil
		}
	})
}

// work runs a job off the drawing loop. The job must not touch the app; what it returns may.
func (a *app) work(name string, job func() finished) tea.Cmd {
	a.working, a.slow = name, false
	return tea.Batch(func() tea.Msg { return job() }, a.tick)
}

func nextTick() tea.Msg {
	time.Sleep(tickLength)
	return tick{}
}

// Update implements tea.Model.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		if message.Width > 0 && message.Height > 0 { // a pty can report 0x0
			a.width, a.height = message.Width, message.Height
		}
	case tick:
		a.slow = a.working != ""
		if a.slow {
			return a, a.tick
		}
	case aside:
		message(a)
	case finished:
		a.working = ""
		return a, tea.Batch(message(a), a.drain())
	case tea.KeyMsg:
		if message.Type == tea.KeyCtrlC && a.working != "" && len(a.changed()) == 0 {
			return a, tea.Quit
		}
		a.queue = append(a.queue, separate(message)...)
		return a, a.drain()
	}
	return a, nil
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

func (a *app) drain() tea.Cmd {
	var commands []tea.Cmd
	for len(a.queue) > 0 && a.working == "" {
		pressed := a.queue[0]
		a.queue, a.status = a.queue[1:], ""
		commands = append(commands, a.press(pressed))
	}
	return tea.Batch(commands...)
}

func (a *app) press(pressed tea.KeyMsg) tea.Cmd {
	_, typing := a.top().(*input)
	_, quitting := a.top().(*quitPrompt)
	switch {
	case pressed.Paste && !typing:
		a.status = "A paste is not taken for commands."
	case key.Matches(pressed, a.keys.redraw):
		return tea.ClearScreen
	case key.Matches(pressed, a.keys.suspend):
		return tea.Suspend
	case pressed.Type == tea.KeyCtrlC && quitting:
		return tea.Quit
	case pressed.Type == tea.KeyCtrlC || !typing && a.tooSmall() && key.Matches(pressed, a.keys.quit):
		return a.quit()
	case a.tooSmall():
		return nil
	case typing || quitting:
		return a.top().press(a, pressed)
	case key.Matches(pressed, a.keys.help):
		page, ok := a.top().(*pager)
		if !ok || page.title != helpTitle {
			a.push(helpPage(a))
		} else {
			a.pop()
		}
	case key.Matches(pressed, a.keys.reveal):
		a.reveal = !a.reveal
		a.status = "Secrets are hidden."
		if a.reveal {
			a.status = "Secrets are shown."
		}
	default:
		return a.top().press(a, pressed)
	}
	return nil
}

func (a *app) top() screen { return a.screens[len(a.screens)-1] }

func (a *app) push(s screen) { a.screens = append(a.screens, s) }

func (a *app) pop() { a.screens = a.screens[:max(1, len(a.screens)-1)] }

// home closes every screen above the browser.
func (a *app) home() { a.screens = a.screens[:1] }

func (a *app) tooSmall() bool { return a.width < leastWidth || a.height < leastHeight }

// View implements tea.Model.
func (a *app) View() string {
	switch {
	case a.tooSmall():
		return a.styles.fit(line{{text: fmt.Sprintf("Need %dx%d", leastWidth, leastHeight)}}, a.width)
	case a.files == nil:
		return a.draw(loadingFrame(a))
	}
	return a.draw(a.top().view(a))
}
