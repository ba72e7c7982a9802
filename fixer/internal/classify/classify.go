// Package classify says what a file is and who reads it: its language, its consumer and that one's releases,
// and what the file is to them. It also tells the files that only look like plain YAML: templates, and
// files that SOPS has encrypted.
package classify

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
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
	// IsValues is true for a file of values that the user gives to the charts. It then has no consumer.
	IsValues bool
	// Installed returns the release of a consumer on this machine. Required returns the releases that a
	// Terraform module allows. They are called only where the answer is needed.
	Installed func(model.Consumer) (model.Release, bool)
	Required  func() (from, to model.Release, found bool)
}

// Identify works out who reads a file.
//
// A consumer that the user names is taken at their word. Otherwise the file's name decides, then what
// owns the file, and last the kinds that it holds: see choose. The releases are those that the user named,
// or those that the file and this machine point to, or else all that yamend knows.
func Identify(file File) Identity {
	f := facts{File: file}
	f.rendered = file.Chart != "" && strings.HasPrefix(file.Name, path.Join(file.Chart, "templates")+"/")
	// The search for other languages is slow, and needless in what Helm renders.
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
	if id.Manifest && id.Unchecked == "" && f.mayRefuseJSONEscapes(name) {
		id.Unchecked = "its escapes such as `\\/`: only JSON has those, and " + string(name) + " may read this as YAML"
	}
	return id
}
