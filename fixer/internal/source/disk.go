package source

import (
	"io/fs"
	"path"

	"github.com/yamend/yamend/fixer/internal/once"
	"github.com/yamend/yamend/model"
)

// disk puts each question to the file system once, and remembers the answer.
type disk struct {
	// fsys is nil where nothing surrounds the edited files.
	fsys fs.FS

	file    func(name string) loaded
	bytes   func(name string) string
	info    func(name string) fs.FileInfo
	names   func(folder string) []string
	listing func(folder string) listing

	identities identities
}

type loaded struct {
	file model.File
	err  error
}

// listing is what a folder holds on disk.
type listing struct{ files, folders []string }

func newDisk(fsys fs.FS) *disk {
	d := &disk{fsys: fsys}
	d.file = once.Each(d.readFile)
	d.bytes = once.Each(d.readBytes)
	d.info = once.Each(d.readInfo)
	d.names = once.Each(d.readNames)
	d.listing = once.Each(d.readListing)
	d.identities.byName = map[string]string{}
	d.identities.alike = map[stamp][]metFile{}
	return d
}

// stat returns what the file system says of a name, or nil where nothing stands there.
func (d *disk) stat(name string) fs.FileInfo {
	if d.fsys == nil {
		return nil
	}
	return d.info(name)
}

func (d *disk) readInfo(name string) fs.FileInfo {
	info, _ := fs.Stat(d.fsys, name) // what cannot be asked about is as good as missing
	return info
}

func (d *disk) readFile(name string) loaded {
	if d.fsys == nil {
		return loaded{err: fs.ErrNotExist}
	}
	file, err := model.LoadFS(d.fsys, name)
	return loaded{file, err}
}

func (d *disk) readBytes(name string) string {
	info := d.stat(name)
	if info == nil || !info.Mode().IsRegular() || info.Size() > model.MaxFileSize {
		return ""
	}
	data, _ := fs.ReadFile(d.fsys, name) // an unreadable file has nothing to tell
	return string(data)
}

func (d *disk) readFolder(folder string) []fs.DirEntry {
	if d.fsys == nil {
		return nil
	}
	entries, _ := fs.ReadDir(d.fsys, folder) // an unreadable folder has nothing to tell
	return entries
}

func (d *disk) readNames(folder string) []string {
	entries := d.readFolder(folder)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = path.Join(folder, entry.Name())
	}
	return names
}

// readListing counts a symbolic link as what it leads to.
func (d *disk) readListing(folder string) listing {
	var made listing
	for _, entry := range d.readFolder(folder) {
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
