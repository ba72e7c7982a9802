// Package project knows what surrounds a file: the charts and kustomizations that own it and
// the CRDs that describe it. It reads through an fs.FS, and only when something is asked.
package project

import (
	"io/fs"
	"iter"
	"path"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Project is safe for concurrent use. All names are slash-separated paths in its file system.
type Project struct {
	fsys fs.FS
	// names are the files being checked, and definitions those whose CRDs are known to be the cluster's.
	names, definitions []string

	charts sync.Map // folder → the folder of its chart, or ""
	uses   func() *kustomizations
	crds   func() *Definitions
}

// New makes the project of some files. With a nil file system, nothing surrounds them.
func New(fsys fs.FS, names, definitions []string) *Project {
	p := &Project{fsys: fsys, names: names, definitions: definitions}
	p.uses, p.crds = sync.OnceValue(p.indexKustomizations), sync.OnceValue(p.indexDefinitions)
	return p
}

// OnDisk reports whether there are any files to look at.
func (p *Project) OnDisk() bool { return p.fsys != nil }

// Stat returns a file's information, or nil where there is no such file.
func (p *Project) Stat(name string) fs.FileInfo {
	if p.fsys == nil {
		return nil
	}
	info, err := fs.Stat(p.fsys, name)
	if err != nil {
		return nil
	}
	return info
}

// Read returns the text of a regular file, and false where it has none to give.
func (p *Project) Read(name string) (string, bool) {
	if info := p.Stat(name); info == nil || !info.Mode().IsRegular() || info.Size() > model.MaxFileSize {
		return "", false
	}
	raw, err := fs.ReadFile(p.fsys, name)
	if err != nil {
		return "", false
	}
	file, err := model.Decode(name, raw)
	return file.Text, err == nil
}

// roots yields the root of each document of a file, and nil for one that does not parse.
func (p *Project) roots(name string) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		text, _ := p.Read(name)
		for _, piece := range split.Cut(text) {
			if !piece.Filled {
				continue
			}
			parsed, err := tree.Parse(text[piece.Start:piece.End])
			if err != nil {
				parsed = &tree.Tree{}
			}
			if !yield(parsed.Root) {
				return
			}
		}
	}
}

// FirstDocument returns the root of a file's first document, or nil.
func (p *Project) FirstDocument(name string) *tree.Node {
	for root := range p.roots(name) {
		return root
	}
	return nil
}

// Objects names the objects that a file defines, as in "apps/v1 Deployment shop/web".
func (p *Project) Objects(name string) []string {
	var ids []string
	for root := range p.roots(name) {
		if object := root.Get("metadata", "name").Text(); object != "" {
			ids = append(ids, root.Get("apiVersion").Text()+" "+root.Get("kind").Text()+" "+path.Join(root.Get("metadata", "namespace").Text(), object))
		}
	}
	return ids
}

// HoldsStaticPods reports whether a folder is one that a kubelet runs pods from.
func (p *Project) HoldsStaticPods(folder string) bool {
	return path.Base(folder) == "manifests" && (path.Base(path.Dir(folder)) == "kubernetes" || p.Stat(path.Join(folder, "kube-apiserver.yaml")) != nil)
}

// List returns the names of a folder's entries, in order.
func (p *Project) List(folder string) []string {
	if p.fsys == nil {
		return nil
	}
	entries, _ := fs.ReadDir(p.fsys, folder) // an unreadable folder has nothing to tell
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = path.Join(folder, entry.Name())
	}
	return names
}

// Chart returns the folder of the chart that holds a file, and whether Helm renders the file.
func (p *Project) Chart(name string) (folder string, rendered bool) {
	folder = p.chartOf(path.Dir(name))
	return folder, folder != "" && strings.HasPrefix(name, path.Join(folder, "templates")+"/")
}

func (p *Project) chartOf(folder string) string {
	if chart, ok := p.charts.Load(folder); ok {
		return chart.(string)
	}
	chart := ""
	if p.Stat(path.Join(folder, "Chart.yaml")) != nil {
		chart = folder
	} else if parent := path.Dir(folder); parent != folder {
		chart = p.chartOf(parent)
	}
	p.charts.Store(folder, chart)
	return chart
}
