package verify

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// mirror is a private folder that holds parts of the disk in their own places, so that relative paths and links
// still lead where they did. It keeps its first error, and does nothing after that.
type mirror struct {
	root string
	// seen holds the files and folders that have been copied, and copied is how many bytes they count for.
	seen   map[string]bool
	copied int64
	err    error
}

const (
	mostBytes = 256 << 20
	// leastCost is what even an empty file or folder counts for, so that their number is bounded too.
	leastCost = 4 << 10
)

// toolFolders are never copied. With .terraform the copy would reach the module's remote state.
var toolFolders = []string{".git", ".terraform"}

func newMirror() (*mirror, error) {
	root, err := os.MkdirTemp("", "yamend-")
	if err != nil {
		return nil, err
	}
	// The tools quote paths without their links.
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	return &mirror{root: root, seen: map[string]bool{}}, nil
}

// place returns where a path is in the mirror, which gets a link for each that the path passes through.
func (m *mirror) place(path string) string { return m.placeOfResolved(m.resolve(path)) }

func (m *mirror) placeOfResolved(path string) string {
	return filepath.Join(m.root, "disk", strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// resolve returns a path as an absolute one without links, and makes each of those links in the mirror.
func (m *mirror) resolve(path string) string {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		m.err = cmp.Or(m.err, err)
		path = filepath.Join(m.resolve(cmp.Or(here, m.root)), path)
	}
	path = filepath.Clean(path)
	if filepath.Dir(path) == path {
		return path
	}
	path = filepath.Join(m.resolve(filepath.Dir(path)), filepath.Base(path))
	if _, err := os.Readlink(path); err != nil {
		return path
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path // a dangling link is left out, and the consumer reports it
	}
	m.link(m.placeOfResolved(path), m.placeOfResolved(target))
	return target
}

func (m *mirror) link(place, target string) {
	if _, err := os.Lstat(place); err != nil && m.err == nil {
		m.err = cmp.Or(os.MkdirAll(filepath.Dir(place), 0o700), os.Symlink(target, place))
	}
}

func (m *mirror) write(place string, content []byte) {
	if m.err == nil {
		m.err = cmp.Or(os.MkdirAll(filepath.Dir(place), 0o700), os.WriteFile(place, content, 0o600))
	}
}

// add copies a file, or a folder with all that it holds and links to. What cannot be read is left out.
func (m *mirror) add(path string) {
	path = m.resolve(path)
	info, err := os.Stat(path)
	// A project may hold the folder of temporary files, and so this mirror and others.
	isMirror := filepath.Dir(path) == filepath.Dir(m.root) && isMirrorName(filepath.Base(path))
	if err != nil || m.err != nil || m.seen[path] || isMirror {
		return
	}
	m.seen[path] = true
	m.copied += max(info.Size(), leastCost)
	switch {
	case m.copied > mostBytes:
		m.err = fmt.Errorf("the project holds more than %d MiB, too much to copy", mostBytes>>20)
	case info.IsDir():
		m.err = os.MkdirAll(m.placeOfResolved(path), 0o700)
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if !slices.Contains(toolFolders, entry.Name()) {
				m.add(filepath.Join(path, entry.Name()))
			}
		}
	case info.Mode().IsRegular():
		if content, err := os.ReadFile(path); err == nil {
			m.write(m.placeOfResolved(path), content)
		}
	}
}

func isMirrorName(name string) bool { return strings.TrimRight(name, "0123456789") == "yamend-" }

// layOver puts a file's own text in the place of the disk's.
func (m *mirror) layOver(file model.File) { m.write(m.place(file.Path), file.Bytes()) }

// layOverCopies is layOver for those of some files that have been copied.
func (m *mirror) layOverCopies(files []model.File) {
	for _, file := range files {
		if m.seen[m.resolve(file.Path)] {
			m.layOver(file)
		}
	}
}

// linkNeighbours lets paths such as `../manifests/a.yaml` lead from the folders of some copied files to the disk
// itself, where the mirror has nothing. It comes last, since a write could go through these links.
func (m *mirror) linkNeighbours(files ...string) {
	const mostLevels = 4
	above := map[string]bool{}
	for _, file := range files {
		folder := m.resolve(filepath.Dir(file))
		for range mostLevels {
			_, err := os.Lstat(filepath.Join(folder, ".git"))
			folder = filepath.Dir(folder)
			if err == nil || folder == filepath.Dir(m.root) || folder == filepath.Dir(folder) {
				break
			}
			above[folder] = true
		}
	}
	if m.err != nil {
		return
	}
	for folder := range above {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			neighbour := filepath.Join(folder, entry.Name())
			// The place may be taken, or the system may allow no links. The tool then says what it misses.
			if !slices.Contains(toolFolders, entry.Name()) {
				_ = os.Symlink(neighbour, m.placeOfResolved(neighbour))
			}
		}
	}
}
