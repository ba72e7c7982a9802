package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/model"
)

// Rendering is the text that a file has a part in building. Rendering in package fixer explains it.
type Rendering struct {
	Text    string
	Origins [][]model.Origin
	Failure string
}

// mostRenderedLines bounds a rendering, which is for a person to look at.
const mostRenderedLines = 50_000

// Render builds what a file has a part in, with the origin of each line. It returns nil where nothing is built of it.
func (w *Workspace) Render(r *Result) *Rendering {
	out := &renderingWriter{Workspace: w, of: r, lines: map[string]*model.Lines{}}
	if cause := catch(out.add); cause != nil {
		out.Failure = "yamend failed while building this"
	}
	if out.Origins == nil && out.Failure == "" {
		return nil
	}
	out.Text = out.text.String()
	return &out.Rendering
}

// renderingWriter puts a rendering together, line by line.
type renderingWriter struct {
	*Workspace
	Rendering
	of   *Result
	text strings.Builder
	// lines holds those of each file that is an origin, by its name.
	lines map[string]*model.Lines
}

// addLine adds a line, given without its line end, and reports whether there is room for more.
func (w *renderingWriter) addLine(text string, origins []model.Origin) bool {
	if len(w.Origins) >= mostRenderedLines {
		w.Failure = "only the first 50,000 lines are shown"
		return false
	}
	w.text.WriteString(text + "\n")
	w.Origins = append(w.Origins, origins)
	return true
}

// withOrigin adds the line at an offset of a file, unless it is there already.
func (w *renderingWriter) withOrigin(origins []model.Origin, name string, offset int) []model.Origin {
	if w.lines[name] == nil {
		file, _ := w.snapshot.File(name) // it has just been built from
		w.lines[name] = model.IndexLines(file.Text)
	}
	origin := model.Origin{Path: beside(w.of.File.Path, w.of.context.Name, name), Line: w.lines[name].At(offset)}
	if slices.Contains(origins, origin) {
		return origins
	}
	return append(origins, origin)
}

func (w *renderingWriter) add() {
	w.addChart()
	if w.Origins == nil && w.Failure == "" && w.buildsOverlays() {
		w.addOverlays()
	}
}

// addChart adds what a template renders or, for any other file of a chart, all that the chart does.
func (w *renderingWriter) addChart() {
	name := w.of.context.Name
	others := w.index.ViewFrom(name)
	folder := others.OutermostChart()
	if folder == "" && slices.Contains(w.valueFiles, name) {
		folder = slices.Max(w.charts())
	}
	if folder == "" {
		return
	}
	loaded, err := chart.Load(others, folder)
	if err != nil {
		w.Failure = "Helm cannot load the chart: " + err.Error()
		return
	}
	first := w.newChartCheck(others, path.Join(folder, chart.MetadataFile)).firstCase(loaded)
	isOwn := func(template *chart.Template) bool { return template.Path == name }
	wanted := func(output *chart.Output) bool { return !output.Template.IsNotes() }
	for _, each := range loaded.All() {
		own := slices.IndexFunc(each.Templates, isOwn)
		if own < 0 || each.Templates[own].IsPartial() {
			continue
		}
		wanted = func(output *chart.Output) bool { return isOwn(output.Template) }
		if first.ParseError(each.Templates[own]) != nil {
			w.Failure = "the template does not parse"
		}
	}
	for _, output := range first.Render(wanted) {
		w.addOutput(first, output)
	}
	if w.Origins == nil && w.Failure == "" {
		w.Failure = "it renders nothing with these values"
	}
}

func (w *renderingWriter) addOutput(rendered mend.Case, output *chart.Output) {
	if output.Failure != nil && w.Failure == "" {
		w.Failure = path.Base(output.Name) + " stops short: " + rendered.Vocabulary().Reason(output.Failure)
	}
	for _, document := range output.Documents() {
		w.addLine("---", nil)
		w.addLine("# Source: "+output.Name, nil)
		start := document.Start
		for line := range strings.Lines(output.Text[document.Start:document.End]) {
			text := strings.TrimRight(line, "\r\n")
			if !w.addLine(text, w.originsOf(rendered, output, model.Span{Start: start, End: start + len(text)})) {
				return
			}
			start += len(line)
		}
	}
}

// originsOf traces the first and the last character of a line, which are mostly of its key and of its value.
func (w *renderingWriter) originsOf(rendered mend.Case, output *chart.Output, line model.Span) []model.Origin {
	words := strings.TrimSpace(output.Text[line.Start:line.End])
	if words == "" {
		return nil
	}
	first := line.Start + strings.Index(output.Text[line.Start:line.End], words)
	var origins []model.Origin
	for _, at := range []int{first, first + len(words) - 1} {
		steps := output.At(at)
		for _, step := range steps {
			site := step.Site
			if site.Template == nil || site.Template.Path == "" {
				continue
			}
			offset := site.Start
			if site.Role == chart.Literal {
				offset += step.Offset
			}
			origins = w.withOrigin(origins, site.Template.Path, offset)
		}
		if !endsInShortValue(steps) {
			continue
		}
		if place, isPlaced := rendered.Locate(output, model.Span{Start: at, End: at + 1}); isPlaced {
			origins = w.withOrigin(origins, place.Path, place.Start)
		}
	}
	return origins
}

// endsInShortValue reports whether the innermost step is an action that may be traced on to a file of values.
// Finding a value within a `toYaml` parses that text, so a long one is traced only to its action.
func endsInShortValue(steps []chart.Step) bool {
	const longestTraced = 20_000
	if len(steps) == 0 {
		return false
	}
	innermost := steps[len(steps)-1]
	return innermost.Site.Role == chart.Prints && len(innermost.Text()) <= longestTraced
}
