// Package source is the snapshot of a workspace's files: a file system with the edited files laid over it.
//
// A snapshot never changes. Each file is read at most once, on first use, and every snapshot that is made
// from another shares those reads. So two checks never see two states of the disk.
package source

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/yamend/yamend/model"
)

// Snapshot is safe for concurrent use. Its names are slash-separated paths in the file system.
type Snapshot struct {
	disk   *disk
	edited map[string]model.File
}

// disk remembers what the file system has answered.
type disk struct {
	// fsys is nil where nothing surrounds the edited files.
	fsys    fs.FS
	files   answers[loaded]
	infos   answers[fs.FileInfo]
	folders answers[[]string]
}

type loaded struct {
	file model.File
	err  error
}

// answers holds one answer for each name.
type answers[T any] struct{ byName sync.Map }

func (a *answers[T]) get(name string, ask func() T) T {
	answer, known := a.byName.Load(name)
	if !known {
		answer, _ = a.byName.LoadOrStore(name, sync.OnceValue(ask))
	}
	return answer.(func() T)()
}

// New makes the snapshot of a file system, which may be nil.
func New(fsys fs.FS) *Snapshot { return &Snapshot{disk: &disk{fsys: fsys}} }

// With returns the snapshot in which some files, by name, stand in for those that were there.
func (s *Snapshot) With(files map[string]model.File) *Snapshot {
	edited := make(map[string]model.File, len(s.edited)+len(files))
	maps.Copy(edited, s.edited)
	maps.Copy(edited, files)
	return &Snapshot{disk: s.disk, edited: edited}
}

// OnDisk reports whether there is a file system under the edited files.
func (s *Snapshot) OnDisk() bool { return s.disk.fsys != nil }

// Edited lists the names of the files that are laid over the file system, in order.
func (s *Snapshot) Edited() []string { return slices.Sorted(maps.Keys(s.edited)) }

// File returns a file as it is in the snapshot. The error does not name the file, since the caller knows a better name.
func (s *Snapshot) File(name string) (model.File, error) {
	if file, isEdited := s.edited[name]; isEdited {
		return file, nil
	}
	return s.Original(name)
}

// Original returns a file as the file system had it.
func (s *Snapshot) Original(name string) (model.File, error) {
	answer := s.disk.files.get(name, func() loaded {
		if s.disk.fsys == nil {
			return loaded{err: fs.ErrNotExist}
		}
		file, err := model.LoadFS(s.disk.fsys, name)
		return loaded{file, err}
	})
	return answer.file, answer.err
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
	if _, isEdited := s.edited[name]; isEdited {
		return File
	}
	if s.disk.fsys == nil {
		return Missing
	}
	info := s.disk.infos.get(name, func() fs.FileInfo {
		info, _ := fs.Stat(s.disk.fsys, name) // what cannot be asked about is as good as missing
		return info
	})
	switch {
	case info == nil:
		return Missing
	case info.IsDir():
		return Folder
	}
	return File
}

// List returns the names of a folder's entries on disk, in order. The caller must not change the slice.
func (s *Snapshot) List(folder string) []string {
	if s.disk.fsys == nil {
		return nil
	}
	return s.disk.folders.get(folder, func() []string {
		entries, _ := fs.ReadDir(s.disk.fsys, folder) // an unreadable folder has nothing to tell
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = path.Join(folder, entry.Name())
		}
		return names
	})
}
