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
	disk *disk
	// edited holds the edits by identity, so that an edit shows under every name of its file.
	edited map[string]edit
}

// edit is a file that is laid over the file system, and the name that it was given under.
type edit struct {
	name string
	file model.File
}

// disk remembers what the file system has answered.
type disk struct {
	// fsys is nil where nothing surrounds the edited files.
	fsys     fs.FS
	files    answers[loaded]
	infos    answers[fs.FileInfo]
	folders  answers[[]string]
	listings answers[listing]
	raw      answers[string]

	identities identities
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
func New(fsys fs.FS) *Snapshot {
	d := &disk{fsys: fsys}
	d.identities.byName = map[string]string{}
	d.identities.alike = map[stamp][]metFile{}
	return &Snapshot{disk: d}
}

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
	// A file that is not on disk has its own name for its identity.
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

// stat returns what the file system says of a name, or nil where nothing stands there.
func (d *disk) stat(name string) fs.FileInfo {
	if d.fsys == nil {
		return nil
	}
	return d.infos.get(name, func() fs.FileInfo {
		info, _ := fs.Stat(d.fsys, name) // what cannot be asked about is as good as missing
		return info
	})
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
