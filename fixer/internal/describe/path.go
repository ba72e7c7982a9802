package describe

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// ErrNoKind is the error for a path whose first word names no kind.
var ErrNoKind = errors.New("no such kind")

// Subject is a kind or one of its fields, with the fields below that. Subject in package fixer explains it.
type Subject struct {
	APIVersion, Kind string
	Field            Field
	Below            []Field
}

// shortNames are those that kubectl's users type.
var shortNames = map[string]string{
	"cj": "cronjob", "cm": "configmap", "crd": "customresourcedefinition", "deploy": "deployment",
	"ds": "daemonset", "ep": "endpoints", "hpa": "horizontalpodautoscaler", "ing": "ingress",
	"netpol": "networkpolicy", "no": "node", "ns": "namespace", "pdb": "poddisruptionbudget", "po": "pod",
	"pv": "persistentvolume", "pvc": "persistentvolumeclaim", "rs": "replicaset", "sa": "serviceaccount",
	"sc": "storageclass", "sts": "statefulset", "svc": "service",
}

// indexes matches what the app writes into a path for an item of a list.
var indexes = regexp.MustCompile(`\[\d*]`)

// OfPath describes what a path such as "deployment.spec.strategy" leads to. The kind may be in any case, in the
// plural, or short. The project's own kinds win over the bundled ones. A target without a release means the newest.
func OfPath(path string, own []*schema.Kind, target model.Target) (Subject, error) {
	words := strings.Split(indexes.ReplaceAllString(path, ""), ".")
	kind := kindNamed(strings.ToLower(words[0]), own, target)
	if kind == nil {
		return Subject{}, ErrNoKind
	}
	owner := kind.Reader()
	subject := Subject{APIVersion: kind.APIVersion, Kind: kind.Name}
	subject.Field = Field{Description: descriptionOfType(kind.Type()), Releases: releasesOf(kind.Life(), owner)}

	var way []step
	typ := kind.Type()
	for i, key := range words[1:] {
		way, typ = withinLists(way, typ)
		if typ.Child(key) == nil {
			return Subject{}, noFieldError(strings.Join(words[:i+1], "."), key, typ)
		}
		way, typ = append(way, step{key, typ}), typ.Child(key)
		subject.Field = ofWay(way, typ, owner)
		subject.Field.Path = strings.Join(words[1:i+2], ".")
	}
	if way, typ = withinLists(way, typ); typ.Is(schema.Object) {
		for _, name := range namesOf(typ) {
			below := ofWay(append(slices.Clip(way), step{name, typ}), typ.Child(name), owner)
			below.Path = name
			subject.Below = append(subject.Below, below)
		}
	}
	return subject, nil
}

func withinLists(way []step, typ *schema.Type) ([]step, *schema.Type) {
	for typ.Is(schema.List) {
		way, typ = append(way, step{owner: typ}), typ.Elem
	}
	return way, typ
}

func noFieldError(path, key string, typ *schema.Type) error {
	if !typ.Is(schema.Object) || len(typ.Fields) == 0 {
		return fmt.Errorf("no fields are known under %s", path)
	}
	names := namesOf(typ)
	sortByNearness(names, key)
	return fmt.Errorf("%s has no field %s; the nearest is %s", path, rule.Show(key), rule.Show(names[0]))
}

func kindNamed(word string, own []*schema.Kind, target model.Target) *schema.Kind {
	word = cmp.Or(shortNames[word], word)
	isOther := func(kind *schema.Kind) bool {
		name := strings.ToLower(kind.Name)
		return !slices.Contains([]string{name, name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"}, word)
	}
	for _, all := range [][]*schema.Kind{schema.All(), own, schema.AllBundled()} {
		kinds := slices.DeleteFunc(slices.Clone(all), isOther)
		if len(kinds) == 0 {
			continue
		}
		releases := kinds[0].Reader().Releases()
		if target.To != 0 && slices.Contains(releases, target.To) {
			releases = []model.Release{target.To}
		}
		return cmp.Or(schema.Preferred(kinds, releases[len(releases)-1]), kinds[len(kinds)-1])
	}
	return nil
}
