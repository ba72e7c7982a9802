package chart

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template/parse"
)

// This file finds which values a chart may read, in any branch. Where it cannot follow a value, all of that is read.

// Reads is a tree of the keys that are read.
type Reads struct {
	// IsWhole is true where all that lies below may be read too, as by `toYaml` or `range`.
	IsWhole bool
	Keys    map[string]*Reads
}

// Within returns what is read under a key, or nil where the key is not read.
func (r *Reads) Within(key string) *Reads {
	if !r.IsWhole {
		return r.Keys[key]
	}
	whole := &Reads{IsWhole: true}
	if inner := r.Keys[key]; inner != nil {
		whole.Keys = inner.Keys
	}
	return whole
}

// Find returns the one place that is read and that some keys may have meant, with a level more or one less.
func (r *Reads) Find(keys []string) []string {
	var found [][]string
	try := func(other []string) {
		at := r
		for _, key := range other {
			at = at.Keys[key]
			if at == nil {
				return
			}
		}
		found = append(found, other)
	}
	parent, last := keys[:len(keys)-1], keys[len(keys)-1:]
	if len(parent) > 0 {
		try(slices.Concat(parent[:len(parent)-1], last))
	}
	at := r
	for depth, key := range keys {
		for _, level := range sortedKeys(at.Keys) {
			try(slices.Concat(keys[:depth], []string{level}, keys[depth:]))
		}
		at = at.Keys[key]
		if at == nil {
			break
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// at returns the part under some keys, and adds it if need be.
func (r *Reads) at(keys ...string) *Reads {
	for _, key := range keys {
		if r == nil {
			return nil
		}
		if r.Keys == nil {
			r.Keys = map[string]*Reads{}
		}
		if r.Keys[key] == nil {
			r.Keys[key] = &Reads{}
		}
		r = r.Keys[key]
	}
	return r
}

func (r *Reads) readWhole() {
	if r != nil {
		r.IsWhole = true
	}
}

func (r *Reads) add(other *Reads) {
	r.IsWhole = r.IsWhole || other.IsWhole
	for key, each := range other.Keys {
		r.at(key).add(each)
	}
}

// ReadsOf returns what a chart and its subcharts may read of some values that the user gives, by the root's keys.
func (c *Chart) ReadsOf(given map[string]any) *Reads {
	// A helper may be called by any of the charts, and so may a text that is given to `tpl`.
	common := &Reads{}
	common.addMentions(given)
	own := map[*Chart]*Reads{}
	for _, each := range c.All() {
		own[each] = &Reads{}
		common.addMentions(each.Defaults)
		for _, t := range each.Templates {
			if t.IsPartial() || strings.Contains(t.Text, "define") || strings.Contains(t.Text, "Subcharts") {
				common.addTemplate(t.Text)
			} else {
				own[each].addTemplate(t.Text)
			}
		}
		for _, data := range each.files() {
			own[each].addMentions(string(data))
		}
	}
	root := &Reads{}
	root.addChart(instanceOf(c, c.Metadata.Name, Dependency{}, false), common, own)
	return root
}

func (r *Reads) addChart(i *instance, common *Reads, own map[*Chart]*Reads) {
	r.add(common)
	r.add(own[i.Chart])
	for _, dependency := range i.Metadata.Dependencies {
		for condition := range strings.SplitSeq(dependency.Condition, ",") {
			r.at(strings.Split(strings.TrimSpace(condition), ".")...)
		}
		r.at("tags").readWhole()
		if i.subchartFor(dependency) == nil || dependency.ImportValues != nil {
			r.at(dependency.Key()).readWhole()
			r.at(GlobalKey).readWhole()
		}
	}
	for _, child := range i.children {
		inner := r.at(child.name)
		inner.addChart(child, common, own)
		r.at(GlobalKey).add(inner.at(GlobalKey))
		r.at(GlobalKey).IsWhole = r.at(GlobalKey).IsWhole || inner.IsWhole
	}
}

var mentionSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.Values((?:\.\w+){0,50})`) })

// addMentions takes each `.Values` in the texts within a value.
func (r *Reads) addMentions(value any) {
	switch value := value.(type) {
	case string:
		if !strings.Contains(value, "{{") {
			return
		}
		for _, match := range mentionSyntax().FindAllStringSubmatch(value, -1) {
			r.at(strings.Split(match[1], ".")[1:]...).readWhole()
		}
	case []any:
		for _, item := range value {
			r.addMentions(item)
		}
	case map[string]any:
		for _, each := range value {
			r.addMentions(each)
		}
	}
}

func (r *Reads) addTemplate(text string) {
	trees := map[string]*parse.Tree{}
	if _, err := parse.New(mainName+"\x00").Parse(text, "", "", trees, Functions()); err != nil {
		r.readWhole()
		return
	}
	for _, tree := range trees {
		scope{values: r, variables: map[string]*Reads{}}.list(tree.Root)
	}
}

// scope knows which values the dot and the variables stand for. Each is nil where it is something else.
type scope struct {
	values, dot *Reads
	variables   map[string]*Reads
}

func (s scope) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			result := s.pipe(node.Pipe)
			if len(node.Pipe.Decl) == 0 {
				result.readWhole()
			}
		case *parse.TemplateNode:
			s.pipe(node.Pipe).readWhole()
		case *parse.IfNode:
			s.branch(&node.BranchNode)
		case *parse.WithNode:
			s.branch(&node.BranchNode)
		case *parse.RangeNode:
			s.branch(&node.BranchNode)
		}
	}
}

func (s scope) branch(branch *parse.BranchNode) {
	s.variables = maps.Clone(s.variables)
	tested := s.pipe(branch.Pipe)
	inner := s
	inner.variables = maps.Clone(s.variables)
	switch branch.Type() {
	case parse.NodeWith:
		inner.dot = tested
	case parse.NodeRange:
		tested.readWhole()
		inner.dot = nil
	default:
	}
	inner.list(branch.List)
	s.list(branch.ElseList)
}

// pipe returns the value that a pipeline gives as it is, or nil.
func (s scope) pipe(pipe *parse.PipeNode) (result *Reads) {
	if pipe == nil {
		return nil
	}
	for _, each := range pipe.Cmds {
		result.readWhole()
		result = s.command(each.Args)
	}
	for _, variable := range pipe.Decl {
		if pipe.IsAssign {
			result.readWhole() // the variable may now stand for either of two
		} else {
			s.variables[variable.Ident[0]] = result
		}
	}
	return result
}

func (s scope) command(words []parse.Node) *Reads {
	if len(words) == 1 {
		return s.operand(words[0])
	}
	var keys []string
	for _, word := range words[2:] {
		if text, isText := word.(*parse.StringNode); isText {
			keys = append(keys, text.Text)
		}
	}
	function, _ := words[0].(*parse.IdentifierNode)
	looksUp := function != nil && slices.Contains([]string{"index", "get", "hasKey"}, function.Ident)
	if looksUp && len(keys) > 0 && len(keys) == len(words)-2 {
		return s.fields(s.operand(words[1]), keys)
	}
	for _, word := range words {
		s.operand(word).readWhole()
	}
	return nil
}

func (s scope) operand(node parse.Node) *Reads {
	switch node := node.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return s.fields(s.dot, node.Ident)
	case *parse.VariableNode:
		return s.fields(s.variables[node.Ident[0]], node.Ident[1:])
	case *parse.ChainNode:
		return s.fields(s.operand(node.Node), node.Field)
	case *parse.PipeNode:
		return s.pipe(node)
	case *parse.StringNode:
		s.values.addMentions(node.Text)
		// The root may be asked for its values by name, as in `dig "Values" …`.
		if node.Text == "Values" {
			s.values.readWhole()
		}
	}
	return nil
}

// fields follows some names from a value. Whatever stands before `.Values` is taken for the root.
func (s scope) fields(from *Reads, names []string) *Reads {
	const deepest = 50
	if at := slices.Index(names, "Values"); at >= 0 {
		from, names = s.values, names[at+1:]
	}
	if len(names) > deepest || len(names) > 0 && slices.Contains([]string{"AsMap", "YAML", "Table"}, names[0]) {
		from.readWhole()
		return nil
	}
	return from.at(names...)
}
