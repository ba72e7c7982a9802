package terraform

import (
	"path"
	"strings"

	"github.com/yamend/yamend/fixer/internal/project"
	"github.com/yamend/yamend/model"
)

// RequiredVersion returns the releases that a module's required_version allows, from whichever of its files has it.
func RequiredVersion(p *project.Project, name, text string) (from, to model.Release, found bool) {
	texts := []string{text}
	for _, other := range p.List(path.Dir(name)) {
		if other != name && path.Ext(other) == ".tf" {
			content, _ := p.Read(other)
			texts = append(texts, content)
		}
	}
	from, to = 0, 9999
	for _, text := range texts {
		for constraint := range strings.SplitSeq(constraints(text), ",") {
			low, high, ok := bounds(strings.TrimSpace(constraint))
			if ok {
				from, to, found = max(from, low), min(to, high), true
			}
		}
	}
	return from, max(from, to), found
}

func constraints(text string) string {
	if !strings.Contains(text, "required_version") {
		return ""
	}
	body, err := parse(text)
	if err != nil {
		return ""
	}
	var all []string
	for _, block := range body.Blocks {
		if attribute := block.Body.Attributes["required_version"]; block.Type == "terraform" && attribute != nil {
			all = append(all, strings.Trim(text[span(attribute.Expr).Start:span(attribute.Expr).End], `"`))
		}
	}
	return strings.Join(all, ",")
}

func bounds(constraint string) (low, high model.Release, ok bool) {
	version := strings.TrimLeft(constraint, "<>=~! ")
	release, ok := model.ParseRelease(version)
	parts := strings.Split(version, ".")
	switch strings.TrimSpace(strings.TrimSuffix(constraint, version)) {
	case ">=", ">":
		return release, 9999, ok
	case "<":
		if len(parts) < 3 || parts[2] == "0" {
			release--
		}
		return 0, release, ok
	case "<=":
		return 0, release, ok
	case "~>":
		if len(parts) < 3 {
			return release, release/100*100 + 99, ok
		}
	case "!=":
		return 0, 0, false
	}
	return release, release, ok
}
