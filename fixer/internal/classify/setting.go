package classify

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/model"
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

// Reader returns the consumer that a document is judged for where its own kind does not tell.
func (s *Setting) Reader() model.Consumer {
	if s.Kustomization || consumer.Named(s.Target.Consumer).IsLastReader() {
		return s.Target.Consumer
	}
	return consumer.Cluster
}
