// Package chart renders a Helm chart as Helm 3.19 and 4.3 do, and keeps the origin of every span of output.
//
// Load reads a chart, and a Renderer renders it with some values. Go's text/template does the work. Before it runs,
// parse.go puts marks into each template, by which trace.go learns what wrote each byte. A chart may come from a
// stranger, so budget.go bounds every step. Nothing here reads the network, the clock or the environment.
package chart

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"
)

// The files that Helm reads by their names.
const (
	MetadataFile = "Chart.yaml"
	ValuesFile   = "values.yaml"
	SchemaFile   = "values.schema.json"

	requirementsFile = "requirements.yaml"
	templatesFolder  = "templates/"
	subchartsFolder  = "charts/"
)

// Chart is a chart as it was loaded. It never changes.
type Chart struct {
	// Folder is the chart's name in the workspace. It is "" for a chart within an archive.
	Folder    string
	Metadata  Metadata
	Defaults  map[string]any
	Templates []*Template
	Subcharts []*Chart
	// Schema is the text of values.schema.json.
	Schema string

	// allDefaults has those of every document of values.yaml. It is nil where there is only one.
	allDefaults map[string]any
	// files returns what a template sees as .Files. Most charts never ask.
	files func() Files
}

// Template is a file under a chart's templates.
type Template struct {
	// Name is relative to the chart, as in "templates/service.yaml".
	Name string
	// Path is the file's name in the workspace. It is "" for a file within an archive.
	Path string
	Text string
}

// IsPartial reports whether Helm only takes the definitions of a template, and does not render it.
func (t *Template) IsPartial() bool { return strings.HasPrefix(path.Base(t.Name), "_") }

// IsNotes reports whether a template is rendered as text for the user, and not as objects.
func (t *Template) IsNotes() bool { return strings.HasSuffix(t.Name, "NOTES.txt") }

// LoadError is a file that keeps Helm from loading the chart.
type LoadError struct {
	// Path is that file's name in the workspace, or that of the archive which holds it.
	Path string
	Err  error
}

func (e *LoadError) Error() string { return path.Base(e.Path) + ": " + e.Err.Error() }

// Key returns the key of a Chart.yaml that is at fault, or "".
func (e *LoadError) Key() string {
	_, rest, _ := strings.Cut(e.Err.Error(), "chart.metadata.")
	key, _, _ := strings.Cut(rest, " ")
	return key
}

func (e *LoadError) Unwrap() error { return e.Err }

// Load reads the chart in a folder, with its subcharts. Its error is a *LoadError.
func Load(disk Disk, folder string) (*Chart, error) {
	all, err := contentsOnDisk(disk, folder)
	if err != nil {
		return nil, &LoadError{path.Join(folder, MetadataFile), err}
	}
	loaded, err := load(all)
	if err != nil {
		return nil, err
	}
	if err := admit(loaded); err != nil {
		return nil, all.fault(MetadataFile, err)
	}
	return loaded, nil
}

func load(from contents) (*Chart, error) {
	if name := from.overLimit(); name != "" {
		return nil, from.fault(name, errTooMuchText)
	}
	c := &Chart{Folder: from.folder, files: sync.OnceValue(from.otherFiles)}
	for _, name := range []string{MetadataFile, requirementsFile} {
		if err := yaml.Unmarshal([]byte(from.text(name)), &c.Metadata); err != nil {
			return nil, from.fault(name, err)
		}
	}
	c.Metadata.APIVersion = cmp.Or(c.Metadata.APIVersion, "v1")
	if err := c.Metadata.validate(); err != nil {
		return nil, from.fault(MetadataFile, err)
	}
	if len(c.Metadata.Dependencies) >= mostInstances {
		return nil, from.fault(MetadataFile, errTooMany)
	}
	if from.has(SchemaFile) {
		c.Schema = from.text(SchemaFile)
	}
	err := c.setDefaults(from.text(ValuesFile))
	if err != nil {
		return nil, from.fault(ValuesFile, err)
	}
	for _, name := range from.names {
		if strings.HasPrefix(name, templatesFolder) {
			c.Templates = append(c.Templates, &Template{Name: name, Path: from.pathOf(name), Text: from.text(name)})
		}
	}
	c.Subcharts, err = loadSubcharts(from)
	return c, err
}

func loadSubcharts(from contents) ([]*Chart, error) {
	var entries []string
	for _, name := range from.names {
		if rest, isWithin := strings.CutPrefix(name, subchartsFolder); isWithin {
			entry, _, _ := strings.Cut(rest, "/")
			entries = append(entries, entry)
		}
	}
	entries = slices.Compact(entries)
	if len(entries) >= mostInstances {
		return nil, from.fault(MetadataFile, errTooMany)
	}
	var subcharts []*Chart
	for _, entry := range entries {
		if strings.ContainsAny(entry[:1], "_.") {
			continue // Helm does not even unpack these, such as the `._` files of macOS
		}
		name := subchartsFolder + entry
		inner := from.under(name)
		if path.Ext(entry) == ".tgz" {
			var err error
			inner, err = from.unpack(name)
			if err != nil {
				return nil, from.fault(name, fmt.Errorf("error unpacking subchart tar: %w", err))
			}
		}
		if !inner.has(MetadataFile) {
			continue
		}
		subchart, err := load(inner)
		if err != nil {
			return nil, err
		}
		subcharts = append(subcharts, subchart)
	}
	return subcharts, nil
}

func (c *Chart) setDefaults(text string) (err error) {
	c.Defaults, err = ParseValues(text)
	c.allDefaults = nil
	if len(ValueDocuments(text)) > 1 {
		c.allDefaults = ParseAllValues(text)
	}
	return err
}

// IsLibrary reports whether the chart only lends its definitions to others.
func (c *Chart) IsLibrary() bool { return strings.EqualFold(c.Metadata.Type, "library") }

// All lists the chart and its subcharts at every depth.
func (c *Chart) All() []*Chart {
	all := []*Chart{c}
	for _, subchart := range c.Subcharts {
		all = append(all, subchart.All()...)
	}
	return all
}

// Missing names the dependencies that are not under charts/, at every depth.
func (c *Chart) Missing() []string {
	var names []string
	for _, each := range c.All() {
		for _, dependency := range each.Metadata.Dependencies {
			if each.subchartFor(dependency) == nil {
				names = append(names, dependency.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// With returns the chart in which a template, or a values.yaml, has another text.
func (c *Chart) With(name, text string) (*Chart, error) {
	changed := *c
	changed.Templates = slices.Clone(c.Templates)
	changed.Subcharts = slices.Clone(c.Subcharts)
	for i, template := range c.Templates {
		if template.Path == name {
			changed.Templates[i] = &Template{Name: template.Name, Path: name, Text: text}
		}
	}
	var err error
	if c.Folder != "" && name == path.Join(c.Folder, ValuesFile) {
		err = changed.setDefaults(text)
	}
	for i := 0; i < len(c.Subcharts) && err == nil; i++ {
		changed.Subcharts[i], err = c.Subcharts[i].With(name, text)
	}
	return &changed, err
}
