package classify

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// choose returns the consumer of a file, or "" where it has none, and records the basis.
// The first case that fits decides.
func (f *facts) choose(id *Identity) model.Consumer {
	asked := f.Asked.Consumer
	infer := func(name model.Consumer, basis string) model.Consumer {
		if asked != "" {
			id.Basis = "as asked"
			return asked
		}
		id.Basis = basis
		return name
	}
	isNoManifest := f.Use.Part == Data || (f.Chart != "" || f.Use.Part == Patch) && !f.holdsObjects
	switch {
	case f.IsValues:
		id.Basis = "values of a chart"
		return ""
	case f.isTerraformCode():
		return infer(model.Terraform, "by the file's name")
	case f.isKustomization() && asked == "" && f.template != "" && !f.rendered:
		return infer("", "a template")
	case f.isKustomization() && asked == consumer.Cluster:
		id.Basis = "as `kubectl apply -k` reads it"
		return model.Kustomize
	case f.isKustomization():
		return infer(model.Kustomize, "by the file's name")
	case f.mayBeHelmTemplate():
		return infer(model.Helm, "a chart owns the file")
	case f.isChartMaterial():
		id.Basis = "a template"
		return ""
	case f.Use.IsPattern:
		return infer("", "a test compares objects with it")
	case f.isProgramFile():
		return infer(f.program, "by its kind")
	case isNoManifest:
		id.Basis = "no manifest"
		return ""
	case f.template != "":
		return infer("", "a template")
	case f.Use.Part > Unknown:
		return infer(model.Kustomize, "a kustomization names the file")
	case f.lastReader != "":
		return infer(f.lastReader, "by its kinds")
	case f.holdsObjects:
		return infer(consumer.Cluster, "by its kinds")
	}
	return infer("", "no manifest")
}

// OnlyReaderOf returns the one consumer that can read a file of some name, or "" where the name does not tell.
func OnlyReaderOf(name string) model.Consumer {
	switch {
	case hclcode.IsCode(name):
		return model.Terraform
	case IsKustomization(name):
		return model.Kustomize
	}
	return ""
}

func (f *facts) isTerraformCode() bool { return OnlyReaderOf(f.Name) == model.Terraform }

// mayBeHelmTemplate reports whether a chart renders the file, or the user says so of a file that no chart holds.
func (f *facts) mayBeHelmTemplate() bool {
	return f.rendered || f.Asked.Consumer == model.Helm && f.Chart == ""
}

// isChartMaterial reports whether a template lies among a chart's other files, which reach a cluster only through
// `tpl`. Helm sends those under crds/ as they are.
func (f *facts) isChartMaterial() bool {
	return f.Chart != "" && f.template != "" && !strings.HasPrefix(f.Name, path.Join(f.Chart, "crds")+"/")
}

func (f *facts) isHelmText() bool {
	return f.rendered && (strings.HasPrefix(path.Base(f.Name), "_") || strings.HasSuffix(f.Name, "NOTES.txt"))
}

// settleLanguage records the language. Helm's templates and Terraform's code have rules of their own,
// whose fixes know the language, so they do not count among the templates that are never repaired.
func (f *facts) settleLanguage(id *Identity, name model.Consumer) {
	goesToHelm := name == model.Helm && f.mayBeHelmTemplate() && !f.isKustomization()
	hasActions := goesToHelm && strings.Contains(f.Text, "{{")
	couldBeGo := f.template == "" || f.template == GoTemplate || f.template == AnyTemplate
	switch {
	case f.isTerraformCode():
		id.Language, id.Template = TerraformCode, ""
	case goesToHelm && f.isHelmText():
		id.Language, id.Template = HelmText, ""
	case hasActions && (f.rendered || couldBeGo):
		id.Language, id.Template = HelmTemplate, ""
	case hasActions, name == "" && f.template != "":
		id.Language = OtherTemplate
	}
	if f.rendered {
		id.Owner = path.Join(f.Chart, "Chart.yaml")
	}
}

// settlePart records what the file is to its consumer.
func (f *facts) settlePart(id *Identity, reader consumer.Consumer) {
	id.Kustomization = f.isKustomization() && reader.Name == model.Kustomize
	id.Manifest = reader.Name != "" && (!reader.TakesAnyYAML || f.holdsObjects)
	id.Patch = f.Use.Part == Patch
	// A consumer that passes objects on to a cluster is often given a part of one.
	givenAPart := id.Asked && reader.PassesOn && !id.Kustomization
	isLaidOver := isNodePatch(f.Name) || reader.IsInstaller() && isDropIn(f.Name)
	id.Partial = id.Patch || f.Use.Completed || givenAPart || isLaidOver
	if f.Use.Part == Unknown && id.Manifest && !id.Kustomization && !reader.IsLastReader() {
		id.Partial = true
		id.Unchecked = "whether it is whole: it may be a patch of the " + path.Base(f.Use.Owner) +
			" above it, which cannot be read"
	}
}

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
		if newest == nil || served.To == 0 || newest.To != 0 && served.To > newest.To {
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
