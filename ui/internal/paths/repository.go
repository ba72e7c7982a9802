package paths

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// gitView is what git would leave out of one folder.
type gitView struct {
	ignored ignores
	// isIgnored is true within a folder that is itself ignored.
	isIgnored bool
	// tracked returns the absolute paths of the repository's files, in order. It is nil outside a repository.
	tracked func() []string
}

// viewAbove returns the view from the folder above one. That has no ignores unless it lies within a repository.
func viewAbove(folder string) gitView {
	var all ignores
	for !isRepository(folder) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return gitView{}
		}
		folder, all = parent, slices.Concat(readIgnores(parent), all)
	}
	view := viewOfRepository(filepath.ToSlash(folder))
	view.ignored = all
	return view
}

func isRepository(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// viewOfRepository starts afresh: the .gitignore files of an outer repository do not count within another.
func viewOfRepository(root string) gitView {
	return gitView{tracked: sync.OnceValue(func() []string {
		var names []string
		for _, name := range readIndex(gitFolder(filepath.FromSlash(root))) {
			names = append(names, path.Join(root, name))
		}
		slices.Sort(names)
		return names
	})}
}

// gitFolder returns where git keeps a repository's index. In a worktree or a submodule, a file points there.
func gitFolder(root string) string {
	folder := filepath.Join(root, ".git")
	pointer, isPointer := strings.CutPrefix(string(readRegular(folder)), "gitdir: ")
	if !isPointer {
		return folder
	}
	pointer = strings.TrimRight(pointer, "\r\n")
	if filepath.IsAbs(pointer) {
		return pointer
	}
	return filepath.Join(root, pointer)
}

// entering returns the view within a folder, given that folder's entries.
func (v gitView) entering(folder string, entries []os.DirEntry) gitView {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == name })
	}
	if has(".git") {
		v = viewOfRepository(folder)
	}
	if has(".gitignore") {
		v.ignored = slices.Concat(v.ignored, readIgnores(folder))
	}
	return v
}

// toolFolders hold what other programs have fetched or keep for themselves.
var toolFolders = []string{".terraform", "node_modules"}

// ignores reports whether an entry is left out, unless it is tracked.
func (v gitView) ignores(name string, isFolder bool) bool {
	return v.isIgnored || isFolder && slices.Contains(toolFolders, path.Base(name)) || v.ignored.match(name, isFolder)
}

// tracks reports whether git tracks a file, or any within a folder.
func (v gitView) tracks(name string) bool {
	if v.tracked == nil {
		return false
	}
	names := v.tracked()
	_, isTracked := slices.BinarySearch(names, name)
	next, _ := slices.BinarySearch(names, name+"/")
	return isTracked || next < len(names) && strings.HasPrefix(names[next], name+"/")
}
