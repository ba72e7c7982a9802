package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/model"
)

// This file makes the fixes that span several files.

// spelt returns a joint fix, which may be nil, with its files' names turned into paths as the user spelt the file's own.
func (r *run) spelt(joint *model.JointFix) *model.JointFix {
	if joint == nil {
		return nil
	}
	copied := *joint
	copied.Files = slices.Clone(joint.Files)
	for i, file := range copied.Files {
		copied.Files[i].Path = beside(r.source.Path, r.context.Name, file.Path)
	}
	return &copied
}

// setJoint gives a finding a joint fix. Its help names that too, for a reader of reports who knows no such fix.
func setJoint(found *finding, joint *model.JointFix) {
	found.Joint, found.Help = joint, joint.Title+" (review fix, with other files)"
}

// Joined returns the files that a joint fix of one of this workspace's findings leads to.
func (w *Workspace) Joined(joint *model.JointFix) ([]model.File, error) {
	var files []model.File
	for _, part := range joint.Files {
		file, err := w.File(part.Path)
		switch {
		case part.IsNew && err == nil:
			return nil, fmt.Errorf("%s: %w", part.Path, errExists)
		case part.IsNew:
			file = model.File{Path: part.Path}
		case err != nil:
			return nil, err
		case classify.IsEncrypted(file.Text):
			return nil, fmt.Errorf("%s: %w", part.Path, errEncrypted)
		}
		file.Text, err = model.Apply(file.Text, part.Edits)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.Path, err)
		}
		files = append(files, file)
	}
	return files, nil
}

var errExists = errors.New("the file exists already")

// jointRound makes one chosen joint fix whose files are all being fixed, and returns those. Each such fix was proved
// with the others unmade, and they often meet in one kustomization.
func (w *Workspace) jointRound(ctx context.Context, files []*fixing, choose Choice) []model.File {
	byName := map[string]*fixing{}
	for _, file := range files {
		if file.err == nil {
			byName[w.Locate(file.path)] = file
		}
	}
	for _, file := range files {
		result, err := w.Check(ctx, file.path)
		if err != nil || file.err != nil || len(file.seen) >= mostRounds {
			continue
		}
		for _, found := range result.Findings {
			if !isChosenJoint(found, choose) {
				continue
			}
			if changed := w.makeJoint(file, found, byName); changed != nil {
				return changed
			}
		}
	}
	return nil
}

// isChosenJoint puts a joint fix to a choice as if it were the finding's only fix, and one for review.
func isChosenJoint(found model.Finding, choose Choice) bool {
	if found.Joint == nil {
		return false
	}
	found.Fixes = []*model.Fix{{Title: found.Joint.Title, Remarks: found.Joint.Remarks}}
	return choose(found) == found.Fixes[0]
}

func (w *Workspace) makeJoint(own *fixing, found model.Finding, byName map[string]*fixing) []model.File {
	changed, err := w.Joined(found.Joint)
	isOutside := func(part model.FileEdits) bool {
		if part.IsNew {
			return !w.AddsFiles
		}
		return byName[w.Locate(part.Path)] == nil
	}
	if err != nil || slices.ContainsFunc(found.Joint.Files, isOutside) {
		return nil
	}
	made := Applied{Path: own.path, Rule: found.Rule, Title: found.Joint.Title, Line: found.Line, Remarks: found.Joint.Remarks}
	own.applied = append(own.applied, made)
	own.seen = append(own.seen, 0) // so that it counts as a round
	for i, part := range found.Joint.Files {
		other := byName[w.Locate(part.Path)]
		if other != nil {
			changed[i].Path = other.path
		}
		if other == nil || other == own {
			continue
		}
		line := model.IndexLines(changed[i].Text).At(part.Edits[0].Start)
		other.applied = append(other.applied, Applied{Path: other.path, Rule: found.Rule, Title: "follow " + own.path, Line: line})
		own.partners = append(own.partners, other)
		other.partners = append(other.partners, own)
	}
	return changed
}

var errPartnerFailed = errors.New("a file that shares a fix with it could not be fixed, so no fix was made")

// undoHalves returns, as they first were, the files whose partners have gone back to their start.
func (w *Workspace) undoHalves(files []*fixing) []model.File {
	var undone []model.File
	for _, file := range files {
		if file.err == nil && slices.ContainsFunc(file.partners, func(other *fixing) bool { return other.err != nil }) {
			file.applied, file.err = nil, fmt.Errorf("%s: %w", file.path, errPartnerFailed)
			first, _ := w.File(file.path) // it has been read before
			undone = append(undone, first)
		}
	}
	return undone
}
