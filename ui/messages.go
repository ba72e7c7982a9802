package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// What a screen may ask of the app, or a piece of work may end in.
type (
	// inTurnMsg holds several messages, to be handled one after another.
	inTurnMsg []tea.Msg
	// sayMsg is a line of status.
	sayMsg string
	// workMsg asks for a job that holds up the keys, and backgroundMsg for one that does not.
	// The result of either is handled like any other message.
	workMsg struct {
		name string
		job  func(context.Context) tea.Msg
	}
	backgroundMsg func() tea.Msg

	// openMsg puts a screen on top, closeMsg takes the top one away, and homeMsg all that are above the base.
	openMsg  struct{ screen screen }
	closeMsg struct{}
	homeMsg  struct{}
	// showProblemsMsg makes the list of problems the base, or else the browser.
	showProblemsMsg bool
	// browseMsg hands a key to the browser, whichever screen is the base.
	browseMsg tea.KeyMsg

	goToMsg place
	// goToLineMsg keeps to the current file.
	goToLineMsg int
	// visitMsg goes to a line of any file, and leaves a trail that returnMsg goes back along.
	visitMsg  model.Related
	returnMsg struct{}
	filterMsg string
	queryMsg  string
	revealMsg struct{}

	// acceptAllMsg makes the chosen fixes in every file.
	acceptAllMsg struct {
		choose fixer.Choice
		ifNone string
	}
	// reviseMsg takes new versions of some files as one step of the history.
	reviseMsg struct {
		after   []*shown
		applied fixer.Applied
		then    tea.Msg
	}
	undoMsg       struct{}
	redoMsg       struct{}
	reloadMsg     struct{ file *file }
	editorMsg     struct{}
	checkForMsg   model.Target
	toggleNodeMsg struct{}

	// confirmMsg asks before some files are written, and writeMsg writes them.
	confirmMsg struct {
		files   []*file
		inPlace bool
	}
	writeMsg  confirmMsg
	saveAsMsg struct {
		failed *written
		path   string
	}

	// quitMsg asks first if fixes would be lost, and exitMsg does not.
	quitMsg    struct{}
	exitMsg    struct{}
	redrawMsg  struct{}
	suspendMsg struct{}
)

// What the app tells itself, and the screens.
type (
	// settleMsg follows every other message. A screen then fits its scrolling to the cursor and the size.
	settleMsg struct{}
	tickMsg   struct{}
	// doneMsg ends a piece of work that held up the keys.
	doneMsg struct{ result tea.Msg }
)

func failed(err error) tea.Msg { return sayMsg(err.Error()) }
