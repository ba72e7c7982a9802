package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// route does what a message asks. One that it does not know is news for the screens.
func (a *app) route(message tea.Msg) tea.Cmd {
	switch message := message.(type) {
	case nil:
	case inTurnMsg:
		var commands []tea.Cmd
		for _, each := range message {
			commands = append(commands, a.route(each))
		}
		return tea.Batch(commands...)
	case workMsg:
		return a.work(message.name, message.job)
	case backgroundMsg:
		return tea.Cmd(message)
	case doneMsg:
		a.working = ""
		return a.route(message.result)
	case tickMsg:
		a.isSlow = a.working != ""
		if a.isSlow {
			return a.tick
		}
	case browseMsg:
		return a.route(a.browser.update(&a.common, tea.KeyMsg(message)))
	case quitMsg:
		return a.quit()
	case exitMsg:
		a.queue = nil
		return tea.Quit
	case redrawMsg:
		return tea.ClearScreen
	case suspendMsg:
		return tea.Suspend
	default:
		if !a.routeToView(message) {
			return a.routeToFiles(message)
		}
	}
	return nil
}

// routeToView handles the messages that change only what is shown, and reports whether the message was one.
func (a *app) routeToView(message tea.Msg) bool {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		if message.Width > 0 && message.Height > 0 { // a pty can report 0x0
			a.width, a.height = message.Width, message.Height
		}
	case sayMsg:
		a.status = string(message)
	case openMsg:
		a.over = append(a.over, message.screen)
	case closeMsg:
		a.over = a.over[:max(0, len(a.over)-1)]
	case homeMsg:
		a.over = nil
	case askMsg:
		a.ask(message)
	case showProblemsMsg:
		a.showProblems(bool(message))
	case goToMsg:
		a.at = place(message)
	case goToLineMsg:
		a.at = placeOfLine(a.at.file, int(message))
	case toSourceMsg:
		a.showSource()
	case editMsg:
		a.showSource()
		message.editing.under = a.browser
		a.over = append(a.over, message.editing)
	case visitMsg:
		a.visit(model.Related(message))
	case returnMsg:
		a.goBack()
	case filterMsg:
		a.filter = newFilter(string(message))
	case queryMsg:
		a.query = string(message)
	case revealMsg:
		a.toggleReveal()
	default:
		return false
	}
	return true
}

// routeToFiles handles the messages that change the files, or what is known of them.
func (a *app) routeToFiles(message tea.Msg) tea.Cmd {
	switch message := message.(type) {
	case loadedMsg:
		return a.takeLoaded(message)
	case preparedMsg:
		message.record()
	case changedMsg:
		a.takeOver(message.state)
		return a.route(message.then)
	case acceptAllMsg:
		return a.acceptAll(message)
	case acceptedAllMsg:
		a.pointToWhatIsLeft(message)
	case reviseMsg:
		return a.revise(message)
	case undoMsg:
		return a.moveInHistory(-1)
	case redoMsg:
		return a.moveInHistory(1)
	case movedInHistoryMsg:
		a.showStep(message)
	case reloadMsg:
		return a.reload(message.file)
	case reloadedMsg:
		a.takeReloaded(message)
	case editorMsg:
		return a.openEditor()
	case editorClosedMsg:
		return a.route(a.afterEditor(message))
	case checkForMsg:
		return a.checkFor(model.Target(message))
	case toggleNodeMsg:
		return a.toggleOnNode()
	case recheckedMsg:
		a.showRechecked(message)
	case answeredMsg:
		return a.route(a.takeAnswer(message))
	case confirmMsg:
		return a.route(confirmWrite(message))
	case writeMsg:
		return a.write(message)
	case writtenMsg:
		a.reportWrites(message)
	case saveAsMsg:
		return a.saveAs(message)
	case savedAsMsg:
		message.record()
	default:
		return a.tell(message)
	}
	return nil
}

func (a *app) showProblems(isShown bool) {
	a.base = a.browser
	if isShown {
		a.base = a.problems
	}
}

func (a *app) toggleReveal() {
	a.reveal = !a.reveal
	a.status = "Secrets are hidden."
	if a.reveal {
		a.status = "Secrets are shown."
	}
}

func (a *app) showSource() {
	a.base = a.browser
	a.browser.update(&a.common, toSourceMsg{})
}
