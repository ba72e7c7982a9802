package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// listing is what a folder holds on disk.
type listing struct{ files, folders []string }

// Entries returns the names of the files and of the folders within a folder, in order.
// Those are on disk, or else have been added to the snapshot.
func (s *Snapshot) Entries(folder string) (files, folders []string) {
	onDisk := s.disk.listings.get(folder, func() listing { return s.disk.list(folder) })
	files, folders = slices.Clone(onDisk.files), slices.Clone(onDisk.folders)
	for _, added := range s.edited {
		rest, isWithin := strings.CutPrefix(added.name, folder+"/")
		if folder == "." {
			rest, isWithin = added.name, true
		}
		first, _, isDeeper := strings.Cut(rest, "/")
		switch {
		case isWithin && isDeeper:
			folders = append(folders, path.Join(folder, first))
		case isWithin:
			files = append(files, added.name)
		}
	}
	slices.Sort(files)
	slices.Sort(folders)
	return slices.Compact(files), slices.Compact(folders)
}

func (d *disk) list(folder string) listing {
	var made listing
	if d.fsys == nil {
		return made
	}
	entries, _ := fs.ReadDir(d.fsys, folder) // an unreadable folder has nothing to tell
	for _, entry := range entries {
		name, mode := path.Join(folder, entry.Name()), entry.Type()
		if mode&fs.ModeSymlink != 0 && d.stat(name) != nil {
			mode = d.stat(name).Mode()
		}
		if mode.IsDir() {
			made.folders = append(made.folders, name)
		} else if mode.IsRegular() {
			made.files = append(made.files, name)
		}
	}
	return made
}

// Bytes returns a file as it is stored, even one that is no text. It is empty where the file cannot be read.
func (s *Snapshot) Bytes(name string) string {
	if found, isEdited := s.edited[s.Identity(name)]; isEdited {
		return string(found.file.Bytes())
	}
	return s.disk.raw.get(name, func() string {
		info := s.disk.stat(name)
		if info == nil || !info.Mode().IsRegular() || info.Size() > model.MaxFileSize {
			return ""
		}
		data, _ := fs.ReadFile(s.disk.fsys, name)
		return string(data)
	})
}
