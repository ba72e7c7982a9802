package project

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// Part is what a kustomization uses a file for.
type Part uint8

// The parts.
const (
	Unused Part = iota
	// Data is read as it is, or as kustomize's own configuration.
	Data
	Patch
	Resource
)

// Use is how the kustomizations of a project use a file.
type Use struct {
	Part Part
	// Owner is the kustomization that names the file.
	Owner string
	// Completed is true where a kustomization adds labels, names or patches to what the file holds.
	Completed bool
}

// Reference is a path in a kustomization.
type Reference struct {
	Node *tree.Node
	Path string
	Part Part
}

// Remote reports whether the path is one that kustomize would fetch.
func (r Reference) Remote() bool {
	host, _, _ := strings.Cut(r.Path, "/")
	return strings.Contains(r.Path, "://") || strings.HasPrefix(r.Path, "git@") || strings.Contains(r.Path, "?ref=") ||
		strings.Contains(r.Path, ".git//") || slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org"}, host)
}

var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsKustomization reports whether kustomize would read a file of this name as a kustomization.
func IsKustomization(name string) bool { return slices.Contains(kustomizationNames, path.Base(name)) }

// KustomizationIn returns the kustomization of a folder, or "".
func (p *Project) KustomizationIn(folder string) string {
	for _, name := range kustomizationNames {
		if name = path.Join(folder, name); p.Stat(name) != nil {
			return name
		}
	}
	return ""
}

// References lists the paths that a kustomization names.
func References(root *tree.Node) []Reference {
	var references []Reference
	add := func(n *tree.Node, part Part) {
		// Some fields take a document in place of a path.
		if text := n.Text(); text != "" && !strings.Contains(text, "\n") && !strings.HasPrefix(text, "{") {
			references = append(references, Reference{n, text, part})
		}
	}
	for _, entry := range root.Entries() {
		for _, item := range entry.Items() {
			switch entry.Name() {
			case "resources", "bases", "components":
				add(item, Resource)
			case "patches", "patchesStrategicMerge", "patchesJson6902":
				add(item, Patch)
				add(item.Get("path"), Patch)
			case "configurations", "crds", "transformers", "generators", "validators":
				add(item, Data)
			case "replacements":
				add(item.Get("path"), Data)
			case "configMapGenerator", "secretGenerator":
				add(item.Get("env"), Data)
				for _, file := range slices.Concat(item.Get("files").Items(), item.Get("envs").Items()) {
					if _, source, named := strings.Cut(file.Text(), "="); named {
						references = append(references, Reference{file, source, Data})
					} else {
						add(file, Data)
					}
				}
			}
		}
	}
	return references
}

type kustomizations struct {
	uses map[string]Use
	// visited says of each kustomization whether it was last followed as part of one that completes objects.
	visited map[string]bool
	// named lists the resources, patches and kustomizations that each kustomization names.
	named map[string][]string
}

// UseOf returns how a file is used by the kustomizations that stand among or above the project's files.
func (p *Project) UseOf(name string) Use { return p.uses().uses[name] }

// Reached returns the files that a kustomization leads to on the local disk, each once.
func (p *Project) Reached(name string) []string {
	reached, seen := []string{name}, map[string]bool{name: true}
	for i := 0; i < len(reached); i++ {
		for _, next := range p.uses().named[reached[i]] {
			if !seen[next] {
				seen[next], reached = true, append(reached, next)
			}
		}
	}
	return reached[1:]
}

func (p *Project) indexKustomizations() *kustomizations {
	index := &kustomizations{map[string]Use{}, map[string]bool{}, map[string][]string{}}
	searched := map[string]bool{}
	for _, name := range p.names {
		for folder := path.Dir(name); !searched[folder]; folder = path.Dir(folder) {
			searched[folder] = true
			if found := p.KustomizationIn(folder); found != "" {
				p.follow(index, found, false)
			}
		}
	}
	return index
}

func (p *Project) follow(index *kustomizations, name string, completed bool) {
	if was, visited := index.visited[name]; visited && (was || !completed) {
		return
	}
	index.visited[name], index.named[name] = completed, nil
	root := p.FirstDocument(name)
	for _, entry := range root.Entries() {
		switch entry.Name() {
		case "labels", "commonLabels", "namespace", "namePrefix", "nameSuffix", "patches", "patchesStrategicMerge",
			"patchesJson6902", "components", "replacements", "vars", "transformers":
			completed = true
		}
	}
	// A component is always part of something larger.
	completed = completed || root.Get("kind").Text() == "Component"
	for _, reference := range References(root) {
		target := path.Join(path.Dir(name), reference.Path)
		info := p.Stat(target)
		if reference.Remote() || info == nil {
			continue
		}
		if info.IsDir() {
			if target = p.KustomizationIn(target); target != "" {
				index.named[name] = append(index.named[name], target)
				p.follow(index, target, completed)
			}
			continue
		}
		use := index.uses[target]
		if reference.Part > use.Part {
			use.Part, use.Owner = reference.Part, name
		}
		use.Completed = use.Completed || completed
		if index.uses[target] = use; reference.Part != Data {
			index.named[name] = append(index.named[name], target)
		}
	}
}
