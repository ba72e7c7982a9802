package overlay

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// The library cannot be interrupted, so whatever could make it take long is counted before it starts.
const (
	mostBytes = 6 << 20
	// mostDocuments counts objects, patches and kustomizations. The library's time grows with the square of that.
	mostDocuments = 1000
	// mostValues bounds what the aliases of all the files expand to.
	mostValues = 200_000
	// mostCopies bounds the steps that can each double an object.
	mostCopies = 12
	// mostWork bounds the bytes of the objects that patches and replacements go through, each time anew.
	mostWork = 32 << 20
	// widest bounds one map or list, since the library compares each entry with every other.
	widest = 3000
	// deepest is the depth that package tree refuses.
	deepest = 1000
)

// budget is what a plan has used.
type budget struct {
	bytes, documents, values, copies, work int
	// added counts the bytes of the labels and affixes that each object may get.
	added  int
	sweeps []sweep
	// written lists the fields that replacements have written to.
	written []string
}

// Cost is a rough measure of the time that one build takes. It is 1 for the smallest.
func (p *Plan) Cost() int {
	const bytesPerUnit, documentsPerUnit = 20 << 10, 10
	return 1 + p.budget.bytes/bytesPerUnit + p.budget.documents/documentsPerUnit
}

func (p *Plan) spend(name string, bytes int) bool {
	p.budget.bytes += bytes
	return p.budget.bytes <= mostBytes || p.exceed(name, "it is made of more than 6 MiB")
}

func (p *Plan) exceed(name, limit string) bool {
	p.stop(name, limit, false)
	return false
}

// admit takes a YAML text into the budget, and reports whether it fits.
func (p *Plan) admit(name, text string) bool {
	documents := max(1+strings.Count(text, "\n---"), countHeaders(text))
	if p.Stop != nil || !p.spend(name, len(text)) || !p.spendDocuments(name, documents) {
		return false
	}
	hasAliases := strings.Contains(text, "*") && hasAnchor(text)
	mayBeVast := strings.Count(text, "\n")+strings.Count(text, ",") > widest ||
		strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, "- ") > deepest
	if !hasAliases && !mayBeVast {
		return true
	}
	for _, piece := range split.Cut(text) {
		parsed, err := tree.Parse(text[piece.Start:piece.End] + "\n")
		if err != nil || len(parsed.Dangling) > 0 {
			return p.exceed(name, "one of its files does not parse")
		}
		if slices.ContainsFunc(parsed.Nodes, func(n *tree.Node) bool { return len(n.Children) > widest }) {
			return p.exceed(name, "a map or a list has more than 3,000 entries")
		}
		if parsed.Root == nil || !hasAliases {
			continue
		}
		_, size, fits := tree.Data(parsed.Root, mostValues-p.budget.values)
		if !fits {
			return p.exceed(name, "its aliases expand to more than 200,000 values")
		}
		p.budget.values += size
	}
	return true
}

// countHeaders bounds the objects of a list, each of which the library takes for a document.
func countHeaders(text string) int {
	if !strings.Contains(text, "List") || strings.Contains(text, "openAPIV3Schema") {
		return 0
	}
	return strings.Count(text, "metadata")
}

// hasAnchor reports whether a text may have one. A regular expression would take a tenth of the time of a build.
func hasAnchor(text string) bool {
	for {
		before, after, found := strings.Cut(text, "&")
		if !found || after == "" {
			return false
		}
		startsWord := before == "" || strings.IndexByte(" \t\r\n[{,:", before[len(before)-1]) >= 0
		if startsWord && strings.IndexByte(" \t\r\n&", after[0]) < 0 {
			return true
		}
		text = strings.TrimLeft(after, "&")
	}
}

var copyOperation = lazily(`op["']?\s*:\s*["']?copy`)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// sweep is a step that goes through the objects which a target selects, and may add some bytes to each.
type sweep struct {
	resid.ResId
	bytes int
}

// planWork records such a step. One with no target has one object.
func (p *Plan) planWork(target *types.Selector, bytes int) {
	if target != nil {
		p.budget.sweeps = append(p.budget.sweeps, sweep{target.ResId, bytes})
	}
}

// spendWork counts what those steps go through. It tells by an object's text whether a target may select it.
func (p *Plan) spendWork(objects []string) {
	mayBeIn := func(text, pattern string) bool {
		return pattern != regexp.QuoteMeta(pattern) || strings.Contains(text, pattern)
	}
	if !p.spend(p.Root, p.budget.added*len(objects)) {
		return
	}
	for _, each := range p.budget.sweeps {
		for _, text := range objects {
			if mayBeIn(text, each.Kind) && mayBeIn(text, each.Name) {
				p.budget.work += len(text) + each.bytes
			}
		}
		if p.budget.work > mostWork {
			p.exceed(p.Root, "its patches go through more than 32 MiB")
			return
		}
	}
}

func (p *Plan) spendDocuments(name string, count int) bool {
	p.budget.documents += count
	return p.budget.documents <= mostDocuments || p.exceed(name, "it is made of more than 1,000 documents")
}

func (p *Plan) spendCopies(name string, count int) {
	p.budget.copies += count
	if p.budget.copies > mostCopies {
		p.exceed(name, "it copies copies more than 12 times")
	}
}

// spendReplacements counts as copies those that read what an earlier one has written: only they can multiply data.
func (p *Plan) spendReplacements(name string, replacements []types.Replacement) {
	for _, each := range replacements {
		// One with a `sourceValue` has no source.
		if each.Source != nil {
			p.noteSource(name, each.Source)
		}
		for _, target := range each.Targets {
			if target != nil && target.Select != nil {
				p.budget.written = append(p.budget.written, target.FieldPaths...)
				p.planWork(target.Select, 0)
				p.seek(target.Select.ResId, target.FieldPaths...)
			}
		}
		if !p.spendDocuments(name, 1) {
			return
		}
	}
}

func (p *Plan) noteSource(name string, source *types.SourceSelector) {
	read := source.FieldPath
	p.seek(source.ResId, read)
	overlaps := func(field string) bool { return strings.HasPrefix(field, read) || strings.HasPrefix(read, field) }
	if read != "" && slices.ContainsFunc(p.budget.written, overlaps) {
		p.spendCopies(name, 1)
	}
}

// replacementsIn reads a file of one replacement or several. The library says what is wrong with any other.
func replacementsIn(text string) []types.Replacement {
	var several []types.Replacement
	if yaml.Unmarshal([]byte(text), &several) == nil {
		return several
	}
	var one types.Replacement
	if yaml.Unmarshal([]byte(text), &one) != nil {
		return nil
	}
	return []types.Replacement{one}
}
