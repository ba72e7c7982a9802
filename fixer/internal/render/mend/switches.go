package mend

import (
	"maps"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file knows which lines of a chart have been reached, and which values may reach more.

// Switch is a value such as `ingress.enabled` that is off.
type Switch struct {
	Name string
	// Values turn it on, along with each switch above it.
	Values map[string]any

	// templates and definitions are those that name it, and subchart holds the keys of one that it turns on.
	templates   map[string]bool
	definitions []string
	subchart    []string
}

// MayChange reports whether the switch may make a difference to an output that is yet to be rendered.
func (s *Switch) MayChange(output *chart.Output) bool {
	if s.subchart != nil && len(output.Keys) >= len(s.subchart) && slices.Equal(output.Keys[:len(s.subchart)], s.subchart) {
		return true
	}
	isCalled := func(name string) bool { return strings.Contains(output.Template.Text, `"`+name+`"`) }
	return s.templates[output.Template.Path] || slices.ContainsFunc(s.definitions, isCalled)
}

func isSwitchName(key string) bool {
	key = strings.ToLower(key)
	return strings.Contains(key, "enable") || strings.HasPrefix(key, "create") || key == "install" || key == "deploy"
}

// Switches lists those that are off, and that a template with unreached lines names.
func (c Case) Switches() []Switch {
	var switches []Switch
	mentions := c.mentions()
	var visit func(values map[string]any, keys []string, above map[string]any)
	visit = func(values map[string]any, keys []string, above map[string]any) {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			own := append(slices.Clip(keys), key)
			if values[key] == false && isSwitchName(key) {
				made := Switch{Name: strings.Join(own, "."), Values: chart.Overlay(above, chart.Nest(own, true))}
				if c.findUses(&made, own, mentions) {
					switches = append(switches, made)
				}
			}
		}
		if values["enabled"] == false {
			above = chart.Overlay(above, chart.Nest(append(slices.Clip(keys), "enabled"), true))
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if table, isTable := values[key].(map[string]any); isTable {
				visit(table, append(slices.Clip(keys), key), above)
			}
		}
	}
	visit(c.Chart.ValuesWith(c.givenValues()), nil, nil)
	return switches
}

// mention is the text of a template or a definition that has unreached lines.
type mention struct{ path, definition, text string }

func (c Case) mentions() []mention {
	var all []mention
	for _, each := range c.Chart.All() {
		for _, template := range each.Templates {
			if unreached, _ := c.Unreached(template); template.Path == "" || unreached == nil {
				continue
			}
			if !template.IsPartial() {
				all = append(all, mention{path: template.Path, text: template.Text})
				continue
			}
			for _, part := range strings.Split(template.Text, `define "`)[1:] {
				name, text, _ := strings.Cut(part, `"`)
				all = append(all, mention{definition: name, text: text})
			}
		}
	}
	return all
}

// findUses tells a switch where it is named. It reports whether that is anywhere.
func (c Case) findUses(made *Switch, keys []string, mentions []mention) bool {
	made.templates = map[string]bool{}
	own, parent := "."+keys[len(keys)-1], ".Values"
	if len(keys) > 1 {
		parent = "." + keys[len(keys)-2]
	}
	for _, each := range mentions {
		isScoped := strings.Contains(each.text, parent) && strings.Contains(each.text, " "+own)
		switch {
		case !isScoped && !strings.Contains(each.text, parent+own):
		case each.definition != "":
			made.definitions = append(made.definitions, each.definition)
		default:
			made.templates[each.path] = true
		}
	}
	for _, dependency := range c.Chart.Metadata.Dependencies {
		if slices.Contains(strings.Split(dependency.Condition, ","), made.Name) {
			made.subchart = []string{dependency.Key()}
		}
	}
	return len(made.templates) > 0 || made.definitions != nil || made.subchart != nil
}

// UnreachedLines returns the runs of a template's lines that no rendering has come to, and whether it came to any.
func (c Case) UnreachedLines(template *chart.Template) (runs []model.Span, isAnyReached bool) {
	unreached, reached := c.Unreached(template)
	isAnyReached = reached != nil
	for _, site := range unreached {
		text := template.Text[site.Start:site.End]
		start := site.Start + len(text) - len(strings.TrimLeft(text, " \t\r\n"))
		end := max(start, site.Start+len(strings.TrimRight(text, " \t\r\n")))
		span := model.Span{Start: tree.LineStart(template.Text, start), End: tree.LineEnd(template.Text, end)}
		isParted := runs == nil
		for ; len(reached) > 0 && reached[0].Start < site.Start; reached = reached[1:] {
			isParted = true
		}
		if isParted && (runs == nil || span.Start > runs[len(runs)-1].End) {
			runs = append(runs, span)
		} else {
			runs[len(runs)-1].End = span.End
		}
	}
	return runs, isAnyReached
}
