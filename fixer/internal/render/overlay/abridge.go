package overlay

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// CRDs are most of the bytes of many kustomizations, and few steps concern them. So the library gets only the header
// of a CRD that no step can reach, and all but the schemas of one whose versions no step can reach.
// What it does not get reaches the cluster as it is written, and is checked once, in its own file.

const (
	definitionKind = "CustomResourceDefinition"
	// abridgedField stands in for a CRD's spec, and stubSchema for a schema.
	abridgedField   = "yamendAbridged"
	stubDescription = "left out by yamend"
	stubSchema      = "{description: " + stubDescription + ", type: object, x-kubernetes-preserve-unknown-fields: true}"
	schemaKey       = "openAPIV3Schema"
)

// longDefinition matches a CRD whose name and spec can be told without parsing it.
var longDefinition = lazily(`(?m)^metadata:\r?\n(?:[ #].*\n)*?  name: ["']?([a-z0-9.-]+)["']?\r?\n(?:[ #].*\n)*(spec:)\r?\n`)

// abridged returns as much of a document as the steps need, and the spans of it that no build will show.
func (p *Plan) abridged(text string) (string, []model.Span) {
	const longestHeader = 4 << 10
	if p.depth == whole || len(text) <= longestHeader || !strings.Contains(text[:longestHeader], definitionKind) {
		return text, nil
	}
	at := longDefinition().FindStringSubmatchIndex(text[:longestHeader])
	if at == nil {
		return text, nil
	}
	name, spec := text[at[2]:at[3]], at[4]
	header := "\n" + strings.ReplaceAll(text[:spec], "\r", "")
	if !strings.Contains(header, "\nkind: "+definitionKind) || !strings.Contains(header, "\napiVersion: ") {
		return text, nil
	}
	need := p.needOf(name)
	if need == needsHeader {
		return text[:spec] + abridgedField + ": true\n", []model.Span{{End: len(text)}}
	}
	// Selectable fields are checked against the schema, and an alias elsewhere may lead into it.
	isApart := !strings.Contains(text, "selectableFields") && !hasAnchor(text)
	if need == needsSpec && isApart && strings.Contains(header, "\napiVersion: apiextensions.k8s.io/v1\n") {
		return withoutSchemas(text, spec)
	}
	return text, nil
}

// withoutSchemas puts a stub in the place of each schema after an offset, and returns where those stood.
func withoutSchemas(text string, from int) (string, []model.Span) {
	var out strings.Builder
	var schemas []model.Span
	done := 0
	for line := from; line < len(text); {
		content := strings.TrimLeft(text[line:tree.LineEnd(text, line)], " ")
		if content != schemaKey+":" {
			line = tree.NextLine(text, line)
			continue
		}
		key := tree.LineEnd(text, line) - len(content)
		end := endOfBlock(text, tree.NextLine(text, line), key-line)
		out.WriteString(text[done:key] + content + " " + stubSchema + "\n")
		schemas = append(schemas, model.Span{Start: key, End: end})
		done, line = end, end
	}
	return out.String() + text[done:], schemas
}

// endOfBlock returns the first line from an offset on that has data, and is indented no further than a key.
func endOfBlock(text string, at, keyIndent int) int {
	for line := range strings.Lines(text[at:]) {
		content := strings.TrimLeft(line, " ")
		if len(line)-len(content) <= keyIndent && strings.TrimSpace(content) != "" && content[0] != '#' {
			break
		}
		at += len(line)
	}
	return at
}

// IsAbridged reports whether the object is only the header of a CRD.
func (o *Object) IsAbridged() bool {
	return o.Kind == definitionKind && strings.Contains(o.Text, "\n"+abridgedField+": ")
}

// Unseen returns the places of the object's source that the library did not get, and that no step can have changed.
func (o *Object) Unseen() []Place {
	// A patch may have removed or replaced the whole spec.
	if o.mark.unseen == nil || !o.IsAbridged() && !strings.Contains(o.Text, stubDescription) {
		return nil
	}
	var places []Place
	for _, span := range o.mark.unseen {
		places = append(places, Place{o.mark.File, model.Span{Start: o.mark.Start + span.Start, End: o.mark.Start + span.End}})
	}
	return places
}

// need is how much of a CRD some steps may concern.
type need uint8

// The needs, from the least.
const (
	needsHeader need = iota
	// needsSpec is for all but the schemas.
	needsSpec
	needsSchemas
)

// needOf returns how much of the CRD of a name the steps may concern.
func (p *Plan) needOf(name string) need {
	most := needsHeader
	maySelect := func(id resid.ResId) bool { return mayMatch(id.Kind, definitionKind) && mayMatch(id.Name, name) }
	for _, patch := range p.Patches {
		mayApply := patch.Target == nil && strings.Contains(patch.text, name) ||
			patch.Target != nil && maySelect(patch.Target.ResId)
		if !mayApply {
			continue
		}
		// An operation that moves or copies the spec takes the schemas along, and need not name them.
		if strings.Contains(patch.text, "versions") || moveOrCopy().MatchString(patch.text) {
			return needsSchemas
		}
		most = needsSpec
	}
	for _, each := range p.sought {
		if !maySelect(each.ResId) {
			continue
		}
		if slices.ContainsFunc(each.fieldPaths, mayLeadToSchema) {
			return needsSchemas
		}
		most = needsSpec
	}
	return most
}

var moveOrCopy = lazily(`op["']?\s*:\s*["']?(move|copy)`)

// mayLeadToSchema reports whether a replacement's path may lead into a CRD's versions, or to all of its spec.
func mayLeadToSchema(fieldPath string) bool {
	return strings.Trim(fieldPath, ".") == "spec" || strings.Contains(fieldPath, "versions")
}

// mayMatch reports whether a target's pattern may match a word.
func mayMatch(pattern, word string) bool {
	plain := strings.ReplaceAll(pattern, ".", "")
	return pattern == "" || plain != regexp.QuoteMeta(plain) || pattern == word
}
