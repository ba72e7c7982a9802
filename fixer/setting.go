package fixer

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/project"
	"github.com/yamend/yamend/fixer/internal/rules/terraform"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// language is what a file is written in.
type language uint8

const (
	yamlLanguage language = iota
	helmTemplate
	// otherTemplate is a template that yamend has no rules for.
	otherTemplate
	terraformLanguage
)

// choose works out who reads a file, in which releases, and what the file is to them.
func (r *run) choose() {
	asked, c := r.checker.options.Target, r.context
	c.Asked, c.Exact = asked.Consumer != "", asked.To != 0
	c.Kustomization = project.IsKustomization(c.Name)
	use := c.Project.UseOf(c.Name)
	c.Patch = use.Part == project.Patch
	c.Partial = c.Patch || use.Completed
	chart, rendered := c.Project.Chart(c.Name)
	c.Encrypted = classify.IsEncrypted(r.text)
	r.template = classify.Template(c.Name, r.text)
	hasActions := strings.Contains(r.text, "{{")

	consumer, basis := asked.Consumer, "as asked"
	infer := func(inferred model.Consumer, why string) {
		if !c.Asked {
			consumer, basis = inferred, why
		}
	}
	switch {
	case path.Ext(c.Name) == ".tf":
		r.language = terraformLanguage
		infer(model.Terraform, "by the file's name")
	case c.Kustomization:
		if infer(model.Kustomize, "by the file's name"); consumer == model.Kubectl {
			consumer, basis = model.Kustomize, "as `kubectl apply -k` reads it"
		}
	case rendered || consumer == model.Helm && chart == "":
		if infer(model.Helm, "a chart owns the file"); consumer == model.Helm && hasActions {
			r.language = helmTemplate
		}
	case use.Part == project.Data || chart != "" && !isManifest(r.text) || c.Patch && !isManifest(r.text):
		consumer, basis = "", "no manifest"
	case c.Asked:
	case r.template != "":
		r.language, basis = otherTemplate, "a template"
	case use.Part != project.Unused:
		infer(model.Kustomize, "a kustomization names the file")
	case isKubeadm(r.text):
		infer(model.Kubeadm, "by its kinds")
	case isManifest(r.text):
		infer(model.Kubectl, "by its kinds")
	default:
		basis = "no manifest"
	}
	if consumer == "" && r.template != "" {
		r.language = otherTemplate
	}
	// Helm's templates and Terraform's code have rules of their own, whose fixes know the language.
	if r.language == helmTemplate && (rendered || couldBeHelm(r.template)) || r.language == terraformLanguage {
		r.template = ""
	} else if r.language == helmTemplate {
		r.language = otherTemplate
	}
	if r.owner = use.Owner; rendered {
		r.owner = path.Join(chart, "Chart.yaml")
	}
	c.Target, r.basis = model.Target{Consumer: consumer}, basis
	if consumer == asked.Consumer && c.Exact {
		c.Target = asked
	} else if consumer != "" {
		r.narrow()
	}
	c.Kustomization = c.Kustomization && consumer == model.Kustomize
	c.Manifest = consumer != "" && (consumer != model.Terraform && consumer != model.TerraformSplit || isManifest(r.text))
	// These pass objects on to a cluster, and are often given a part of one.
	c.Partial = c.Partial || c.Asked && consumer != model.Kubectl && consumer != model.Kubeadm && !c.Kustomization
}

func couldBeHelm(template string) bool {
	return template == "" || template == classify.GoTemplate || template == classify.AnyTemplate
}

// narrow sets the range of releases, where the user named none.
func (r *run) narrow() {
	c := r.context
	releases := c.Target.Consumer.Releases()
	oldest, newest := releases[0], releases[len(releases)-1]
	from, to := oldest, newest
	switch {
	case r.language == terraformLanguage:
		if low, high, ok := terraform.RequiredVersion(c.Project, c.Name, r.text); ok {
			from, to, r.basis = low, high, r.basis+" and required_version"
		}
	case c.Target.Consumer == model.Kubeadm:
		if ask := r.checker.options.Kubeadm; ask != nil {
			if release, ok := ask(); ok {
				from, to, c.Exact, r.basis = release, release, release >= oldest && release <= newest, r.basis+" and the kubeadm on the PATH"
				break
			}
		}
		from, to = kubeadmRange(r.text, oldest, newest)
	}
	c.Target.From, c.Target.To = min(max(from, oldest), newest), min(max(to, oldest), newest)
}

// kubeadmRange returns the releases that fit a file's kubernetesVersion and, if some of those do, its API versions.
func kubeadmRange(text string, from, to model.Release) (model.Release, model.Release) {
	var lives []schema.Life
	for line := range outline.All(text) {
		value := outline.Unquote(line.ValueText())
		switch line.Name() {
		case "kubernetesVersion":
			if release, ok := model.ParseRelease(value[strings.IndexByte(value[:min(len(value), 7)], '-')+1:]); ok && release > 100 {
				from, to = release, release+1
			}
		case "apiVersion":
			if kind := schema.Lookup(value, "ClusterConfiguration"); kind != nil {
				lives = append(lives, kind.Life())
			}
		}
	}
	var newest schema.Life
	for _, life := range lives {
		if newest == (schema.Life{}) || life.To == 0 || newest.To != 0 && life.To > newest.To {
			newest = life
		}
	}
	if newest.To == 0 {
		newest.To = to
	}
	if max(from, newest.From) <= min(to, newest.To) {
		return max(from, newest.From), min(to, newest.To)
	}
	return from, to
}

func isKubeadm(text string) bool {
	if !strings.Contains(text, "Configuration") && !strings.Contains(text, "kubeadm.k8s.io") {
		return false
	}
	for _, piece := range split.Cut(text) {
		document := text[piece.Start:piece.End]
		apiVersion, kind := layout.Header(document)
		versions := schema.Versions(kind)
		named := len(versions) > 0 && versions[0].Reader() == model.Kubeadm && (apiVersion == "" || strings.Contains(apiVersion, "kube"))
		if (named || strings.HasPrefix(apiVersion, "kubeadm.k8s.io/")) && opensWithHeader(document, 1) {
			return true
		}
	}
	return false
}

// isManifest reports whether a file was meant to hold Kubernetes objects, however broken it is.
func isManifest(text string) bool {
	if strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{") {
		return strings.Contains(text, `apiVersion"`) && strings.Contains(text, `kind"`) || strings.Contains(text, "apiVersion:")
	}
	return opensWithHeader(text, 2)
}

// opensWithHeader reports whether enough of an object's own keys stand at the top level of a text.
func opensWithHeader(text string, needed int) bool {
	found, margin, run := map[string]bool{}, -1, true
	for line := range strings.Lines(text) {
		line = withoutDecoration(line)
		body := strings.TrimLeft(line, " \t\u00a0")
		if strings.TrimSpace(body) == "" || body[0] == '#' || strings.HasPrefix(body, "---") {
			continue
		}
		if margin < 0 {
			margin = len(line) - len(body)
		}
		key := strings.ToLower(strings.TrimLeft(body[:strings.IndexAny(body+":", ": \r\n")], `"`))
		header := key == "apiversion" || key == "kind" || key == "metadata" || key == "spec" && len(found) > 0
		// The first lines count wherever they stand, since their indentation may be the fault.
		if header && (run || len(line)-len(body) <= margin) {
			if found[key] = true; len(found) >= needed {
				return true
			}
		}
		run = run && header
	}
	return false
}

// withoutDecoration strips what a paste can put before a line: a colour code, a line number or a diff's sign.
func withoutDecoration(line string) string {
	for strings.Contains(line, "\x1b[") {
		before, after, _ := strings.Cut(line, "\x1b[")
		line = before + after[min(len(after), strings.IndexAny(after+"m", "mK")+1):]
		if len(line) > 1000 {
			break
		}
	}
	if rest := strings.TrimLeft(strings.TrimLeft(line, " "), "0123456789"); len(rest) < len(strings.TrimLeft(line, " ")) && rest != "" {
		return strings.TrimLeft(rest, ":|.\t ")
	}
	return strings.TrimPrefix(line, "+")
}
