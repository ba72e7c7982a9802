package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// reading is what one fix does.
type reading struct {
	*model.Fix
	// changes has a diff for each file that the fix edits, and own is that of the finding's file.
	changes []*change
	own     *change
	// built is what it does to the result of a chart or a kustomization. It is nil for a file that is none of theirs.
	built *change
}

func (r reading) versions() []*shown {
	var versions []*shown
	for _, each := range r.changes {
		versions = append(versions, each.after)
	}
	return versions
}

// openPreview shows the fixes of the finding at a place, and moves the cursor there.
func openPreview(c *common, at place) tea.Msg {
	p := &preview{before: at.file.shown, finding: at.file.shown.Findings[at.finding]}
	read := p.readFixes
	if joint := p.finding.Joint; joint != nil {
		var edited []*shown
		for _, part := range joint.Files {
			f := c.fileAt(part.Path)
			if f == nil || f.shown == nil {
				name := shorten(part.Path, c.width/3)
				words := "This fix also writes " + name + ", which is not open; `fix --all` makes it."
				return inTurnMsg{homeMsg{}, goToMsg(at), sayMsg(words)}
			}
			edited = append(edited, f.shown)
		}
		read = func(ctx context.Context) error { return p.readJoint(ctx, edited) }
	}
	return workMsg{"Checking the fix", func(ctx context.Context) tea.Msg {
		if err := read(ctx); err != nil {
			return failed(err)
		}
		builtBefore := build(p.before)
		for i := range p.readings {
			p.readings[i].built = compareBuilt(builtBefore, p.readings[i].own.after)
		}
		return inTurnMsg{homeMsg{}, goToMsg(at), openMsg{p}}
	}}
}

func (p *preview) readFixes(context.Context) error {
	for _, fix := range p.finding.Fixes {
		report, err := p.before.With(fix)
		if err != nil {
			return err
		}
		own := compare(p.before, p.before.next(report))
		p.readings = append(p.readings, reading{Fix: fix, changes: []*change{own}, own: own})
	}
	return nil
}

// readJoint makes a fix of several files, given those as they now are.
func (p *preview) readJoint(ctx context.Context, edited []*shown) error {
	workspace, err := p.before.Workspace().WithJoint(p.finding.Joint)
	if err != nil {
		return err
	}
	var changes []*change
	for _, before := range append(edited, p.before) {
		report, err := workspace.Check(ctx, before.File.Path)
		if err != nil {
			return err
		}
		changes = append(changes, compare(before, before.next(report)))
	}
	p.readings = []reading{{Fix: bestFix(&p.finding), changes: changes[:len(edited)], own: changes[len(edited)]}}
	return nil
}

// compareBuilt returns nil unless both versions are built.
func compareBuilt(before *built, source *shown) *change {
	if before == nil || before.text == nil {
		return nil
	}
	after := build(source)
	if after == nil || after.text == nil {
		return nil
	}
	return compare(before.text, after.text)
}
