package classify

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/hclcode"
	"github.com/yamend/yamend/model"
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
	mayBeOtherYAML := f.Chart != "" || f.Use.Part == Patch
	isNoManifest := f.Use.Part == Data || mayBeOtherYAML && !f.holdsObjects
	switch {
	case f.IsValues, f.isChartsOwnValues():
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

// isChartsOwnValues reports whether a chart's file of values looks like an object, since it lets its users choose
// an `apiVersion` or a `kind`.
func (f *facts) isChartsOwnValues() bool {
	if f.Chart == "" || !f.holdsObjects || f.Use.Part > Unknown {
		return false
	}
	folder, base := path.Dir(f.Name), path.Base(f.Name)
	isForTests := folder == path.Join(f.Chart, "ci") && strings.HasSuffix(base, "-values.yaml")
	return isForTests || folder == f.Chart && strings.HasPrefix(base, "values")
}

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
	couldBePatch := id.Manifest && !id.Kustomization && !reader.IsLastReader()
	if f.Use.Part == Unknown && couldBePatch {
		id.Partial = true
		id.Unchecked = "whether it is whole: it may be a patch of the " + path.Base(f.Use.Owner) +
			" above it, which cannot be read"
	}
}
