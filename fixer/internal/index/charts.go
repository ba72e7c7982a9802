package index

import (
	"path"

	"github.com/yamend/yamend/fixer/internal/source"
)

// Chart returns the folder of the chart that holds the file, or "".
func (v *View) Chart() string {
	return ask(v, question{"chart", v.name}, func(x *Index) string { return x.chartOf(path.Dir(v.name)) }, same)
}

// OutermostChart returns the folder of the chart that renders the file: its own, or the last that has that among
// its subcharts. It is "" for a file of no chart.
func (v *View) OutermostChart() string {
	chart := v.Chart()
	for chart != "" && path.Base(path.Dir(chart)) == "charts" {
		parent := path.Dir(path.Dir(chart))
		if parent == chart || v.index.chartOf(parent) != parent {
			break
		}
		chart = parent
	}
	return chart
}

// findChartOf returns the folder of the chart that holds a folder, or "".
func (x *Index) findChartOf(folder string) string {
	for {
		if x.snapshot.Stat(path.Join(folder, "Chart.yaml")) != source.Missing {
			return folder
		}
		parent := path.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}
