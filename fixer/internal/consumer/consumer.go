// Package consumer is the one table of what sets each consumer apart. The engine names no consumer:
// it asks this table. A new one is a row here, beside its public name and its releases in package model.
package consumer

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// Consumer says how one program takes a file.
type Consumer struct {
	Name model.Consumer
	// Groups are the API groups of the program's own kinds. A file of those is checked for it.
	Groups []string
	// Kinds are its own kinds in another consumer's group.
	Kinds []Kind
	// ReadsOwnFile is true for a program that reads the first document of a file, straight from the disk.
	ReadsOwnFile bool
	// PassesOn is true where it hands the objects on to the cluster, whose verdict then counts too.
	PassesOn bool
	// TakesAnyYAML is true where a file need not hold objects.
	TakesAnyYAML bool
	// Noted is true where a fault that only this consumer minds is a note on any manifest,
	// if no consumer was asked for.
	Noted bool
	// Alongside lists the consumers that may read the same file, in the order in which a survey shows them.
	Alongside []model.Consumer

	// OldBoolsAreText, DatesAreTimes and HasNoOctal say where it reads a scalar otherwise than YAML 1.1 does.
	OldBoolsAreText, DatesAreTimes, HasNoOctal bool

	// Signatures are words that give away that this consumer wrote a message, whatever the message says.
	Signatures []string
	// QuotesCluster is true where its messages may hold the API server's.
	QuotesCluster bool
	// CountsLinesInFile is true where a message's line counts from the top of the file, and not of the document.
	CountsLinesInFile bool
}

// Kind is a kind in an API group.
type Kind struct{ Group, Name string }

// Cluster is the consumer that stands for the API server. It owns every kind that no other consumer does.
const Cluster = model.Kubectl

var (
	anyManifest = []model.Consumer{
		model.Kubectl, model.Kustomize, model.Terraform, model.TerraformSplit, model.Helm, model.Kubeadm,
	}
	byFrequency = []model.Consumer{
		model.Kubectl, model.Kubeadm, model.Kustomize, model.TerraformSplit, model.Terraform, model.Helm,
	}
	terraformSigns = []string{"Call to function", "yamldecode", ".tf line", ".tofu line", "terraform"}
)

// table is in the order of how telling the signatures are: a wrapper's message may quote that of the tool within.
var table = []Consumer{
	{
		Name:          model.TerraformSplit,
		PassesOn:      true,
		TakesAnyYAML:  true,
		Noted:         true,
		DatesAreTimes: true,
		HasNoOctal:    true,
		Signatures:    terraformSigns,
	},
	{
		Name:              model.Terraform,
		PassesOn:          true,
		TakesAnyYAML:      true,
		DatesAreTimes:     true,
		HasNoOctal:        true,
		Signatures:        terraformSigns,
		CountsLinesInFile: true,
	},
	{
		Name:          model.Helm,
		QuotesCluster: true,
		PassesOn:      true,
		Signatures: []string{
			"parse error at", "--debug flag", "templates/", "INSTALLATION FAILED", "UPGRADE FAILED",
			"Chart.yaml", "load values.yaml", "chart.metadata", "the following chart(s)",
		},
	},
	{
		Name:       model.Kubeadm,
		Groups:     []string{"kubeadm.k8s.io", "kubelet.config.k8s.io", "kubeproxy.config.k8s.io"},
		Alongside:  []model.Consumer{model.Kubeadm, model.Terraform, model.TerraformSplit},
		Signatures: []string{"kubeadm", "--v=5", "GroupVersionKind /", "strict.go"},
	},
	{
		Name:            model.Kustomize,
		Groups:          []string{"kustomize.config.k8s.io"},
		PassesOn:        true,
		Noted:           true,
		OldBoolsAreText: true,
		DatesAreTimes:   true,
		Signatures:      []string{"accumulating", "ustomiz", "map[interface {}]", "map[string]interface {}"},
	},
	{
		Name:  model.Kubectl,
		Noted: true,
		Signatures: []string{
			"Error from server", "error parsing", "error validating",
			"resource mapping not found", " is invalid", "kubectl",
		},
	},
	{
		Name: model.APIServer,
		Groups: []string{
			"audit.k8s.io", "apiserver.config.k8s.io", "apiserver.k8s.io", "pod-security.admission.config.k8s.io",
			"eventratelimit.admission.k8s.io", "resourcequota.admission.k8s.io",
		},
		Kinds:        []Kind{{"", "EncryptionConfig"}},
		ReadsOwnFile: true,
	},
	{
		Name:         model.Scheduler,
		Groups:       []string{"kubescheduler.config.k8s.io"},
		ReadsOwnFile: true,
	},
	{
		Name:         model.Kubelet,
		Kinds:        []Kind{{"kubelet.config.k8s.io", "CredentialProviderConfig"}},
		ReadsOwnFile: true,
	},
	{
		Name:         model.Client,
		Kinds:        []Kind{{"", "Config"}},
		ReadsOwnFile: true,
	},
}

// All returns every consumer, the one with the most telling signatures first.
func All() []Consumer { return table }

// Named returns a consumer's row. That of no consumer is empty.
func Named(name model.Consumer) Consumer {
	for i := range table {
		if table[i].Name == name {
			return table[i]
		}
	}
	return Consumer{}
}

// OfGroup returns the consumer that owns the kinds of an API group.
func OfGroup(group string) model.Consumer {
	for i := range table {
		if slices.Contains(table[i].Groups, group) {
			return table[i].Name
		}
	}
	return Cluster
}

// OfKind returns the consumer that owns a built-in kind.
func OfKind(group, name string) model.Consumer {
	for i := range table {
		if slices.Contains(table[i].Kinds, Kind{group, name}) {
			return table[i].Name
		}
	}
	return OfGroup(group)
}

// OwnFileReaders lists the programs that read files of their own.
func OwnFileReaders() []model.Consumer {
	var programs []model.Consumer
	for i := range table {
		if table[i].ReadsOwnFile {
			programs = append(programs, table[i].Name)
		}
	}
	return programs
}

// IsLastReader reports whether the consumer reads kinds of its own, which never reach the cluster.
func (c Consumer) IsLastReader() bool { return c.ReadsOwnFile || c.Groups != nil && !c.PassesOn }

// IsInstaller reports whether the consumer reads kinds of its own, in order to set up a release of Kubernetes.
func (c Consumer) IsInstaller() bool { return c.IsLastReader() && !c.ReadsOwnFile }

// Surveyed lists the consumers to ask about a file that is checked for this one.
func (c Consumer) Surveyed() []model.Consumer {
	if c.ReadsOwnFile {
		return []model.Consumer{c.Name}
	}
	if c.Alongside != nil {
		return c.Alongside
	}
	return anyManifest
}

// Everything returns the target that spans all releases of a consumer.
func Everything(name model.Consumer) model.Target {
	releases := name.Releases()
	return model.Target{Consumer: name, From: releases[0], To: releases[len(releases)-1]}
}

// WritersOf returns the consumers that may have written a message, the likeliest first,
// and whether a signature says so. Without one, that is all of them, the commonest first.
func WritersOf(message string) (writers []model.Consumer, isSigned bool) {
	isIn := func(word string) bool { return strings.Contains(message, word) }
	signer := slices.IndexFunc(table, func(row Consumer) bool { return slices.ContainsFunc(row.Signatures, isIn) })
	if signer < 0 {
		return byFrequency, false
	}
	// Two ways of calling one program sign alike.
	for _, row := range table {
		if slices.Equal(row.Signatures, table[signer].Signatures) {
			writers = append(writers, row.Name)
		}
	}
	return writers, true
}
