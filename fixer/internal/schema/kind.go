package schema

import (
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/model"
)

// Origin is where the schema of a kind comes from.
type Origin uint8

// The origins. Only a CRD also says which versions are not served.
const (
	BuiltIn Origin = iota
	FromCRD
	FromSchemaFile
	Bundled
)

// Kind is a kind in one API version.
type Kind struct {
	APIVersion, Name string
	// From is the first release that serves it, and Removed the first that does not. Zero is none.
	From, Deprecated, Removed model.Release

	Origin Origin
	// Source is the name of the file that defines the kind, or says where a bundled one was taken from.
	Source string

	// reader is worked out beforehand for a built-in kind, since every step of a check asks for it.
	reader model.Consumer
	typeID string
	custom func() *Type
}

// Type returns the type of the kind's documents.
func (k *Kind) Type() *Type {
	if k.custom != nil {
		return k.custom()
	}
	return typeOf(k.typeID)
}

// GoesBy reports whether a name is the kind's own. Of some bundled kinds the name is known only in lower case,
// and those go by any spelling that starts with a capital.
func (k *Kind) GoesBy(name string) bool {
	isCapitalised := k.Origin == Bundled && k.Name == strings.ToLower(name) && name[0] != k.Name[0]
	return k.Name == name || isCapitalised
}

// Life returns the releases that serve the kind.
func (k *Kind) Life() Life { return Life{k.From, max(k.Removed-1, 0)} }

// Reader returns the consumer whose releases the kind's Life counts in.
func (k *Kind) Reader() model.Consumer {
	if k.reader != "" {
		return k.reader
	}
	return consumer.OfKind(Group(k.APIVersion), k.Name)
}

// IsProgramFile reports whether the kind is that of a file which a program reads from the disk.
func (k *Kind) IsProgramFile() bool { return consumer.Named(k.Reader()).ReadsOwnFile }

var loadedKinds sync.Map

// Versions returns every API version that has a kind of this name.
func Versions(name string) []*Kind {
	if kinds, ok := loadedKinds.Load(name); ok {
		return kinds.([]*Kind)
	}
	var kinds []*Kind
	for line := range strings.Lines(linesFrom(kindTable, name+" ")) {
		words := strings.Fields(line)
		if words[0] != name {
			break
		}
		kinds = append(kinds, &Kind{
			Name:       words[0],
			APIVersion: words[1],
			reader:     consumer.OfKind(Group(words[1]), words[0]),
			typeID:     words[2],
			From:       parseRelease(words[3]),
			Deprecated: parseRelease(words[4]),
			Removed:    parseRelease(words[5]),
		})
	}
	if kinds == nil {
		return nil // not kept, so that a file of made-up kinds cannot fill the cache
	}
	stored, _ := loadedKinds.LoadOrStore(kinds[0].Name, kinds)
	return stored.([]*Kind)
}

// Lookup returns a built-in kind, or nil.
func Lookup(apiVersion, name string) *Kind {
	for _, kind := range Versions(name) {
		if kind.APIVersion == apiVersion {
			return kind
		}
	}
	return nil
}

// All returns every built-in kind in every version.
var All = sync.OnceValue(func() []*Kind {
	var all []*Kind
	for line := range strings.Lines(kindTable) {
		name, _, _ := strings.Cut(line, " ")
		if all == nil || all[len(all)-1].Name != name {
			all = append(all, Versions(name)...)
		}
	}
	return all
})

// Preferred picks the version to write: the most mature one that the release serves, or nil.
func Preferred(kinds []*Kind, release model.Release) *Kind {
	served := slices.DeleteFunc(slices.Clone(kinds), func(k *Kind) bool { return !k.Life().Has(release) })
	if len(served) == 0 {
		return nil
	}
	return slices.MaxFunc(served, func(a, b *Kind) int { return strings.Compare(maturity(a), maturity(b)) })
}

// maturity sorts alpha before beta before stable. The core group comes last, so its Event wins over the other one.
func maturity(kind *Kind) string {
	version := kind.APIVersion[strings.IndexByte(kind.APIVersion, '/')+1:]
	switch {
	case strings.Contains(version, "alpha"):
		return "0" + version
	case strings.Contains(version, "beta"):
		return "1" + version
	case version == kind.APIVersion:
		return "3"
	}
	return "2" + version
}

// WithType returns a custom kind with a function that makes its type. That is called once, on first use.
func (k Kind) WithType(makeType func() *Type) *Kind {
	k.custom = sync.OnceValue(makeType)
	return &k
}
