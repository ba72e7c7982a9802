package chart

import (
	"fmt"
	"slices"
	"strings"
)

// This file follows dependencies.go and coalesce.go in Helm's pkg/chartutil.

// GlobalKey holds the values that a chart hands to all its subcharts.
const GlobalKey = "global"

// instance is a chart under the name that its parent gives it, with those of its subcharts that are switched on.
type instance struct {
	*Chart
	name string
	// defaults are the chart's own values, with those that it imports from its subcharts.
	defaults map[string]any
	// dependency is the zero value for the root, and for a subchart that no dependency names.
	dependency Dependency
	children   []*instance
	// isHelm4 is true for that release, which leaves out a default that is null.
	isHelm4 bool
}

// resolve returns the charts that take part under the user's values, and the values that they then have.
func resolve(root *Chart, setting Setting) (*instance, map[string]any) {
	given := setting.Values
	top := instanceOf(root, root.Metadata.Name, Dependency{}, setting.IsHelm4)
	if len(top.children) > 0 {
		all := top.coalesce(copyMap(given), false)
		tags, _ := all["tags"].(map[string]any)
		top.dropDisabled(all, tags)
		top.importValues()
	}
	return top, top.coalesce(copyMap(given), false)
}

// Scope is a chart that takes part in a rendering, with its values.
type Scope struct {
	// Chart is the root or a subchart, and Keys lead from the root's values to its own.
	Chart  *Chart
	Keys   []string
	Values map[string]any
}

// Scopes lists the chart and each subchart that is on, with their values before any template has changed them.
func (c *Chart) Scopes(setting Setting) []Scope {
	top, values := resolve(c, setting)
	return top.scopes(nil, values)
}

func (i *instance) scopes(keys []string, values map[string]any) []Scope {
	all := []Scope{{Chart: i.Chart, Keys: keys, Values: values}}
	for _, child := range i.children {
		own, _ := values[child.name].(map[string]any)
		all = append(all, child.scopes(append(slices.Clip(keys), child.name), own)...)
	}
	return all
}

// ValuesWith returns the values that the chart has under the user's, with those of every subchart, even one that is off.
func (c *Chart) ValuesWith(given map[string]any) map[string]any {
	return instanceOf(c, c.Metadata.Name, Dependency{}, false).coalesce(copyMap(given), false)
}

func instanceOf(c *Chart, name string, dependency Dependency, isHelm4 bool) *instance {
	made := &instance{Chart: c, name: name, defaults: c.Defaults, dependency: dependency, isHelm4: isHelm4}
	if isHelm4 && c.allDefaults != nil {
		made.defaults = c.allDefaults
	}
	var named []*Chart
	for _, each := range c.Metadata.Dependencies {
		if subchart := c.subchartFor(each); subchart != nil {
			named = append(named, subchart)
			made.children = append(made.children, instanceOf(subchart, each.Key(), each, isHelm4))
		}
	}
	for _, subchart := range c.Subcharts {
		if !slices.Contains(named, subchart) {
			made.children = append(made.children, instanceOf(subchart, subchart.Metadata.Name, Dependency{}, isHelm4))
		}
	}
	return made
}

// countInstances returns how many charts take part at most, up to a limit. Aliases at each depth multiply them.
func countInstances(c *Chart, limit int) int {
	count := 1
	for _, subchart := range c.Subcharts {
		uses := 0
		for _, dependency := range c.Metadata.Dependencies {
			if dependency.Name == subchart.Metadata.Name {
				uses++
			}
		}
		count = min(count+max(uses, 1)*countInstances(subchart, limit), limit)
	}
	return count
}

func (i *instance) dropDisabled(values, tags map[string]any) {
	i.children = slices.DeleteFunc(i.children, func(child *instance) bool { return !child.dependency.isOn(values, tags) })
	for _, child := range i.children {
		own, _ := values[child.name].(map[string]any)
		child.dropDisabled(own, tags)
	}
}

// isOn reports whether the first condition that is a boolean is true or, with none, whether the tags allow it.
func (d Dependency) isOn(values, tags map[string]any) bool {
	for condition := range strings.SplitSeq(strings.TrimSpace(d.Condition), ",") {
		if on, isBoolean := Lookup(values, strings.Split(condition, ".")).(bool); isBoolean {
			return on
		}
	}
	hasTag := func(value bool) bool {
		return slices.ContainsFunc(d.Tags, func(tag string) bool { return tags[tag] == value })
	}
	return hasTag(true) || !hasTag(false)
}

// importValues takes values from the subcharts into their parents. A parent's own values win.
func (i *instance) importValues() {
	for _, child := range i.children {
		child.importValues()
	}
	if len(i.Metadata.Dependencies) == 0 {
		return
	}
	all := i.coalesce(map[string]any{}, true)
	imported := map[string]any{}
	for _, child := range i.children {
		for _, wanted := range child.dependency.ImportValues {
			from, to := "exports."+fmt.Sprint(wanted), "."
			if pair, isPair := wanted.(map[string]any); isPair {
				from, to = fmt.Sprint(pair["child"]), fmt.Sprint(pair["parent"])
			}
			table, isTable := Lookup(all[child.name], strings.Split(from, ".")).(map[string]any)
			if !isTable {
				continue
			}
			table = copyMap(table)
			if to != "." {
				table = Nest(strings.Split(to, "."), table)
			}
			fillIn(imported, table, true)
		}
	}
	fillIn(all, imported, true)
	i.defaults = all
}

// coalesce lays some values over the chart's defaults, and does the same for each subchart. It changes those values.
// A null takes a default away, unless keepsNulls.
func (i *instance) coalesce(values map[string]any, keepsNulls bool) map[string]any {
	for key, fallback := range copyMap(i.defaults) {
		isSubchart := slices.ContainsFunc(i.children, func(child *instance) bool { return child.name == key })
		// A null for a subchart is kept until that subchart's own defaults have met it.
		keeps := keepsNulls || isSubchart && values[key] != nil
		if i.isHelm4 && !keeps {
			dropNulls(fallback)
			if fallback == nil && values[key] == nil {
				delete(values, key)
				continue
			}
		}
		fillInKey(values, key, fallback, keeps)
	}
	for _, child := range i.children {
		own, isTable := values[child.name].(map[string]any)
		if !isTable {
			own = map[string]any{}
		}
		globals, _ := values[GlobalKey].(map[string]any)
		globals = copyMap(globals)
		ownGlobals, _ := own[GlobalKey].(map[string]any)
		fillIn(globals, ownGlobals, true)
		own[GlobalKey] = globals
		values[child.name] = child.coalesce(own, keepsNulls)
	}
	return values
}

func dropNulls(value any) {
	table, _ := value.(map[string]any)
	for key, each := range table {
		dropNulls(each)
		if each == nil {
			delete(table, key)
		}
	}
}

// metadata returns what a template sees as .Chart. Only the dependencies that are on are left, under their aliases.
func (i *instance) metadata() Metadata {
	metadata := i.Metadata
	metadata.Name, metadata.Dependencies = i.name, nil
	for _, child := range i.children {
		if dependency := child.dependency; dependency.Name != "" {
			dependency.Name, dependency.Enabled = child.name, true
			metadata.Dependencies = append(metadata.Dependencies, dependency)
		}
	}
	return metadata
}

// fillIn adds to some values, at every depth, the defaults that they lack.
func fillIn(values, defaults map[string]any, keepsNulls bool) {
	for key, fallback := range defaults {
		fillInKey(values, key, fallback, keepsNulls)
	}
}

func fillInKey(values map[string]any, key string, fallback any, keepsNulls bool) {
	value, isGiven := values[key]
	table, isTable := value.(map[string]any)
	fallbackTable, _ := fallback.(map[string]any)
	switch {
	case !isGiven:
		values[key] = fallback
	case value == nil && !keepsNulls:
		delete(values, key)
	case isTable:
		fillIn(table, fallbackTable, keepsNulls)
	}
}

// Overlay returns the values that some files give together, as under `-f`. A later one wins.
func Overlay(layers ...map[string]any) map[string]any {
	all := map[string]any{}
	for _, layer := range slices.Backward(layers) {
		fillIn(all, copyMap(layer), true)
	}
	return all
}

// Lookup follows some keys through maps. It returns nil where one is absent.
func Lookup(value any, keys []string) any {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Nest returns the values that hold only one value, under one or more keys.
func Nest(keys []string, value any) map[string]any {
	if len(keys) > 1 {
		value = Nest(keys[1:], value)
	}
	return map[string]any{keys[0]: value}
}

// copyMap copies at every depth, since a template may change the values that it is given.
func copyMap(values map[string]any) map[string]any {
	copied := make(map[string]any, len(values))
	for key, value := range values {
		copied[key] = copyValue(value)
	}
	return copied
}

func copyValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return copyMap(value)
	case Values:
		return Values(copyMap(value))
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = copyValue(item)
		}
		return copied
	}
	return value
}
