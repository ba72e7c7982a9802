package mend

import (
	"maps"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file finds the keys of a file under -f that the chart may never read.

// UnreadKey is such a key. The engine has yet to show that the chart renders the same without it.
type UnreadKey struct {
	Place
	Keys []string
	// IsSure is false where the map that holds it is handed on as a whole, so that the templates do not show which of
	// its keys are read. Only a renaming that changes what is rendered then shows that this one is not.
	IsSure bool
	// Removal takes it out, and Renamings give it a name that the chart knows.
	Removal   Repair
	Renamings []Repair
	// Elsewhere is another place at which the chart reads a key of that name, or nil.
	Elsewhere []string
}

// mostUnread bounds the keys of one file, since each takes a rendering or two.
const mostUnread = 40

// UnreadKeys lists those of all the given files.
func (c Case) UnreadKeys() []UnreadKey {
	if c.Given == nil {
		return nil
	}
	reads, defaults := c.Chart.ReadsOf(c.givenValues()), c.Chart.ValuesWith(nil)
	var all []UnreadKey
	for _, given := range c.Given {
		if file, err := ParseFile(c.Text(given.Path)); err == nil && file.Root != nil {
			search := unreadSearch{Case: c, path: given.Path, file: file, root: reads}
			search.visit(file.Root, nil, reads, defaults)
			all = append(all, search.found...)
		}
	}
	return all
}

type unreadSearch struct {
	Case
	path  string
	file  *tree.Tree
	root  *chart.Reads
	found []UnreadKey
}

func (s *unreadSearch) visit(table *tree.Node, keys []string, reads *chart.Reads, defaults map[string]any) {
	if table.Kind != tree.Map {
		return
	}
	for _, entry := range table.Children {
		key := entry.Name()
		own, fallback := append(slices.Clip(keys), key), defaults[key]
		_, hasDefault := defaults[key]
		inner := reads.Within(key)
		switch {
		case entry.IsMerge() || len(s.found) == mostUnread:
		case inner != nil && (hasDefault || reads.Keys[key] != nil):
			below, _ := fallback.(map[string]any)
			s.visit(entry, own, inner, below)
		// An entry may be there only to be repeated by an alias.
		case s.holdsAnchor(entry):
		case inner == nil || !s.isNamed(key):
			s.add(entry, own, reads, defaults)
		}
	}
}

func (s *unreadSearch) holdsAnchor(entry *tree.Node) bool {
	return entry.Anchor() != "" || slices.ContainsFunc(entry.Children, s.holdsAnchor)
}

// isNamed reports whether any template has a word as a field or a text of its own.
func (s *unreadSearch) isNamed(word string) bool {
	hasWord := func(t *chart.Template) bool {
		return strings.Contains(t.Text, "."+word+" ") || strings.Contains(t.Text, `"`+word+`"`)
	}
	return slices.ContainsFunc(s.Chart.All(), func(each *chart.Chart) bool { return slices.ContainsFunc(each.Templates, hasWord) })
}

func (s *unreadSearch) add(entry *tree.Node, keys []string, reads *chart.Reads, defaults map[string]any) {
	place := Place{s.path, s.file.Head(entry)}
	names := slices.AppendSeq(slices.Collect(maps.Keys(reads.Keys)), maps.Keys(defaults))
	names = slices.DeleteFunc(names, func(name string) bool { return reads.Within(name) == nil || name == "" })
	slices.Sort(names)
	names = slices.Compact(names)
	if reads.IsWhole {
		names = spell.Near(entry.Name(), names) // one that is only half remembered is no evidence
	}
	found := UnreadKey{Place: place, Keys: keys, IsSure: !reads.IsWhole}
	found.Renamings = renamings(Repair{Cause: Unread, Place: place}, s.file, entry, names)
	if !found.IsSure && found.Renamings == nil {
		return
	}
	found.Removal = Repair{Place: place, Edits: s.file.Remove(entry).Edits}
	for i := range found.Removal.Edits {
		// The file was parsed with a last line break, which it may lack.
		edit, size := &found.Removal.Edits[i], len(s.Text(s.path))
		edit.Start, edit.End = min(edit.Start, size), min(edit.End, size)
	}
	found.Elsewhere = s.root.Find(keys)
	s.found = append(s.found, found)
}
