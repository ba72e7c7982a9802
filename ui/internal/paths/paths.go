// Package paths turns the paths of a command line into the files to check.
package paths

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Entry is a file to check, or a path that could not be read.
type Entry struct {
	Path string
	// Found is true for a file that came from a folder, rather than being named.
	Found bool
	Err   error
}

// Expand lists the files of some paths in order, each once. A folder gives its YAML, JSON and
// Terraform files, less those that git ignores. The excluded globs are in the form of .gitignore lines.
func Expand(paths, excluded []string) []Entry {
	w := walker{excluded: parseIgnores("", strings.Join(excluded, "\n")), seen: map[string]bool{}}
	for _, path := range paths {
		if info, err := os.Stat(path); path != Stdin && err == nil && info.IsDir() {
			absolute, _ := filepath.Abs(path)
			w.walk(path, filepath.ToSlash(absolute), inheritedIgnores(absolute))
		} else if !w.excludes(path, false) {
			w.add(Entry{Path: path})
		}
	}
	return w.entries
}

type walker struct {
	excluded ignores
	entries  []Entry
	seen     map[string]bool
}

func (w *walker) add(entry Entry) {
	if clean := filepath.Clean(entry.Path); !w.seen[clean] {
		w.seen[clean], w.entries = true, append(w.entries, entry)
	}
}

// excludes reports whether a glob matches a path or a folder above it.
func (w *walker) excludes(name string, isFolder bool) bool {
	for name = filepath.ToSlash(filepath.Clean(name)); len(w.excluded) > 0 && name != path.Dir(name); name, isFolder = path.Dir(name), true {
		if w.excluded.match("/"+strings.TrimPrefix(name, "/"), isFolder) {
			return true
		}
	}
	return false
}

// walk follows links to files, but none to a folder, so that no loop can hold it.
func (w *walker) walk(folder, absolute string, ignored ignores) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.add(Entry{Path: folder, Err: fmt.Errorf("%s: %w", folder, cmp.Or(errors.Unwrap(err), err))})
		return
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" }) {
		ignored = slices.Concat(ignored, readIgnores(absolute))
	}
	for _, entry := range entries {
		name, inner := filepath.Join(folder, entry.Name()), path.Join(absolute, entry.Name())
		switch {
		case ignored.match(inner, entry.IsDir()) || w.excludes(name, entry.IsDir()):
		case entry.IsDir():
			if !slices.Contains([]string{".git", ".terraform", "node_modules"}, entry.Name()) {
				w.walk(name, inner, ignored)
			}
		case isCandidate(entry.Name()) && (entry.Type().IsRegular() || leadsToFile(name)):
			w.add(Entry{Path: name, Found: true})
		}
	}
}

func leadsToFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func isCandidate(name string) bool {
	return name == "Kustomization" || slices.Contains([]string{".yaml", ".yml", ".tf", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// Load reads an entry. It returns false, and no error, for JSON from a folder that holds no manifest.
func (e Entry) Load() (model.File, bool, error) {
	if e.Err != nil {
		return model.File{}, false, e.Err
	}
	file, err := model.Load(e.Path)
	if e.Found && strings.EqualFold(filepath.Ext(e.Path), ".json") && !holdsManifest(file.Text) {
		return model.File{}, false, nil
	}
	return file, err == nil, err
}

// holdsManifest looks for the header's keys in the outermost object, without needing the JSON to be whole.
func holdsManifest(text string) bool {
	found, depth := 0, 0
	for at := 0; at < len(text) && found < 2; at++ {
		switch text[at] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			end, _ := outline.QuoteEnd(text, at)
			if word := text[at:end]; depth == 1 && (word == `"apiVersion"` || word == `"kind"`) {
				found++
			}
			at = end - 1
		}
	}
	return found == 2
}

// Disk is the machine's file system. Its names are absolute paths with no leading slash.
type Disk struct{}

// Locator returns the function that gives a path its name on the Disk.
func Locator() func(string) string {
	here, _ := os.Getwd() // with no working folder, only absolute paths lead anywhere
	return func(name string) string {
		if !filepath.IsAbs(name) {
			name = filepath.Join(here, name)
		}
		return strings.TrimPrefix(filepath.ToSlash(filepath.Clean(name)), "/")
	}
}

func native(name string) string {
	if runtime.GOOS == "windows" {
		return filepath.FromSlash(name)
	}
	return "/" + name
}

// Open implements fs.FS.
func (Disk) Open(name string) (fs.File, error) { return os.Open(native(name)) }

// Stat implements fs.StatFS, so that asking about a FIFO does not open it.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(native(name)) }
