// Package mend leads from a fault in what a chart renders back to the line that a person wrote, and proposes repairs
// in that line's own terms. It only proposes: the engine renders again with each, and keeps those that help.
package mend

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/model"
)

// Case is one way to render a chart: its files as they stand, with some values.
type Case struct {
	*chart.Renderer
	// Setting has the values that come from no file. They win over those of Given.
	Setting chart.Setting
	// Given are the files of values that are laid over the chart's own, as under `-f`. A later one wins.
	Given []model.File
	// Samples are the files of values under ci/. They are not laid over anything.
	Samples []model.File
	// Read returns the text of a chart's values.yaml, and edited holds those that differ from it.
	Read   func(name string) string
	edited []model.File
	// Repairs are those that have led from the files as they stand to this case, in order.
	Repairs []Repair
}

// Render renders the templates that are wanted.
func (c Case) Render(wanted func(*chart.Output) bool) []*chart.Output {
	return c.Renderer.Render(c.wholeSetting(), wanted)
}

// Scopes lists the charts that take part, with their values.
func (c Case) Scopes() []chart.Scope { return c.Chart.Scopes(c.wholeSetting()) }

func (c Case) wholeSetting() chart.Setting {
	setting := c.Setting
	setting.Values = c.givenValues()
	return setting
}

func (c Case) givenValues() map[string]any {
	var layers []map[string]any
	for _, file := range c.Given {
		values, _ := chart.ParseValues(file.Text) // the check of that file says why it does not parse
		if c.Setting.IsHelm4 && len(chart.ValueDocuments(file.Text)) > 1 {
			values = chart.ParseAllValues(file.Text)
		}
		layers = append(layers, values)
	}
	return chart.Overlay(append(layers, c.Setting.Values)...)
}

// Text returns the text of a template or a file of values.
func (c Case) Text(name string) string {
	for _, file := range slices.Concat(c.edited, c.Given) {
		if file.Path == name {
			return file.Text
		}
	}
	for _, each := range c.Chart.All() {
		for _, template := range each.Templates {
			if template.Path == name {
				return template.Text
			}
		}
	}
	return c.Read(name)
}

// With returns the case in which a repair has been made.
func (c Case) With(repair Repair) (Case, error) {
	text, err := model.Apply(c.Text(repair.Path), repair.Edits)
	if err != nil {
		return Case{}, err
	}
	file := model.File{Path: repair.Path, Text: text}
	c.edited = append([]model.File{file}, c.edited...)
	c.Repairs = append(slices.Clip(c.Repairs), repair)
	c.Given = slices.Clone(c.Given)
	for i := range c.Given {
		if c.Given[i].Path == file.Path {
			c.Given[i] = file
		}
	}
	c.Renderer, err = c.Renderer.With(file.Path, text)
	return c, err
}
