package index

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/source"
)

// A Flux Kustomization's path starts at the root of its source, and nothing in a repository says which source it is.
// So a folder counts as a source's root where at least half of that source's paths below it lead somewhere from it.

// fluxRoots holds the evidence for each folder above a Kustomization.
type fluxRoots map[fluxRoot]rootEvidence

type fluxRoot struct{ source, folder string }

// rootEvidence counts the paths below a folder, and those of them that lead somewhere from it.
type rootEvidence struct{ paths, hits int }

// FluxRoot returns the folder that the file's paths into a Flux source start from, if the source is this repository.
func (v *View) FluxRoot(sourceName string) (folder string, found bool) {
	answer := func(x *Index) string { return x.fleet().roots.of(sourceName, v.name) }
	folder = ask(v, question{"flux root", sourceName}, answer, same)
	return folder, folder != ""
}

// of returns the root with the most hits above a file, and of two such the outer one. It returns "" for none.
func (roots fluxRoots) of(sourceName, file string) string {
	best, most := "", 1
	for folder := file; folder != path.Dir(folder); {
		folder = path.Dir(folder)
		evidence := roots[fluxRoot{sourceName, folder}]
		if evidence.hits >= most && 2*evidence.hits >= evidence.paths {
			best, most = folder, evidence.hits
		}
	}
	return best
}

func (x *Index) findFluxRoots(specs []fluxSpec) fluxRoots {
	roots := fluxRoots{}
	for _, spec := range specs {
		// Such a path leads somewhere in any repository.
		if strings.Trim(envsubst.Replace(spec.path, ""), "./") == "" {
			continue
		}
		for folder := path.Dir(spec.file); ; folder = path.Dir(folder) {
			evidence := roots[fluxRoot{spec.source, folder}]
			evidence.paths++
			if len(x.foldersAt(folder, spec.path)) > 0 {
				evidence.hits++
			}
			roots[fluxRoot{spec.source, folder}] = evidence
			if folder == path.Dir(folder) || x.snapshot.Stat(path.Join(folder, ".git")) != source.Missing {
				break
			}
		}
	}
	return roots
}

// mostFolders keeps a path of many variables from leading through the whole disk.
const mostFolders = 200

// foldersAt returns the folders that a path may lead to. A variable stands for any part of one name.
func (x *Index) foldersAt(root, relative string) []string {
	folders := []string{root}
	// Flux does not let a path lead out of its root.
	for step := range strings.SplitSeq(path.Clean("/"+envsubst.Replace(relative, "*")), "/") {
		var next []string
		for _, folder := range folders {
			candidates := []string{path.Join(folder, step)}
			if strings.Contains(step, "*") {
				candidates = slices.DeleteFunc(slices.Clone(x.snapshot.List(folder)), func(name string) bool {
					matches, _ := path.Match(step, path.Base(name)) // a malformed pattern matches nothing
					return !matches || x.snapshot.IsLink(name)
				})
			}
			next = append(next, candidates...)
		}
		folders = slices.DeleteFunc(next, func(name string) bool { return x.snapshot.Stat(name) != source.Folder })
		folders = folders[:min(len(folders), mostFolders)]
	}
	return folders
}
