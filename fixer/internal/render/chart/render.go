package chart

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"text/template"

	"github.com/yamend/yamend/model"
)

// Setting is what a chart is rendered with.
type Setting struct {
	// Values are the user's own, which are laid over the chart's.
	Values map[string]any
	// Kubernetes is the cluster's release. APIVersions, if set, stands in for what that serves.
	Kubernetes  model.Release
	APIVersions VersionSet
	// HasOperators is true where the cluster also serves the well-known custom resources.
	HasOperators bool
	IsHelm4      bool
}

// ReleaseName is that of the release which every chart is rendered as. It is the default of `helm template`.
const ReleaseName = "release-name"

const releaseNamespace = "default"

// Renderer renders one chart, any number of times. It is not safe for concurrent use, and neither are two
// renderers of which one was made from the other.
type Renderer struct {
	Chart *Chart
	*shared
	// reached holds the sites that any rendering has come to.
	reached map[*Site]bool
}

// shared is what a renderer has in common with those that are made from it.
type shared struct {
	templates map[*Template]*parsed
	// texts holds what `tpl` was given.
	texts map[string]*parsed
	sites map[*byte]*Site
	// functions holds those of the library that some template calls, each with its guard.
	functions template.FuncMap
	running   *execution
	// budget is what one rendering may take, and spentInAll is what all have taken.
	budget, spentInAll int
}

// NewRenderer makes the renderer of a chart.
func NewRenderer(c *Chart) *Renderer {
	s := &shared{templates: map[*Template]*parsed{}, texts: map[string]*parsed{}, sites: map[*byte]*Site{}}
	s.budget = mostBytes
	s.functions = template.FuncMap{
		"include":        func(name string, data any) (string, error) { return s.running.include(name, data) },
		"tpl":            func(text string, data any) (string, error) { return s.running.tpl(text, data) },
		printedFunction:  func(value any) (any, error) { return s.running.printed(value) },
		scannedFunction:  func(value any) (any, error) { return value, s.running.spend(surfaceOf(value)) },
		fetchedFunction:  func(value any) (any, error) { return s.running.fetched(value) },
		comparedFunction: func(value any) (any, error) { return s.running.compared(value) },
	}
	return &Renderer{Chart: c, shared: s, reached: map[*Site]bool{}}
}

// With returns a renderer of the chart in which a template, or a values.yaml, has another text.
func (r *Renderer) With(name, text string) (*Renderer, error) {
	changed, err := r.Chart.With(name, text)
	return &Renderer{Chart: changed, shared: r.shared, reached: map[*Site]bool{}}, err
}

// IsWornOut reports whether the renderings so far have taken so long together that no more should be tried.
func (s *shared) IsWornOut() bool { return s.spentInAll > mostInAll }

func (s *shared) parse(t *Template) *parsed {
	if s.templates[t] == nil {
		s.templates[t] = s.learn(parseTemplate(t, t.Text))
	}
	return s.templates[t]
}

func (s *shared) parseText(text string) *parsed {
	if s.texts[text] == nil {
		s.texts[text] = s.learn(parseTemplate(nil, text))
	}
	return s.texts[text]
}

func (s *shared) learn(p *parsed) *parsed {
	maps.Copy(s.sites, p.sites)
	for name := range p.functions {
		if function := library()[name]; function != nil && s.functions[name] == nil {
			s.functions[name] = s.guarded(name, function)
		}
	}
	return p
}

// addTo gives a set of templates the definitions and the functions of the text that a `tpl` was given.
func (s *shared) addTo(set *template.Template, p *parsed) {
	needed := template.FuncMap{}
	for name := range p.functions {
		if function := s.functions[name]; function != nil {
			needed[name] = function
		}
	}
	set.Funcs(needed)
	for name, tree := range p.definitions {
		_, _ = set.AddParseTree(name, tree) // it has no error to return
	}
}

// ParseError returns why a template does not parse, or nil.
func (r *Renderer) ParseError(t *Template) error { return r.parse(t).err }

// Parses reports whether the template of some path parses. So does any other file.
func (r *Renderer) Parses(name string) bool {
	for _, c := range r.Chart.All() {
		for _, t := range c.Templates {
			if t.Path == name {
				return r.ParseError(t) == nil
			}
		}
	}
	return true
}

// Output is what one template gave.
type Output struct {
	// Name is as Helm has it, as in "shop/charts/db/templates/service.yaml".
	Name     string
	Template *Template
	// Scope has the chart that holds the template, and its values as the template saw them.
	Scope
	*Trace
	// Failure is nil where the template was rendered to its end.
	Failure *Failure

	context Values
}

// Render renders the templates that are wanted, in Helm's order. It passes over those that do not parse.
func (r *Renderer) Render(setting Setting, wanted func(*Output) bool) []*Output {
	x := &execution{renderer: r}
	r.running = x
	defer func() { r.spentInAll += x.spent }()
	top, values := resolve(r.Chart, setting)
	c := collector{capabilities: capabilitiesOf(setting), needsFiles: r.mentions("Files", setting.Values), isHelm4: setting.IsHelm4}
	c.collect(top, top.name, nil, values)
	// The parent's definitions come last, and so win.
	slices.SortFunc(c.outputs, func(a, b *Output) int {
		return cmp.Or(cmp.Compare(strings.Count(b.Name, "/"), strings.Count(a.Name, "/")), cmp.Compare(b.Name, a.Name))
	})
	x.set, x.files = r.setOf(c.outputs), c.files
	// Even a rendering of no template has copied the values and gathered the definitions.
	r.spentInAll += measure(values, mostValues) + stepBytes*len(x.set.Templates())
	var outputs []*Output
	for _, output := range c.outputs {
		if !output.Template.IsPartial() && r.ParseError(output.Template) == nil && wanted(output) {
			x.render(output)
			outputs = append(outputs, output)
		}
		if x.left() <= 0 {
			break
		}
	}
	return outputs
}

// mentions reports whether a word stands in a template, or in a value that a `tpl` may render.
func (r *Renderer) mentions(word string, values map[string]any) bool {
	for _, c := range r.Chart.All() {
		hasWord := func(t *Template) bool { return strings.Contains(t.Text, word) }
		if slices.ContainsFunc(c.Templates, hasWord) || holdsWord(c.Defaults, word) {
			return true
		}
	}
	return holdsWord(values, word)
}

func holdsWord(value any, word string) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, word)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return holdsWord(item, word) })
	case map[string]any:
		for _, each := range value {
			if holdsWord(each, word) {
				return true
			}
		}
	}
	return false
}

func (r *Renderer) setOf(outputs []*Output) *template.Template {
	set := template.New("gotpl").Option("missingkey=zero")
	for _, output := range outputs {
		p := r.parse(output.Template)
		if p.err != nil {
			continue
		}
		_, _ = set.AddParseTree(output.Name, p.main) // it has no error to return
		for name, tree := range p.definitions {
			_, _ = set.AddParseTree(name, tree)
		}
	}
	return set.Funcs(r.functions)
}

func (x *execution) render(output *Output) {
	base := strings.TrimSuffix(output.Name, "/"+output.Template.Name)
	output.context["Template"] = Values{"Name": output.Name, "BasePath": path.Join(base, "templates")}
	x.failure = nil
	output.Trace, _ = x.run(x.set.Lookup(output.Name), output.context, true) // the failure has the error
	output.Failure = x.failure
}

// collector lists the templates of the charts that take part, each with what it is to see.
type collector struct {
	capabilities        *capabilities
	needsFiles, isHelm4 bool
	outputs             []*Output
	// files is the most files that any of the charts has.
	files int
}

func (c *collector) collect(i *instance, name string, keys []string, values map[string]any) Values {
	subcharts := map[string]any{}
	context := Values{
		"Chart":        chartObject{Metadata: i.metadata(), IsRoot: keys == nil},
		"Files":        Files{},
		"Capabilities": c.capabilities,
		"Values":       Values(values),
		"Subcharts":    subcharts,
		"Release": map[string]any{
			"Name":      ReleaseName,
			"Namespace": releaseNamespace,
			"IsUpgrade": false,
			"IsInstall": true,
			"Revision":  1,
			"Service":   "Helm",
		},
	}
	if c.isHelm4 {
		context["Chart"] = mapOfFields(reflect.ValueOf(context["Chart"]))
	}
	if c.needsFiles {
		context["Files"] = i.files()
		c.files = max(c.files, len(i.files()))
	}
	for _, child := range i.children {
		own, _ := values[child.name].(map[string]any)
		childKeys := append(slices.Clip(keys), child.name)
		subcharts[child.name] = c.collect(child, name+"/charts/"+child.name, childKeys, own).AsMap()
	}
	for _, t := range i.Templates {
		if !i.IsLibrary() || t.IsPartial() {
			output := &Output{Name: name + "/" + t.Name, Template: t, Scope: Scope{i.Chart, keys, values}}
			output.context = context
			c.outputs = append(c.outputs, output)
		}
	}
	return context
}

// Definitions lists the names that the chart and its subcharts define.
func (r *Renderer) Definitions() []string {
	var names []string
	for _, c := range r.Chart.All() {
		for _, t := range c.Templates {
			names = append(names, sortedKeys(r.parse(t).definitions)...)
		}
	}
	return names
}

// Unreached parts the literal text and the printing actions of a template into those that no rendering has come to,
// and the others. Both are in the order of the text.
func (r *Renderer) Unreached(t *Template) (unreached, reached []*Site) {
	for _, site := range r.parse(t).sites {
		writes := site.Role == Prints || site.Role == Calls
		if !writes && (site.Role != Literal || strings.TrimSpace(t.Text[site.Start:site.End]) == "") {
			continue
		}
		if r.reached[site] {
			reached = append(reached, site)
		} else {
			unreached = append(unreached, site)
		}
	}
	byStart := func(a, b *Site) int { return a.Start - b.Start }
	slices.SortFunc(unreached, byStart)
	slices.SortFunc(reached, byStart)
	return unreached, reached
}
