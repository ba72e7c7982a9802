package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"sort"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/yamend/yamend/model"
)

// place is where the cursor is.
type place struct {
	file *file
	line int
	// finding indexes the file's findings, or is -1.
	finding int
	// offset is that of a match within the line, which must be in sight, or 0.
	offset int
}

// placeOfLine returns the line of a file that is nearest to a number.
func placeOfLine(f *file, number int) place {
	if f.shown == nil {
		return place{file: f, line: 1, finding: -1}
	}
	number = max(1, min(number, f.shown.source().Count()))
	return place{file: f, line: number, finding: f.shown.findingAt(number)}
}

func placeOfFinding(f *file, index int) place {
	return place{file: f, line: f.shown.Findings[index].Line, finding: index}
}

// firstPlaceIn returns a file's first problem of the worst sort, or else its top.
func firstPlaceIn(f *file) place {
	findings := f.findings()
	if len(findings) == 0 {
		return place{file: f, line: 1, finding: -1}
	}
	worst := 0
	for i := range findings {
		if findings[i].Severity > findings[worst].Severity {
			worst = i
		}
	}
	return placeOfFinding(f, worst)
}

func anyFinding(*model.Finding) bool { return true }

// fixable is false for nil.
func fixable(f *model.Finding) bool { return f != nil && (len(f.Fixes) > 0 || f.Joint != nil) }

// bestFix returns that of a finding which has one. For a joint fix it has only the words.
func bestFix(f *model.Finding) *model.Fix {
	if f.Joint != nil {
		return &model.Fix{Title: f.Joint.Title, Remarks: f.Joint.Remarks}
	}
	return f.Fixes[0]
}

// walk is a way through the findings of all files.
type walk struct {
	// by is 1 to go forward, and -1 to go back.
	by     int
	wraps  bool
	wanted func(*model.Finding) bool
}

// next returns the finding that a walk comes to from a place. It keeps to those that the filter lets pass.
func (c *common) next(from place, w walk) (place, bool) {
	findings := from.file.findings()
	start := from.finding + w.by
	if from.finding < 0 {
		below := sort.Search(len(findings), func(i int) bool { return findings[i].Line > from.line })
		start = below + min(w.by, 0)
	}
	index := slices.Index(c.files, from.file)
	for range len(c.files) + 1 {
		f := c.files[index]
		for i := start; i >= 0 && i < len(findings); i += w.by {
			if w.wanted(&findings[i]) && c.filter.passesFinding(f, i) {
				return placeOfFinding(f, i), true
			}
		}
		index += w.by
		if !w.wraps && (index < 0 || index == len(c.files)) {
			break
		}
		index = (index + len(c.files)) % len(c.files)
		findings, start = c.files[index].findings(), 0
		if w.by < 0 {
			start = len(findings) - 1
		}
	}
	return from, false
}

// fileAt returns the app's file of a path, or nil.
func (c *common) fileAt(path string) *file {
	wanted := filepath.Clean(path)
	index := slices.IndexFunc(c.files, func(f *file) bool { return filepath.Clean(f.path()) == wanted })
	if index < 0 {
		return nil
	}
	return c.files[index]
}

// otherEnd returns what a line points at: the other end of its finding, or else that of its reference.
func otherEnd(in *shown, at place) (model.Related, bool) {
	if at.finding >= 0 && len(in.Findings[at.finding].Related) > 0 {
		return in.Findings[at.finding].Related[0], true
	}
	return in.Follow(at.line)
}

// follow asks to go to what the cursor's line points at.
func follow(c *common) tea.Msg {
	end, isFound := otherEnd(c.current(), c.at)
	if !isFound {
		return sayMsg("This line points at nothing that is here.")
	}
	return visitMsg(end)
}

func (a *app) visit(end model.Related) {
	f := a.fileAt(end.Path)
	if f == nil {
		a.status = fmt.Sprintf("That is line %d of %s, which is not open.", end.Line, end.Path)
		return
	}
	a.trail = append(a.trail, a.at)
	a.at = placeOfLine(f, end.Line)
	a.showSource()
	a.status = a.keys.retrace.Help().Key + " goes back."
}

func (a *app) goBack() {
	if len(a.trail) == 0 {
		a.status = "There is nowhere to go back to."
		return
	}
	last := a.trail[len(a.trail)-1]
	a.trail = a.trail[:len(a.trail)-1]
	a.at = placeOfLine(last.file, last.line)
}
