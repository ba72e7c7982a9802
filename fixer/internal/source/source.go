// Package source is the snapshot of a workspace's files: a file system with the edited files laid over it.
//
// A snapshot never changes. Each file is read at most once, on first use, and every snapshot that is made
// from another shares those reads. So two checks never see two states of the disk.
package source

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/yamend/yamend/model"
)

// Snapshot is safe for concurrent use. Its names are slash-separated paths in the file system.
type Snapshot struct {
	disk *disk
	// edited holds the edits by identity, so that an edit shows under every name of its file.
	edited map[string]edit
}

// edit is a file that is laid over the file system, and the name that it was given under.
type edit struct {
	name string
	file model.File
}

// New makes the snapshot of a file system, which may be nil.
func New(fsys fs.FS) *Snapshot { return &Snapshot{disk: newDisk(fsys)} }

// With returns the snapshot in which some files, by name, stand in for those that were there.
func (s *Snapshot) With(files map[string]model.File) *Snapshot {
	edited := make(map[string]edit, len(s.edited)+len(files))
	maps.Copy(edited, s.edited)
	// The order decides only where two of the names are of one file.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		edited[s.Identity(name)] = edit{name, files[name]}
	}
	return &Snapshot{disk: s.disk, edited: edited}
}

// OnDisk reports whether there is a file system under the edited files.
func (s *Snapshot) OnDisk() bool { return s.disk.fsys != nil }

// Edited lists the names of the files that are laid over the file system, in order.
func (s *Snapshot) Edited() []string {
	names := make([]string, 0, len(s.edited))
	for _, each := range s.edited {
		names = append(names, each.name)
	}
	slices.Sort(names)
	return names
}

// File returns a file as it is in the snapshot. The error does not name the file, since the caller knows a better name.
func (s *Snapshot) File(name string) (model.File, error) {
	if len(s.edited) == 0 {
		return s.Original(name) // a plain check need not ask which file a name leads to
	}
	found, isEdited := s.edited[s.Identity(name)]
	if isEdited {
		return found.file, nil
	}
	return s.Original(name)
}

// Original returns a file as the file system had it.
func (s *Snapshot) Original(name string) (model.File, error) {
	answer := s.disk.file(name)
	return answer.file, answer.err
}

// Bytes returns a file as it is stored, even one that is no text. It is empty where the file cannot be read.
func (s *Snapshot) Bytes(name string) string {
	if found, isEdited := s.edited[s.Identity(name)]; isEdited {
		return string(found.file.Bytes())
	}
	return s.disk.bytes(name)
}

// Entry is what stands at a name.
type Entry uint8

// The kinds of entry.
const (
	Missing Entry = iota
	File
	Folder
)

// Stat says what stands at a name.
func (s *Snapshot) Stat(name string) Entry {
	// This finds the files that were added, since one that is not on disk has its own name for its identity.
	_, isEdited := s.edited[name]
	if isEdited {
		return File
	}
	info := s.disk.stat(name)
	switch {
	case info == nil:
		return Missing
	case info.IsDir():
		return Folder
	}
	return File
}
