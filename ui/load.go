package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
)

// loader checks the files for the first time, while the app is already in use.
type loader struct {
	// files are in the order of the entries.
	files []*file
	done  chan struct{}
	// waiting is a change of the files that was asked for before all were checked, or nil.
	waiting func() tea.Cmd

	lock    sync.Mutex
	arrived []arrival
}

// arrival is the first check of one file.
type arrival struct {
	file *file
	view
	readOnly bool
}

// loadedMsg brings the files that were checked since the last such message.
type loadedMsg struct {
	arrived []arrival
	isLast  bool
}

// startLoading lists the files, and has them checked in the background.
func (a *app) startLoading() {
	a.loading = &loader{done: make(chan struct{})}
	for _, entry := range a.config.Entries {
		a.files = append(a.files, &file{entry: entry})
	}
	a.loading.files = slices.Clone(a.files)
	go a.loading.checkAll(a.ctx, a.config)

	a.byPath = inTreeOrder(a.files)
	a.folder = commonFolder(a.files)
	a.pending = len(a.files)
	a.at = firstPlaceIn(a.files[0])
	a.showProblems(len(a.files) > 1)
	// Keys wait for the first batch. In most folders that is the only one, and so they meet all the findings.
	a.working = "Checking"
}

func commonFolder(files []*file) string {
	folder, _ := filepath.Split(files[0].path())
	for _, f := range files {
		for !strings.HasPrefix(f.path(), folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	return folder
}

func (l *loader) checkAll(ctx context.Context, config Config) {
	defer close(l.done)
	paths.Check(ctx, config.Workspace, config.Entries, func(i int, report *fixer.Report, err error) {
		each := arrival{file: l.files[i], view: view{err: err}}
		if err == nil {
			each.shown = show(report)
			each.readOnly = !config.Entries[i].Piped && !model.Writable(config.Entries[i].Path)
		}
		l.lock.Lock()
		defer l.lock.Unlock()
		l.arrived = append(l.arrived, each)
	})
}

// next waits for a while, or until all is checked, and returns what has arrived.
func (l *loader) next() tea.Msg {
	// Each batch has all the files listed anew, so they must not come too often.
	const batchLength = 200 * time.Millisecond
	var batch loadedMsg
	select {
	case <-l.done:
		batch.isLast = true
	case <-time.After(batchLength):
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	batch.arrived, l.arrived = l.arrived, nil
	return batch
}

// finishLoading waits for all the files, for where the app has not started to draw.
func (a *app) finishLoading() {
	<-a.loading.done
	a.route(a.loading.next())
}

func (a *app) takeLoaded(batch loadedMsg) tea.Cmd {
	for _, each := range batch.arrived {
		each.file.view, each.file.onDisk, each.file.readOnly = each.view, each.shown, each.readOnly
	}
	isFirst := a.version == 0
	if isFirst {
		a.working = ""
	}
	a.pending -= len(batch.arrived)
	a.files = slices.Clone(a.loading.files)
	slices.SortStableFunc(a.files, func(x, y *file) int {
		first, second := y.rank(), x.rank()
		return slices.Compare(first[:], second[:])
	})
	a.recount()
	if !a.isTouched {
		readable := slices.IndexFunc(a.files, func(f *file) bool { return f.shown != nil })
		a.at = firstPlaceIn(a.files[max(0, readable)])
		a.showProblems(len(a.files) > 1 && (a.total.hasProblems() || !batch.isLast))
	}
	if !batch.isLast {
		return a.loading.next
	}
	waiting := a.loading.waiting
	a.loading = nil
	if waiting != nil {
		return waiting()
	}
	return nil
}

// recount follows every change in what is known of the files.
func (a *app) recount() {
	a.version++
	a.total = tally{}
	for _, f := range a.files {
		a.total.add(f.tally())
	}
}
