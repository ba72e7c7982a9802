package source

import (
	"io/fs"
	"os"
	"sync"
)

// identities tells which names lead to one file, by a symbolic link, a hard link or another spelling.
type identities struct {
	lock sync.Mutex
	// byName holds the identity of each name that was asked about: the first name under which its file was met.
	byName map[string]string
	// alike groups the files that were met. The system can only compare two files, so the groups keep that work small.
	alike map[stamp][]metFile
}

// stamp is the same for all the names of a file, and seldom for two files.
type stamp struct{ size, modified int64 }

type metFile struct {
	name string
	info fs.FileInfo
}

// Identity returns a key that is the same for all the names of one file, and for no other name.
func (s *Snapshot) Identity(name string) string {
	info := s.disk.stat(name)
	if info == nil {
		return name
	}
	return s.disk.identities.of(name, info)
}

func (all *identities) of(name string, info fs.FileInfo) string {
	all.lock.Lock()
	defer all.lock.Unlock()
	identity, known := all.byName[name]
	if !known {
		identity = all.meet(name, info)
		all.byName[name] = identity
	}
	return identity
}

// meet returns the name under which a file was first met, and records it if that is now.
func (all *identities) meet(name string, info fs.FileInfo) string {
	key := stamp{info.Size(), info.ModTime().UnixNano()}
	for _, met := range all.alike[key] {
		if os.SameFile(met.info, info) {
			return met.name
		}
	}
	all.alike[key] = append(all.alike[key], metFile{name, info})
	return name
}

// IsLink reports whether a name is that of a symbolic link.
func (s *Snapshot) IsLink(name string) bool {
	if s.disk.fsys == nil {
		return false
	}
	info, err := fs.Lstat(s.disk.fsys, name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
