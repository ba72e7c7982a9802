package source

import (
	"path"
	"slices"
	"strings"
)

// List returns the names of a folder's entries on disk, in order. The caller must not change the slice.
func (s *Snapshot) List(folder string) []string { return s.disk.names(folder) }

// Entries returns the names of the files and of the folders within a folder, in order.
// Those are on disk, or else have been added to the snapshot.
func (s *Snapshot) Entries(folder string) (files, folders []string) {
	onDisk := s.disk.listing(folder)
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
