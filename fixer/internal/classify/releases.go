package classify

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// settleReleases records the target.
func (f *facts) settleReleases(id *Identity, name model.Consumer) {
	id.Exact = f.Asked.To != 0
	if name == "" {
		return
	}
	if name == f.Asked.Consumer && id.Exact {
		id.Target = f.Asked
		return
	}
	known := consumer.Everything(name)
	from, to := known.From, known.To
	switch {
	case f.release.To != 0 && slices.Contains(name.Releases(), f.release.To):
		from, to = f.release.From, f.release.To
		id.Exact = true
		id.Basis += ", in the release that was asked for"
	case id.Language == TerraformCode:
		if low, high, found := f.Required(); found {
			from, to = low, high
			id.Basis += " and required_version"
		}
		if id.OpenTofu {
			id.Basis += ", as OpenTofu reads it"
		}
	case consumer.Named(name).IsInstaller():
		if installed, found := f.Installed(name); found {
			from, to = installed, installed
			id.Exact = installed >= known.From && installed <= known.To
			id.Basis += " and the " + string(name) + " on the PATH"
		} else {
			from, to = f.releasesThatFit(id.Installs, from, to)
		}
	}
	within := func(release model.Release) model.Release { return min(max(release, known.From), known.To) }
	id.Target = model.Target{Consumer: name, From: within(from), To: within(to)}
}

// releasesThatFit narrows some releases to those that can install a file's kubernetesVersion and,
// if some of those do, to those that serve the newest of its API versions.
func (f *facts) releasesThatFit(installs, from, to model.Release) (model.Release, model.Release) {
	if installs != 0 {
		from, to = installs, installs+1
	}
	var newest *schema.Life
	for _, apiVersion := range f.ownVersions {
		kind := schema.Lookup(apiVersion, "ClusterConfiguration")
		if kind == nil {
			continue
		}
		served := kind.Life()
		if newest == nil || outlasts(served, *newest) {
			newest = &served
		}
	}
	if newest == nil {
		return from, to
	}
	first, last := max(from, newest.From), to
	if newest.To != 0 {
		last = min(to, newest.To)
	}
	if first > last {
		return from, to
	}
	return first, last
}

// outlasts reports whether one life ends after another, or has no end.
func outlasts(life, other schema.Life) bool {
	return life.To == 0 || other.To != 0 && life.To > other.To
}

// readInstallation returns the release that a file asks to have installed, or 0, and whether it names patches.
func readInstallation(text string) (installs model.Release, patches bool) {
	for line := range outline.All(text) {
		patches = patches || line.Name() == "patches"
		if line.Name() != "kubernetesVersion" {
			continue
		}
		// The release may follow a label, as in `stable-1.34`.
		value := outline.Unquote(line.ValueText())
		value = strings.TrimPrefix(strings.TrimPrefix(value, "stable-"), "latest-")
		release, ok := model.ParseRelease(value)
		if ok && release > 100 { // `stable-1` names no minor release
			installs = release
		}
	}
	return installs, patches
}

// takeReleaseOnly handles a target whose consumer does not read the file, but counts in Kubernetes' releases as the
// file's own does. So `--for kubeadm@1.30` checks an audit policy for the API server of 1.30, and
// `--for kubelet@1.30` a kubeadm file for kubeadm 1.30.
func (f *facts) takeReleaseOnly() {
	asked := f.Asked.Consumer
	namesProgram := slices.Contains(model.Programs(), asked)
	namesKubernetes := asked == model.Kubeadm || asked == consumer.Cluster
	// A chart stays a chart, and is rendered for that release.
	isTemplate := f.rendered && (strings.Contains(f.Text, "{{") || f.isHelmText())
	if asked == consumer.Cluster && isTemplate {
		f.Asked = model.Target{}
	}
	if namesProgram || namesKubernetes && f.isProgramFile() {
		f.release, f.Asked = f.Asked, model.Target{}
	}
}
