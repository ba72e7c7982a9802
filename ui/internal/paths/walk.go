package paths

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// list returns the files that some paths name, and those in their folders that may be ours.
func list(paths, excluded []string) []Entry {
	w := walker{
		disk:     NewDisk(),
		excluded: parseExcludes(excluded),
		places:   map[string]int{},
	}
	for _, path := range paths {
		w.take(path)
	}
	return w.entries
}

type walker struct {
	disk     Disk
	excluded ignores
	entries  []Entry
	// places holds the index of each entry, by its name on the disk.
	places map[string]int
}

// take adds what a path of the command line stands for.
func (w *walker) take(path string) {
	if path == Stdin {
		if !slices.ContainsFunc(w.entries, func(entry Entry) bool { return entry.Piped }) {
			w.entries = append(w.entries, Entry{Path: path, Piped: true})
		}
		return
	}
	info, err := os.Stat(path)
	if err == nil {
		path = safeToClean(path, info)
	}
	if err == nil && info.IsDir() {
		absolute := w.disk.absolute(path)
		if !w.excludesNamed(path, true) {
			w.walk(path, filepath.ToSlash(absolute), viewAbove(absolute))
		}
		return
	}
	if w.excludesNamed(path, false) {
		return
	}
	if err != nil {
		w.addFailure(path, err)
		return
	}
	w.add(Entry{Path: path})
}

// safeToClean returns a path of a file that still leads to it when it is cleaned, as it will be in many places.
// That is the path itself, unless a `..` follows a link: the system then goes up from where the link leads.
func safeToClean(path string, info fs.FileInfo) string {
	if !strings.Contains(path, "..") {
		return path
	}
	cleaned, err := os.Stat(filepath.Clean(path))
	if err == nil && os.SameFile(cleaned, info) {
		return path
	}
	// A file keeps its own name, which may say what it is, even if that is a link too.
	folder, name := filepath.Split(path)
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return path
	}
	return filepath.Join(resolved, name)
}

func (w *walker) add(entry Entry) {
	name := w.disk.Locate(entry.Path)
	place, seen := w.places[name]
	if !seen {
		w.places[name] = len(w.entries)
		w.entries = append(w.entries, entry)
	} else if !entry.Found {
		w.entries[place].Found = false // a file counts as named whether its folder came before or after it
	}
}

// addFailure adds a path that cannot be read. Its error names the path once, without the system call that failed.
func (w *walker) addFailure(path string, err error) {
	// Such a path may clean to that of a sound file, as `a.yaml/` does, so only its spelling tells it apart.
	key := "failed: " + path
	_, seen := w.places[key]
	if seen {
		return
	}
	w.places[key] = len(w.entries)
	w.entries = append(w.entries, Entry{Path: path, Err: fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))})
}

// excludes reports whether a glob matches a path, as it is written or from the working folder.
func (w *walker) excludes(name string, isFolder bool) bool {
	if len(w.excluded) == 0 {
		return false
	}
	matches := func(name string) bool {
		return w.excluded.match("/"+strings.TrimPrefix(filepath.ToSlash(name), "/"), isFolder)
	}
	local, isLocal := w.fromHere(name)
	return matches(filepath.Clean(name)) || isLocal && matches(local)
}

// fromHere returns the way from the working folder to a path, if that lies below it.
func (w *walker) fromHere(name string) (local string, isLocal bool) {
	local, err := filepath.Rel(w.disk.here, w.disk.absolute(name))
	return local, err == nil && filepath.IsLocal(local) && local != "."
}

// excludesNamed reports whether a glob matches a path of the command line, or a folder between it and the working
// folder. Where the project happens to lie on the disk does not count.
func (w *walker) excludesNamed(name string, isFolder bool) bool {
	name = filepath.Clean(name)
	if _, isLocal := w.fromHere(name); !isLocal {
		return !isFolder && w.excludes(name, false)
	}
	return w.excludes(name, isFolder) || w.excludesNamed(filepath.Dir(name), true)
}

// walk follows links to files, but none to a folder, so that no loop can hold it.
func (w *walker) walk(folder, absolute string, git gitView) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.addFailure(folder, err)
		return
	}
	git = git.entering(absolute, entries)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		inner := path.Join(absolute, entry.Name())
		if !entry.IsDir() && !isCandidate(entry.Name()) && !isTemplate(inner) {
			continue
		}
		within := git
		within.isIgnored = git.ignores(inner, entry.IsDir())
		switch {
		case entry.Name() == ".git", within.isIgnored && !git.tracks(inner), w.excludes(name, entry.IsDir()):
		case entry.IsDir():
			w.walk(name, inner, within)
		case entry.Type().IsRegular() || leadsToFile(name):
			w.add(Entry{Path: name, Found: true})
		}
	}
}

func leadsToFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func isCandidate(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	isKnown := slices.Contains([]string{".yaml", ".yml", ".tf", ".tofu"}, extension)
	return name == "Kustomization" || isKnown || mayBeManifest(name)
}

// isTemplate reports whether a file lies under the templates of a chart, where Helm reads it whatever its name.
func isTemplate(absolute string) bool {
	at := strings.LastIndex(absolute, "/templates/")
	if at < 0 || strings.HasPrefix(path.Base(absolute), ".") {
		return false
	}
	_, err := os.Stat(filepath.Join(absolute[:at], "Chart.yaml"))
	return err == nil
}
