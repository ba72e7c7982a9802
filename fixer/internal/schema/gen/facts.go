package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// life is the first and last release that something was seen in.
type life struct{ from, to int }

func (l *life) see(release int) {
	if l.from == 0 {
		l.from = release
	}
	l.to = release
}

// within writes a life as "from-to", leaving out the ends that it shares with its owner.
func (l life) within(owner life) string {
	from, to := "", ""
	if l.from > owner.from && l.from > oldestSupported {
		from = fmt.Sprint(l.from)
	}
	if l.to < owner.to {
		to = fmt.Sprint(l.to)
	}
	if from+to == "" {
		return ""
	}
	return from + "-" + to
}

type field struct {
	life
	typ string
	// listed is true where every release that has the field lists it as required.
	listed bool
	// demanded is true where the API server was seen to refuse an object without it.
	demanded bool
	enumLife life
	enum     map[string]*life
}

type object struct {
	life
	fields map[string]*field
}

type kind struct {
	life
	typ string
	// deprecated and removed are the releases in which k8s.io/api plans to do that to the version.
	deprecated, removed int
}

type facts struct {
	objects map[string]*object
	kinds   map[string]*kind // by "Kind apiVersion"
}

func newFacts() *facts { return &facts{map[string]*object{}, map[string]*kind{}} }

func (f *facts) seeObject(name string, release int) *object {
	if f.objects[name] == nil {
		f.objects[name] = &object{fields: map[string]*field{}}
	}
	f.objects[name].see(release)
	return f.objects[name]
}

func (o *object) seeField(name, typ string, listed bool, release int) {
	known := o.fields[name]
	if known == nil {
		known = &field{listed: true, typ: typ}
		o.fields[name] = known
	}
	// A scalar whose type changed within the supported releases takes either.
	if known.to >= oldestSupported && known.typ != typ && !strings.Contains(typ, ".") && !compatible(known.typ, typ) {
		typ = "any"
	}
	known.see(release)
	known.typ, known.listed = typ, known.listed && listed
}

func compatible(a, b string) bool { return strings.HasPrefix(a, "int") && strings.HasPrefix(b, "int") }

func (f *field) seeEnum(values []string, release int) {
	if f.enum == nil {
		f.enum = map[string]*life{}
	}
	f.enumLife.see(release)
	for _, value := range values {
		if f.enum[value] == nil {
			f.enum[value] = &life{}
		}
		f.enum[value].see(release)
	}
}

func (f *facts) seeKind(apiVersion, name, typ string, release int) {
	key := name + " " + apiVersion
	if f.kinds[key] == nil {
		f.kinds[key] = &kind{typ: typ}
	}
	f.kinds[key].see(release)
}

// typeTable has a line per type that a kind reaches, sorted so that it can be searched
// where it lies: the name, then "field:type:required:releases:enum" for each field.
func (f *facts) typeTable() []byte {
	reached := map[string]bool{}
	for _, k := range f.kinds {
		f.reach(k.typ, reached)
	}
	var table bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		o := f.objects[name]
		table.WriteString(name)
		for _, fieldName := range slices.Sorted(maps.Keys(o.fields)) {
			table.WriteString(" " + fieldName + ":" + o.fields[fieldName].describe(o.life))
		}
		table.WriteByte('\n')
	}
	return table.Bytes()
}

func (f *field) describe(owner life) string {
	need := ""
	if f.demanded {
		need = "!"
	} else if f.listed {
		need = "?"
	}
	var values []string
	for _, value := range slices.Sorted(maps.Keys(f.enum)) {
		if value != "" {
			// A space parts the fields of a line, so one within a value is written as in a URL.
			written := strings.ReplaceAll(value, " ", "%20")
			values = append(values, strings.TrimSuffix(written+"@"+f.enum[value].within(f.enumLife), "@"))
		}
	}
	return strings.TrimRight(strings.Join([]string{f.typ, need, f.within(owner), strings.Join(values, "|")}, ":"), ":")
}

func (f *facts) reach(typ string, reached map[string]bool) {
	name := strings.TrimLeft(typ, "[]{}")
	if reached[name] || !strings.Contains(name, ".") {
		return
	}
	if f.objects[name] == nil {
		must(fmt.Errorf("type %s is used but was not read", name))
	}
	reached[name] = true
	for _, child := range f.objects[name].fields {
		f.reach(child.typ, reached)
	}
}

// kindTable has a sorted line per kind and version: kind, apiVersion, type, the first
// release, the release that deprecates it and the one that removes it; 0 is none.
func (f *facts) kindTable() []byte {
	var table bytes.Buffer
	for _, key := range slices.Sorted(maps.Keys(f.kinds)) {
		k := f.kinds[key]
		from := k.from
		if from <= oldestSupported {
			from = 0
		}
		fmt.Fprintln(&table, key, k.typ, from, k.deprecated, k.removal())
	}
	return table.Bytes()
}

// removal trusts what releases serve over what k8s.io/api planned, since plans move.
func (k *kind) removal() int {
	newest := kubernetesPins[len(kubernetesPins)-1].release
	if k.to >= newest {
		if k.removed > newest {
			return k.removed
		}
		return 0
	}
	next := kubernetesPins[slices.IndexFunc(kubernetesPins, func(p pin) bool { return p.release > k.to })].release
	if k.removed > k.to && k.removed <= next {
		return k.removed
	}
	return k.to + 1
}
