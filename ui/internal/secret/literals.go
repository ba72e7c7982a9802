package secret

import (
	"strings"

	"github.com/yamend/yamend/model"
)

var (
	// generatorKeys are the keys of a secretGenerator's item that hold no secret.
	generatorKeys = []string{"name", "namespace", "type", "behavior", "files", "envs", "env", "options"}
	// kustomizationKeys are the keys that may follow the generator.
	kustomizationKeys = []string{
		"apiVersion", "kind", "metadata", "namespace", "namePrefix", "nameSuffix", "resources", "bases", "components",
		"crds", "configMapGenerator", "generatorOptions", "generators", "transformers", "validators", "configurations",
		"patches", "patchesStrategicMerge", "patchesJson6902", "images", "replicas", "replacements", "vars", "labels",
		"commonLabels", "commonAnnotations", "helmCharts", "helmGlobals", "openapi", "sortOptions", "buildMetadata",
	}
)

func isGenerator(l line) bool {
	return near(l.name(), "secretGenerator") || strings.Contains(l.text, "secretGenerator")
}

// findLiterals adds the literals of a kustomization's secretGenerator.
func (p part) findLiterals(spans []model.Span) []model.Span {
	if !p.generates {
		return spans
	}
	inGenerator, inLiterals := false, false
	// lastKey is the last key that was seen within the generator, and itemColumn the column of a literal.
	lastKey, itemColumn := "", 0
	for l := range p.lines() {
		endsGenerator := l.start <= p.margin && nearAny(l.key, kustomizationKeys...)
		// Any other key up there may be the generator's, mistyped.
		isUnknown := l.start <= p.margin && strings.HasSuffix(l.text, ":") && !endsGenerator && !near(l.key, "literals")
		opens := isGenerator(l) || isUnknown && !inGenerator
		switch {
		case opens:
			inGenerator, inLiterals, lastKey = true, false, ""
		case !inGenerator || l.isEmpty():
			continue
		case near(l.name(), "literals"):
			inLiterals, lastKey, itemColumn = true, "", len(p.file)
			opens = true
		case endsGenerator:
			inGenerator = false
			continue
		case nearAny(l.key, generatorKeys...) && (!inLiterals || l.start <= itemColumn):
			inLiterals, lastKey = false, l.key
		}
		equals := strings.IndexByte(l.text, '=')
		isPath := lastKey == "files" && strings.ContainsAny(l.text[equals+1:], "./")
		isNamed := equals > l.start && (opens || l.dashed || !inLiterals) && isLiteralName(l, equals, opens)
		switch {
		case isNamed && !isPath:
			spans = append(spans, l.from(equals+1))
		case opens && inLiterals && l.key != "" && l.hasValue():
			spans = append(spans, l.from(l.value))
		case inLiterals && !opens && l.dashed && l.key != "" && !l.mistyped && !l.glued:
			spans = append(spans, l.from(l.value))
		case inLiterals && !opens:
			spans = append(spans, l.whole())
		}
		if inLiterals && !opens && l.dashed {
			itemColumn = l.start
		}
	}
	return spans
}

// isLiteralName reports whether what stands before an `=` names a literal, and is not base64 before its padding.
func isLiteralName(l line, equals int, afterKey bool) bool {
	name := strings.TrimLeft(l.text[l.start:equals], `"'`)
	return afterKey || l.key != "" && !l.dashed || strings.TrimFunc(name, isKeyCharacter) == "" && !looksRandom(name)
}
