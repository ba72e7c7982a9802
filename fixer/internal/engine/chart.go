package engine

import (
	"errors"
	"path"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/render/valueschema"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file checks a chart. It renders that with its own values and the user's, and then with each variant of
// chart_variants.go. chart_examination.go goes through one such case. chart_values.go and chart_value_files.go check
// the values, and chart_links.go the references. chart_failures.go and chart_faults.go trace what is wrong to its
// cause, and chart_trials.go proves the repairs.

// chartCheck is the check of one chart, with its subcharts.
type chartCheck struct {
	built
	others  *index.View
	objects *objectChecker
	// helm judges what keeps Helm itself from rendering.
	helm *run
	// metadata is the name of the Chart.yaml, and name that of the chart as a message shows it.
	metadata, name string
	// missing names the dependencies that are not under charts/.
	missing []string
	// vocabulary returns the words that the message of a failure may show.
	vocabulary func() mend.Vocabulary
	// seen holds the documents whose faults have been reported.
	seen map[string]bool
	// schemas holds each values.schema.json by its text. One that cannot be read is nil.
	schemas map[string]*valueschema.Schema
	// trialsLeft bounds the renderings that test a repair, and isStopped is true once one has met a limit.
	trialsLeft int
	isStopped  bool
}

// mostChartTrials is enough for some twenty slips.
const mostChartTrials = 1500

// builtOfChart returns what the check of its chart says of a file, or nil where no chart is known to read it.
func (w *Workspace) builtOfChart(name string, others *index.View) *builtFile {
	if asked := w.target.Consumer; asked != "" && asked != model.Helm && asked != consumer.Cluster {
		return nil
	}
	folders := []string{others.OutermostChart()}
	if slices.Contains(w.valueFiles, name) {
		folders = w.charts()
	}
	var all *builtFile
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		key := w.keyOf("chart", folder)
		metadata := path.Join(folder, chart.MetadataFile)
		checked := index.Built(others, key, metadata, func(view *index.View) *built { return w.checkChart(view, metadata) })
		own := checked.files[name]
		if all != nil && own != nil {
			own = &builtFile{findings: w.ofBothCharts(all.findings, own.findings), isBuilt: true}
		}
		if own != nil {
			all = own
		}
	}
	return all
}

// restOfChart lists, for a Chart.yaml, the templates and values of its chart.
func (w *Workspace) restOfChart(name string) []string {
	if path.Base(name) != chart.MetadataFile {
		return nil
	}
	loaded, err := chart.Load(w.index.ViewFrom(name), path.Dir(name))
	if err != nil {
		return nil // the check of the chart says why
	}
	var names []string
	for _, each := range loaded.All() {
		if values := path.Join(each.Folder, chart.ValuesFile); each.Folder != "" && w.snapshot.Stat(values) == source.File {
			names = append(names, values)
		}
		for _, template := range each.Templates {
			if template.Path != "" {
				names = append(names, template.Path)
			}
		}
	}
	return names
}

// charts lists the folders of the charts that the workspace's files belong to.
func (w *Workspace) charts() []string {
	var folders []string
	for name := range w.listed {
		folders = append(folders, w.index.ViewFrom(name).OutermostChart())
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (w *Workspace) newChartCheck(others *index.View, metadata string) *chartCheck {
	helm := consumer.Everything(model.Helm)
	if w.target.Consumer == model.Helm && w.target.To != 0 {
		helm = w.target
	}
	c := &chartCheck{
		built:      built{files: map[string]*builtFile{}},
		others:     others,
		objects:    w.newObjectChecker(others, metadata, w.target),
		helm:       &run{setup: w.setup, others: others},
		metadata:   metadata,
		seen:       map[string]bool{},
		schemas:    map[string]*valueschema.Schema{},
		trialsLeft: mostChartTrials,
	}
	c.helm.context = rule.NewContext(metadata, classify.Setting{Target: helm, Manifest: true}, others.Kinds())
	return c
}

func (w *Workspace) checkChart(others *index.View, metadata string) *built {
	c := w.newChartCheck(others, metadata)
	if cause := catch(c.checkAll); cause != nil {
		c.files = map[string]*builtFile{metadata: {findings: []finding{internalError("what the chart renders", cause)}}}
	}
	// The renderer and its traces are let go.
	return &built{files: c.files}
}

func (c *chartCheck) checkAll() {
	loaded, err := chart.Load(c.others, path.Dir(c.metadata))
	if err != nil {
		c.reportUnloadable(err)
		return
	}
	c.name, c.missing = rule.Show(loaded.Metadata.Name), loaded.Missing()
	if c.missing != nil {
		c.of(c.metadata).await("what depends on a subchart", c.describeMissing())
	}
	c.checkRelease(loaded)
	first := c.firstCase(loaded)
	c.vocabulary = sync.OnceValue(first.Vocabulary)
	last := c.examine(first, variant{})
	c.examineGivenKeys(first)
	for _, each := range loaded.All() {
		if each.Folder != "" {
			c.of(path.Join(each.Folder, chart.MetadataFile)).isBuilt = true
			c.examineFileOfValues(path.Join(each.Folder, chart.ValuesFile))
		}
	}
	for _, file := range first.Given {
		c.examineFileOfValues(file.Path)
	}
	for _, each := range c.variants(last) {
		if !c.isStopped && !last.IsWornOut() {
			c.examine(each.over(last), each)
		}
	}
	c.noteUnreached(first, last)
}

// firstCase is the chart with its own values and the user's.
func (c *chartCheck) firstCase(loaded *chart.Chart) mend.Case {
	first := mend.Case{Renderer: chart.NewRenderer(loaded), Read: c.others.Text, Setting: chart.Setting{
		Values:     c.helm.Set,
		Kubernetes: loaded.NewestAllowed(c.objects.context.Target.Releases()),
		IsHelm4:    c.helm.context.Target.From >= model.Helm4,
	}}
	first.Samples = c.samples()
	for _, name := range c.helm.valueFiles {
		first.Given = append(first.Given, model.File{Path: name, Text: c.others.Text(name)})
	}
	return first
}

func (c *chartCheck) describeMissing() string {
	return "the chart " + c.name + " needs " + rule.AllOf(c.missing) + ", which `helm dependency build` would put under charts/"
}

// checkRelease reports a `kubeVersion` that allows none of the releases that are checked for.
func (c *chartCheck) checkRelease(loaded *chart.Chart) {
	target := c.objects.context.Target
	if slices.ContainsFunc(target.Releases(), loaded.Allows) {
		return
	}
	parsed, err := mend.ParseFile(c.others.Text(c.metadata))
	if err != nil || parsed.Root.Get("kubeVersion") == nil {
		return
	}
	problem := rule.Problem{
		Span:    parsed.Place(parsed.Root.Get("kubeVersion")),
		Message: "this range allows no cluster of " + target.String(),
		Effects: []rule.Effect{rule.Refuses(model.Helm, "chart requires kubeVersion")},
		// The chart may be meant for a release that yamend does not know.
		Unconfirmed: !c.objects.context.Exact,
	}
	c.report(c.metadata, mend.Unloadable, problem)
}

func (c *chartCheck) reportUnloadable(err error) {
	var fault *chart.LoadError
	if !errors.As(err, &fault) {
		panic(err)
	}
	name, span := fault.Path, model.Span{}
	if path.Ext(name) == ".tgz" || errors.Is(err, chart.ErrLimit) {
		name = c.metadata
	}
	text := c.others.Text(name)
	parsed, syntaxErr := mend.ParseFile(text)
	if syntaxErr != nil {
		return // the file's own check names the line
	}
	if at := parsed.Root.Get(fault.Key()); at != nil {
		span = parsed.Place(at)
	} else if text != "" {
		span = tree.LineSpan(text, 0)
	}
	problem := rule.Problem{Span: span, Message: "Helm cannot load the chart: " + fault.Error()}
	problem.Effects = []rule.Effect{rule.Refuses(model.Helm, fault.Err.Error())}
	cause := mend.Unloadable
	if errors.Is(err, chart.ErrLimit) {
		cause, problem.Message, problem.Effects = mend.OverLimit, fault.Error(), nil
	}
	c.report(name, cause, problem)
}

// report keeps a problem that has no repair, and whose offsets are those of the file as it stands.
func (c *chartCheck) report(name string, cause mend.Cause, problem rule.Problem) {
	for _, found := range c.judge(cause, problem) {
		c.of(name).add(found)
	}
}

// judge makes a finding of a problem that Helm has, under the rule of its cause. It makes none if that is ignored.
func (c *chartCheck) judge(cause mend.Cause, problem rule.Problem) []finding {
	owner := c.helm.plan.render[cause]
	if owner == nil {
		return nil
	}
	return c.helm.judgeAll(owner, rule.RenderStage, nil, []rule.Problem{problem}, nil)
}
