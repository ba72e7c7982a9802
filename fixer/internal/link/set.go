package link

import (
	"slices"
	"sync"
)

// Set is some objects, filed for look-up. It never changes, and is safe for concurrent use.
type Set struct {
	Objects []Placed
	// The tables are made on first use. Most checks need only the first.
	byName, byLabel, byUse table[string]
	// byNearName has a table for each kind, since it is many times as large as the others, and only a fault needs it.
	byNearName func() map[string]table[uint64]
}

// table returns the indexes of some objects by their keys.
type table[K comparable] func() map[K][]int32

// NewSet files some objects.
func NewSet(objects []Placed) *Set {
	all := make([]int32, len(objects))
	for i := range all {
		all[i] = int32(i)
	}
	byNearName := func() map[string]table[uint64] {
		tables := map[string]table[uint64]{}
		for kind, indexes := range fileBy(objects, all, func(o Placed) []string { return []string{o.Kind} })() {
			tables[kind] = fileBy(objects, indexes, func(o Placed) []uint64 { return nearKeys(o.Kind, o.Name.Text) })
		}
		return tables
	}
	return &Set{
		Objects:    objects,
		byName:     fileBy(objects, all, func(o Placed) []string { return []string{o.Name.Text} }),
		byLabel:    fileBy(objects, all, labelKeys),
		byUse:      fileBy(objects, all, useKeys),
		byNearName: sync.OnceValue(byNearName),
	}
}

// fileBy files the objects that have some indexes.
func fileBy[K comparable](objects []Placed, indexes []int32, keysOf func(Placed) []K) table[K] {
	return sync.OnceValue(func() map[K][]int32 {
		filed := make(map[K][]int32, len(indexes))
		for i, index := range indexes {
			for _, key := range keysOf(objects[index]) {
				if earlier := filed[key]; earlier != nil {
					filed[key] = append(earlier, index)
				} else {
					filed[key] = indexes[i : i+1 : i+1] // most keys have one object, and so need no slice of their own
				}
			}
		}
		return filed
	})
}

// labelKeys files an object under each of its labels, and under each value whatever its key.
func labelKeys(o Placed) []string {
	var keys []string
	for _, label := range o.Labels {
		keys = append(keys, label.String(), "="+label.Value.Text)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// useKeys files an object under what it refers to, what it mentions, and each label that it selects by.
func useKeys(o Placed) []string {
	keys := make([]string, 0, len(o.Mentions)+len(o.References))
	for _, name := range o.Mentions {
		keys = append(keys, "mention "+name)
	}
	for _, reference := range o.References {
		keys = append(keys, reference.Kind+" "+reference.Name.Text)
	}
	if o.Selector != nil {
		for _, label := range o.Selector.Labels {
			keys = append(keys, o.Kind+" selects "+label.String())
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func byName(s *Set) map[string][]int32 { return s.byName() }

func byLabel(s *Set) map[string][]int32 { return s.byLabel() }

func byUse(s *Set) map[string][]int32 { return s.byUse() }

func byNearName(kind string) func(*Set) map[uint64][]int32 {
	return func(s *Set) map[uint64][]int32 {
		if ofKind := s.byNearName()[kind]; ofKind != nil {
			return ofKind()
		}
		return nil
	}
}

// filedIn returns one of the tables of a set that may be nil.
func filedIn[K comparable](s *Set, table func(*Set) map[K][]int32) map[K][]int32 {
	if s == nil {
		return nil
	}
	return table(s)
}
