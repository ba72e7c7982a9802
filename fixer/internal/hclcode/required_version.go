package hclcode

import (
	"strings"

	"github.com/yamend/yamend/model"
)

// unbounded is above every release.
const unbounded model.Release = 9999

// RequiredVersion returns the releases that a module's required_version allows, given the texts of all its files.
func RequiredVersion(texts []string) (from, to model.Release, found bool) {
	to = unbounded
	for _, text := range texts {
		for _, constraint := range constraints(text) {
			low, high, understood := bounds(strings.TrimSpace(constraint))
			if understood {
				from, to, found = max(from, low), min(to, high), true
			}
		}
	}
	return from, max(from, to), found
}

func constraints(text string) []string {
	if !strings.Contains(text, "required_version") {
		return nil
	}
	body, complaint := Parse(text)
	if complaint != nil {
		return nil
	}
	var all []string
	for _, block := range body.Blocks {
		attribute := block.Body.Attributes["required_version"]
		if block.Type == "terraform" && attribute != nil {
			span := Span(attribute.Expr)
			written := strings.Trim(text[span.Start:span.End], `"`)
			all = append(all, strings.Split(written, ",")...)
		}
	}
	return all
}

// bounds returns the minor releases that one constraint allows, such as `>= 1.5`.
func bounds(constraint string) (low, high model.Release, understood bool) {
	version := strings.TrimLeft(constraint, "<>=~! ")
	operator := strings.TrimSpace(strings.TrimSuffix(constraint, version))
	release, understood := model.ParseRelease(version)
	parts := strings.Split(version, ".")
	hasPatch := len(parts) >= 3
	switch {
	case operator == ">=" || operator == ">":
		return release, unbounded, understood
	case operator == "<" && (!hasPatch || parts[2] == "0"):
		return 0, release - 1, understood
	case operator == "<" || operator == "<=":
		return 0, release, understood
	case operator == "~>" && !hasPatch:
		lastOfMajor := release/100*100 + 99
		return release, lastOfMajor, understood
	case operator == "!=":
		return 0, 0, false
	}
	return release, release, understood
}
