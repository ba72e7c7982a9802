package document

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// groupTolerance is how many slips an API group may have and still be taken for a built-in one.
const groupTolerance = 2

// kindMeantBy returns the built-in kind that a header was meant to name, or nil if it may well name something else.
func (r *Reader) kindMeantBy(apiVersion, kind string) *schema.Kind {
	group := schema.Group(apiVersion)
	isCustom := schema.IsCustomGroup(group)
	// Such a group has kinds that are no files, such as the events of an audit log.
	groupOwner := consumer.Named(consumer.OfGroup(group))
	if groupOwner.ReadsOwnFile && groupOwner.Name != r.Target.Consumer {
		return nil
	}
	if isCustom {
		if near := r.nearestBundled(apiVersion, kind); near != nil {
			return near
		}
	}
	if schema.Versions(kind) == nil && !isCustom {
		kind = r.nearestKind(apiVersion, kind)
	}
	versions := slices.DeleteFunc(slices.Clone(schema.Versions(kind)), func(version *schema.Kind) bool {
		return !r.mayHold(version)
	})
	if len(versions) == 0 {
		return nil
	}
	for _, version := range versions {
		if strings.EqualFold(apiVersion, version.APIVersion) {
			return version
		}
	}
	owner := versions[0].Reader()
	release := r.releasesOf(owner).To
	// The groups under x-k8s.io look like built-in ones, and are other projects' own.
	related := slices.DeleteFunc(slices.Clone(versions), func(version *schema.Kind) bool {
		distance := spell.Distance(group, schema.Group(version.APIVersion), groupTolerance)
		return distance > groupTolerance || strings.HasSuffix(group, ".x-k8s.io")
	})
	if best := schema.Preferred(related, release); best != nil {
		return best
	}
	// A CRD may define a kind of the same name, unless the file goes to a consumer that knows no CRDs.
	knowsNoCRDs := r.Target.Consumer == owner && consumer.Named(owner).IsLastReader()
	if isCustom && !knowsNoCRDs {
		return nil
	}
	return schema.Preferred(versions, release)
}

// nearestBundled returns the well-known kind of a version whose name is at most one slip from a word, or nil.
// A word that is further off may well be a kind that is newer than the bundle.
func (r *Reader) nearestBundled(apiVersion, word string) *schema.Kind {
	known := r.Kinds.Versions(apiVersion, word)
	if slices.ContainsFunc(known, func(kind *schema.Kind) bool { return kind.GoesBy(word) }) {
		return nil // it is only the version that is not known
	}
	for _, kind := range schema.BundledGroup(schema.Group(apiVersion)) {
		isSpelt := kind.Name != strings.ToLower(kind.Name)
		isNear := spell.Distance(strings.ToLower(word), strings.ToLower(kind.Name), 1) <= 1
		if kind.APIVersion == apiVersion && isSpelt && isNear && r.mayHold(kind) {
			return kind
		}
	}
	return nil
}

// nearestKind returns the name of the kind that a word misspells, or "".
// One of another version may be only one slip away.
func (r *Reader) nearestKind(apiVersion, word string) string {
	var inVersion, anywhere []string
	for _, kind := range schema.All() {
		if !r.mayHold(kind) {
			continue
		}
		anywhere = append(anywhere, kind.Name)
		if kind.APIVersion == apiVersion {
			inVersion = append(inVersion, kind.Name)
		}
	}
	near := spell.Near(word, inVersion)
	if near == nil {
		isFar := func(name string) bool { return spell.Distance(word, name, 1) > 1 }
		near = slices.DeleteFunc(spell.Near(word, anywhere), isFar)
	}
	if len(near) == 0 {
		return ""
	}
	return near[0]
}

// kindByFields returns the one kind of the object's version that has the most of its fields, or nil.
func (r *Reader) kindByFields(o *Object) *schema.Kind {
	const levels = 2
	var best *schema.Kind
	bestScore, tied := 0, false
	for _, kind := range schema.All() {
		if !r.mayBeKind(o, kind) {
			continue
		}
		score := fit(o.Root, kind.Type(), levels)
		if score > bestScore {
			best, bestScore, tied = kind, score, false
		} else if score == bestScore {
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// mayBeKind reports whether a kind is of the object's version or,
// where that is missing too, is the one to write for the target.
func (r *Reader) mayBeKind(o *Object, kind *schema.Kind) bool {
	if o.APIVersion != "" {
		return kind.APIVersion == o.APIVersion && r.mayHold(kind)
	}
	return kind.Reader() == r.Target.Consumer && kind == schema.Preferred(schema.Versions(kind.Name), r.Target.To)
}

// fit counts the keys that a type has, less twice those that it lacks, down to a depth.
func fit(n *tree.Node, typ *schema.Type, depth int) (score int) {
	for _, entry := range n.Entries() {
		name := entry.Name()
		isHeader := name == "apiVersion" || name == "kind" || name == "metadata"
		if isHeader || !typ.Is(schema.Object) {
			continue
		}
		switch {
		case typ.Field(name) == nil:
			score -= 2
		case depth > 1:
			score += 1 + fit(entry, typ.Child(name), depth-1)
		default:
			score++
		}
	}
	return score
}
