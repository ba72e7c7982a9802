// Package paths turns the paths of a command line into the files to check.
package paths

import (
	"context"
	"fmt"
	"os"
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
