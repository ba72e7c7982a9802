// Package classify says what a file is and who reads it: its language, its consumer and that one's releases,
// and what the file is to them. It also tells the files that only look like plain YAML: templates, and
// files that SOPS has encrypted.
package classify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/document"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

// Language is what a file is written in.
type Language uint8

// The languages.
const (
	YAML Language = iota
	HelmTemplate
	TerraformCode
	// OtherTemplate is a template that yamend has no rules for.
	OtherTemplate
	// HelmText is a template of a chart that is no YAML: its helpers, or its notes.
	HelmText
)

// Setting is what holds for every document of a file: who reads it, and what it is to them.
type Setting struct {
	// Target has no consumer for YAML that is no manifest.
	Target model.Target
	// Asked is true where the user named the consumer, and Exact where its release is known rather than inferred.
	Asked, Exact bool
	// Manifest is true where the documents are meant to be objects, rather than any YAML.
	Manifest bool
	// Partial is true where something else may complete the file, so that it need not be whole.
	Partial bool
	// Patch is true where a kustomization patches with the file.
	Patch bool
	// Kustomization is true for the file that kustomize starts from.
	Kustomization bool
	// Substituted is true where the file has variables, and a Flux Kustomization fills them in.
	Substituted bool
	// OpenTofu is true for Terraform code that OpenTofu runs. The releases are then that one's.
	OpenTofu bool
	// Encrypted is true for a file that SOPS has encrypted.
	Encrypted bool
	// Installs is the Kubernetes release that an installer's file asks for, or 0.
	Installs model.Release
	// PatchesPods is true where such a file names patches, which may change the pods that the installer writes.
	PatchesPods bool
	// KubeletArguments is the text of such a file that holds the kubelet's flags, which override its configuration.
	KubeletArguments string
}

// Range returns the releases of a consumer that count: the target's, or else all.
func (s *Setting) Range(name model.Consumer) model.Target {
	if s.Target.Consumer == name {
		return s.Target
	}
	return consumer.Everything(name)
}

// Concerns reports whether a fault that only some consumers mind could be shown.
func (s *Setting) Concerns(consumers ...model.Consumer) bool {
	return slices.Contains(consumers, s.Target.Consumer) || !s.Asked && s.Manifest
}

// AwaitsValues reports whether the file's variables may yet be filled in. A user who names the consumer says that
// it gets the file as it is, unless Flux is known to come between.
func (s *Setting) AwaitsValues() bool { return !s.Asked || s.Substituted }

// Reader returns the consumer that owns the kind of a document that says nothing of it.
func (s *Setting) Reader() model.Consumer {
	if s.Kustomization || consumer.Named(s.Target.Consumer).IsLastReader() {
		return s.Target.Consumer
	}
	return consumer.Cluster
}

// Identity is all that is known of a file before it is checked.
type Identity struct {
	Setting
	Language Language
	// Basis says how the target was chosen.
	Basis string
	// Owner is the name of the kustomization or Chart.yaml that the file belongs to, or "".
	Owner string
	// Template names the language of a template that is never repaired, or is "".
	Template string
	// Unchecked says what is left out for the whole file, or is "".
	Unchecked string
}

// File is a file to identify, with what its surroundings say of it.
type File struct {
	Name, Text string
	// Pieces are its documents, if it is YAML.
	Pieces []split.Piece
	// Asked is the consumer that the user named, or zero.
	Asked model.Target
	Use   Use
	// Substituted and OpenTofu are as in Setting.
	Substituted, OpenTofu bool
	// Chart is the folder of the chart that holds the file, or "".
	Chart string
	// IsValues is true for a file that the user gives to the charts, whoever is asked for.
	IsValues bool
	// Installed returns the release of a consumer on this machine. Required returns the releases that a
	// Terraform module allows. They are called only where the answer is needed.
	Installed func(model.Consumer) (model.Release, bool)
	Required  func() (from, to model.Release, found bool)
}

// Part is what a kustomization uses a file for. Of several uses, the greatest counts.
type Part uint8

// The parts.
const (
	Unused Part = iota
	// Unknown is the part of a file beside a kustomization that cannot be read.
	Unknown
	// Data is read as it is, or as kustomize's own configuration.
	Data
	Patch
	Resource
)

// Use is how the kustomizations of a workspace use a file.
type Use struct {
	Part Part
	// Owner is the kustomization that names the file.
	Owner string
	// Completed is true where a kustomization adds labels, names or patches to what the file holds.
	Completed bool
	// IsLeftOver is true for a file beside a kustomization that does not name it. It may be a patch that is switched off.
	IsLeftOver bool
	// IsPattern is true for a file that no kustomization names, and that a test compares objects with.
	IsPattern bool
}

// KustomizationNames are the names under which kustomize looks for a folder's kustomization.
var KustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsKustomization reports whether kustomize would read a file of this name as a kustomization.
func IsKustomization(name string) bool { return slices.Contains(KustomizationNames, path.Base(name)) }

// Identify works out who reads a file.
//
// A consumer that the user names is taken at their word. Otherwise the file's name decides, then what
// owns the file, and last the kinds that it holds: see choose. The releases are those that the user named,
// or those that the file and this machine point to, or else all that yamend knows.
func Identify(file File) Identity {
	f := facts{File: file}
	f.rendered = file.Chart != "" && strings.HasPrefix(file.Name, path.Join(file.Chart, "templates")+"/")
	// The search for other languages is slow, and idle in what Helm renders.
	if f.rendered && file.Asked.Consumer == "" && strings.Contains(file.Text, "{{") {
		f.template = GoTemplate
	} else {
		f.template = Template(file.Name, file.Text)
	}
	f.readHeaders()
	f.takeReleaseOnly()

	id := Identity{Owner: file.Use.Owner, Template: f.template}
	id.Asked = f.Asked.Consumer != ""
	id.Substituted, id.OpenTofu = file.Substituted, file.OpenTofu
	id.Encrypted = IsEncrypted(file.Text)
	name := f.choose(&id)
	f.settleLanguage(&id, name)
	if consumer.Named(name).IsInstaller() {
		id.Installs, id.PatchesPods = readInstallation(file.Text)
		id.KubeletArguments = kubeletArguments(file.Text)
	}
	f.settleReleases(&id, name)
	f.settlePart(&id, consumer.Named(name))
	return id
}

// facts are a file and what has been read of it.
type facts struct {
	File
	template string
	// rendered is true for a file under a chart's templates.
	rendered bool
	// holdsObjects is true where some document was meant to be an object.
	holdsObjects bool
	// lastReader is the consumer whose own kinds the file holds, if any, and ownVersions are their API versions.
	lastReader  model.Consumer
	ownVersions []string
	// program is the one whose own file some document is, and holdsOthers is true where another is an object too.
	program     model.Consumer
	holdsOthers bool
	// release is the target that the user named, where only its release counts for this file.
	release model.Target
}

func (f *facts) readHeaders() {
	for _, piece := range f.Pieces {
		if !piece.Filled {
			continue
		}
		text := f.Text[piece.Start:piece.End]
		header := document.ReadHeader(text)
		if isToolsOwn(header, text) {
			continue
		}
		f.holdsObjects = f.holdsObjects || header.IsObject()
		if program := programOf(header, text); program != "" {
			f.program = cmp.Or(f.program, program)
			continue
		}
		f.holdsOthers = f.holdsOthers || header.IsObject()
		if owner := lastReaderOf(header); owner != "" && header.OwnKeys > 0 {
			f.lastReader = owner
			f.ownVersions = append(f.ownVersions, header.APIVersion)
		}
	}
}

// lastReaderOf returns the installer that keeps a document's kind to itself, or "".
// Either word of the header may be misspelt.
func lastReaderOf(header document.Header) model.Consumer {
	owner := consumer.OfGroup(schema.Group(header.APIVersion))
	if owner == consumer.Cluster {
		versions := schema.Versions(header.Kind)
		isOtherProgramsKind := header.APIVersion != "" && !strings.Contains(header.APIVersion, "kube")
		if len(versions) == 0 || isOtherProgramsKind {
			return ""
		}
		owner = versions[0].Reader()
	}
	if !consumer.Named(owner).IsInstaller() {
		return ""
	}
	return owner
}

// HoldsObjects reports whether any document of a text was meant to be an object.
func HoldsObjects(text string) bool {
	f := facts{File: File{Text: text, Pieces: split.Cut(text)}}
	f.readHeaders()
	return f.holdsObjects || f.program != ""
}
