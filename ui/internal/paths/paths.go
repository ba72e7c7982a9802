// Package paths turns the paths of a command line into the files to check.
package paths

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Entry is a file to check, or a path that could not be read.
type Entry struct {
	Path string
	// Found is true for a file that came from a folder, rather than being named.
	Found bool
	// Piped is true for standard input. Its path is only the name that it goes by.
	Piped bool
	Err   error
}

// Expand lists the files of some paths in order, each once. A folder gives its YAML and Terraform files and
// its manifests in JSON, except those that git ignores and does not track.
// The excluded globs are in the form of .gitignore lines.
func Expand(paths, excluded []string) []Entry { return withoutOtherFiles(list(paths, excluded)) }

// InProject lists the files of a project's folder, and drops those named entries that lie in it and are none of them.
func InProject(folder string, named []Entry, excluded []string) (kept []Entry, project []string, err error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, nil, fmt.Errorf("%s is no folder", folder)
	}
	all := Expand([]string{folder}, excluded)
	disk := NewDisk()
	isListed := map[string]bool{}
	for _, entry := range all {
		isListed[disk.Locate(entry.Path)] = true
	}
	kept = slices.DeleteFunc(named, func(entry Entry) bool {
		name := disk.Locate(entry.Path)
		isInside := strings.HasPrefix(name, disk.Locate(folder)+"/")
		return isInside && entry.Err == nil && !entry.Piped && !isListed[name]
	})
	return kept, Readable(all), nil
}

// Definitions lists the files of a path that may define kinds. It keeps all JSON, since that may be a schema.
func Definitions(path string) []Entry { return list([]string{path}, nil) }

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

// mayBeManifest reports whether files of such a name are mostly something else, so that only the text can tell.
// kubeadm's kubeconfigs end in .conf.
func mayBeManifest(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return filepath.Base(name) == "kubeconfig" || slices.Contains([]string{".json", ".conf", ".kubeconfig"}, extension)
}

// withoutOtherFiles drops what was found in a folder, might have been a manifest, and is none.
func withoutOtherFiles(entries []Entry) []Entry {
	var found []string
	for _, entry := range entries {
		if entry.IsInDoubt() {
			found = append(found, entry.Path)
		}
	}
	isManifest := map[string]bool{}
	for _, path := range fixer.Manifests(found) {
		isManifest[path] = true
	}
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.IsInDoubt() && !isManifest[entry.Path] })
}

// IsInDoubt reports whether a file came from a folder, and only its text can tell whether it is a manifest.
func (e Entry) IsInDoubt() bool { return e.Found && mayBeManifest(e.Path) }

// Readable returns the paths of the entries that have no error.
func Readable(entries []Entry) []string {
	var paths []string
	for _, entry := range entries {
		if entry.Err == nil {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

// Check is Workspace.CheckEach for entries. One that has an error is not read, and gives that error.
func Check(ctx context.Context, workspace *fixer.Workspace, entries []Entry, do func(int, *fixer.Report, error)) {
	var indexes []int
	for i, entry := range entries {
		if entry.Err != nil {
			do(i, nil, entry.Err)
		} else {
			indexes = append(indexes, i)
		}
	}
	workspace.CheckEach(ctx, Readable(entries), func(i int, report *fixer.Report, err error) {
		do(indexes[i], report, err)
	})
}
