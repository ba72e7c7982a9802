// Package overlay builds kustomizations with kustomize's own library, and leads from what is built back to the
// line that a person wrote.
//
// Load reads a kustomization and all that it names into a Plan. Plan.Build gives the objects, and Object.Origin
// gives the place that a node of one came from. Plan.Locate finds the step at which a build fails.
//
// The library never sees a kustomization as it was written. It gets a copy that names only files which Load has
// read, so it has no way to the network, the disk or a program: see sandbox.go.
package overlay

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/source"
)

// Files is where a plan is read from.
type Files interface {
	Stat(name string) source.Entry
	Text(name string) string
	Bytes(name string) []byte
	// KustomizationIn returns the kustomization of a folder, or "".
	KustomizationIn(folder string) string
}

// Step is one entry of a kustomization's list.
type Step struct {
	// File is the kustomization, and Field the list's key.
	File, Field string
	Index       int
}

// settings is the field of the step that stands for a kustomization's namespace, prefix, suffix and labels.
const settings = "namespace"

// Plan is a kustomization with all that it leads to. It is not safe for concurrent use.
type Plan struct {
	// Root is the name of the kustomization.
	Root string
	// Steps are those of the root and its components, in the order in which kustomize takes them.
	Steps []Step
	// Named holds the file or the kustomization that each step which names a resource leads to, at every depth.
	Named map[Step]string
	// Resources and Patches are those at every depth, in order.
	Resources []string
	Patches   []*Patch
	// Omitted says what the build goes without, such as a remote base, and Lack how much may be missing for that.
	Omitted []string
	Lack    Lack
	// Missing lists the resources, components and patches that are not there.
	Missing []Step
	// Stop, if set, is why nothing can be built.
	Stop *Stop

	files Files
	depth depth
	// omittedPaths lists the paths that lead to nothing local.
	omittedPaths []string
	// sought names the objects that replacements, generators and `replicas` look for.
	sought []sought
	vars   variables
	layers map[string]*layer
	// texts holds the files that the library may read.
	texts map[string]string
	// open lists the kustomizations that are being read.
	open   []string
	budget budget
	// marks are those that the documents were given, and hasUnmarked is true where one could be given none.
	marks       []mark
	hasUnmarked bool
	// sources holds the documents of each resource that has been parsed.
	sources map[string][]*Document
	// picksVersion holds the answers of Object.MayBePickedByVersion, by API version.
	picksVersion map[string]bool
}

// Lack is what a build may be without.
type Lack uint8

// The lacks, from the least.
const (
	// LacksValues is for a build in which some words are yet to be replaced.
	LacksValues Lack = iota + 1
	// LacksObjects is for one whose objects are whole, but may not be all.
	LacksObjects
	// LacksChanges is for one whose objects may also be incomplete.
	LacksChanges
)

// Stop is why a plan cannot be built.
type Stop struct {
	File, Reason string
	// IsRefusal is true where kustomize refuses the file, and false where yamend will not go on.
	IsRefusal bool
}

// layer is one kustomization as the library will get it.
type layer struct {
	spec types.Kustomization
	// parts adds each step to a kustomization that is being put together.
	parts []part
}

type part struct {
	Step
	addTo func(*types.Kustomization)
}

// depth is how much of a kustomization is read.
type depth uint8

const (
	alone depth = iota
	asNeeded
	whole
)

// Load reads a kustomization.
func Load(files Files, name string) *Plan { return load(files, name, asNeeded) }

// LoadWhole is Load for a reader who wants to see every object in full.
func LoadWhole(files Files, name string) *Plan { return load(files, name, whole) }

// LoadAlone reads a kustomization, but none of the resources that it names. Such a plan cannot be built.
func LoadAlone(files Files, name string) *Plan { return load(files, name, alone) }

func load(files Files, name string, depth depth) *Plan {
	p := &Plan{
		Root:    name,
		Named:   map[Step]string{},
		depth:   depth,
		files:   files,
		layers:  map[string]*layer{},
		texts:   map[string]string{},
		sources: map[string][]*Document{},

		picksVersion: map[string]bool{},
	}
	p.visit(name, true)
	p.admitResources()
	return p
}

// Text returns a file as the plan has read it.
func (p *Plan) Text(name string) string { return p.files.Text(name) }

// IsComponent reports whether the root can be built only as a part of another kustomization.
func (p *Plan) IsComponent() bool {
	return p.layers[p.Root] != nil && p.layers[p.Root].spec.Kind == types.ComponentKind
}

// HasVar reports whether a text names one of the plan's `vars`. Those are left as they are written.
func (p *Plan) HasVar(text string) bool { return p.vars.areIn(text) }

// variables are the names that `vars` declares, as in "$(NAME)".
type variables []string

func (v variables) areIn(text string) bool {
	isNamed := func(name string) bool { return strings.Contains(text, name) }
	return strings.Contains(text, "$(") && slices.ContainsFunc(v, isNamed)
}

// Kustomizations lists the root and all that it leads to, by name.
func (p *Plan) Kustomizations() []string { return slices.Sorted(maps.Keys(p.layers)) }

// sought is an object that a step other than a patch looks for.
type sought struct {
	resid.ResId
	// fieldPaths are those that a replacement reads or writes there.
	fieldPaths []string
}

func (p *Plan) seek(id resid.ResId, fieldPaths ...string) {
	p.sought = append(p.sought, sought{id, fieldPaths})
}

func (p *Plan) omit(what string, lack Lack) {
	p.Lack = max(p.Lack, lack)
	if !slices.Contains(p.Omitted, what) {
		p.Omitted = append(p.Omitted, what)
	}
}

func (p *Plan) stop(file, reason string, isRefusal bool) {
	if p.Stop == nil {
		p.Stop = &Stop{File: file, Reason: reason, IsRefusal: isRefusal}
	}
}

// visit reads one use of a kustomization. The steps of the root and of its components are the plan's own.
func (p *Plan) visit(name string, isOwn bool) {
	if slices.Contains(p.open, name) {
		p.stop(name, "its kustomizations lead back to each other", false)
	}
	text := p.files.Text(name)
	if p.Stop != nil || !p.admit(name, text) {
		return
	}
	if classify.Template(name, text) != "" {
		p.stop(name, "a kustomization is a template", false)
		return
	}
	for _, other := range classify.KustomizationNames {
		if other = path.Join(path.Dir(name), other); other != name && p.files.Text(other) != "" && p.files.Text(other) != text {
			p.stop(name, "Found multiple kustomization files under one folder", true)
			return
		}
	}
	read := &layer{}
	err := read.spec.Unmarshal([]byte(text))
	if err == nil {
		err = read.spec.CheckEmpty()
	}
	if err != nil {
		p.stop(name, err.Error(), true)
		return
	}
	header := types.Kustomization{TypeMeta: read.spec.TypeMeta}
	header.FixKustomization()
	if reasons := header.EnforceFields(); reasons != nil {
		p.stop(name, reasons[0], true)
		return
	}
	p.layers[name] = read
	p.open = append(p.open, name)
	r := reading{Plan: p, layer: read, name: name, isOwn: isOwn}
	r.readAll()
	p.open = p.open[:len(p.open)-1]
}

// local returns the name that a path in a kustomization leads to, and what stands there.
// Whatever is remote or missing is omitted.
func (p *Plan) local(kustomization, written string, lack Lack) (string, source.Entry) {
	if classify.IsRemote(written) {
		p.omittedPaths = append(p.omittedPaths, written)
		p.omit("a remote resource", lack)
		return "", source.Missing
	}
	if path.IsAbs(written) {
		p.omit("a file with an absolute path", lack)
		return "", source.Missing
	}
	name := path.Join(path.Dir(kustomization), written)
	entry := source.Missing
	if written != "" && name != ".." && !strings.HasPrefix(name, "../") {
		entry = p.files.Stat(name)
	}
	if entry == source.Missing {
		p.omittedPaths = append(p.omittedPaths, written)
		p.omit("a missing file", lack)
	}
	return name, entry
}
