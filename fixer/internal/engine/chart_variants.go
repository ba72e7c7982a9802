package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file renders a chart with other values than the user's, to reach more of its lines.

// variant is a way to render a chart other than with the user's own values. What it finds is a warning at most.
type variant struct {
	// label ends a message, as in "with ci/tls-values.yaml". It is "" for the user's own values.
	label string
	// file is laid over the values, or else a switch is turned on.
	file     *model.File
	switched *mend.Switch
}

// isFirst reports whether the values are the user's own, and so no variant at all.
func (v variant) isFirst() bool { return v.label == "" }

func (v variant) over(base mend.Case) mend.Case {
	if v.file != nil {
		base.Given = append(slices.Clip(base.Given), *v.file)
	} else {
		base.Setting.Values = chart.Overlay(base.Setting.Values, v.switched.Values)
	}
	// Whoever turns on a monitor or a route has its operator.
	base.Setting.HasOperators = true
	return base
}

// The most variants of each sort that are tried.
const (
	mostValueFiles = 30
	mostSwitches   = 60
)

// samples returns the files of values that the chart is tested with.
func (c *chartCheck) samples() []model.File {
	var samples []model.File
	names, _ := c.others.Entries(path.Join(path.Dir(c.metadata), "ci"))
	for _, name := range names {
		if strings.HasSuffix(name, "-values.yaml") && len(samples) < mostValueFiles {
			samples = append(samples, model.File{Path: name, Text: c.others.Text(name)})
		}
	}
	return samples
}

func (c *chartCheck) variants(base mend.Case) []variant {
	var variants []variant
	for _, file := range base.Samples {
		c.of(file.Path).isBuilt = true
		variants = append(variants, variant{label: "with ci/" + path.Base(file.Path), file: &file})
	}
	switches := base.Switches()
	for _, each := range switches[:min(len(switches), mostSwitches)] {
		variants = append(variants, variant{label: "with " + rule.Show(each.Name+": true"), switched: &each})
	}
	return variants
}

// noteUnreached records, for each template, the lines that no rendering has come to.
// The last case may have repairs that the first lacks, and a file that has any is judged again once they are made.
func (c *chartCheck) noteUnreached(first, last mend.Case) {
	for _, each := range last.Chart.All() {
		for _, template := range each.Templates {
			if template.Path == "" {
				continue
			}
			file := c.of(template.Path)
			file.isBuilt = true
			if first.Text(template.Path) != template.Text || last.ParseError(template) != nil {
				continue
			}
			unreached, isAnyReached := last.UnreachedLines(template)
			switch {
			case unreached == nil:
			case isAnyReached:
				file.unreached = unreached
			case file.unchecked == nil && each.IsLibrary():
				file.leaveOut("what it renders, which only a chart that uses this library shows")
			case file.unchecked == nil:
				file.leaveOut("what it renders, since no values that were tried reach it; -f and --set give others")
			}
		}
	}
}
