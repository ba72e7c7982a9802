package secret

import (
	"regexp"
	"strings"

	"github.com/yamend/yamend/model"
)

// This file finds the credentials that a node's files hand on: to a login plugin, a proxy or a server.

const (
	// secretEnding matches the end of the name of a key, a flag or a variable that holds a secret.
	secretEnding = `(?:secret|token|password|(?:secret|access|api|client)[-_]?key(?:-data)?)`
	secretFlag   = `--[\w-]*` + secretEnding
	secretName   = `\bname["']?\s*:\s*["']?\w*` + secretEnding
	valueKey     = `["']?value["']?\s*:\s*`
	// anyValue matches a value up to where a flow collection would end it.
	anyValue = `("[^"]*"|[^\s,}\]]+)`
)

var (
	// handedOn holds the patterns that find a credential within one line. The group of each is the credential.
	handedOn = []func() *regexp.Regexp{
		pattern(`(?i)` + secretFlag + `(?:=|["']?,\s*| +)` + anyValue),
		pattern(`(?i)` + secretName + `["']?,\s*` + valueKey + anyValue),
		pattern(`(?i)[{,]\s*["']?[\w-]*` + secretEnding + `["']?\s*:\s+` + anyValue),
		pattern(`(?i)[{,]\s*"[\w-]*` + secretEnding + `":` + anyValue),
		pattern(`://[^\s/:@]*:([^\s/]+)@`),
		pattern(`\b(?:Bearer|Basic) +("?[\w.~+/=-]{8,})`),
	}
	// announcement matches a line that ends with the name of a secret, so that the next one holds its value.
	announcement = pattern(`(?i)(?:` + secretFlag + `|` + secretName + `)["']?,?$`)
	// nodeFileMarks are words that only these files have, however their headers are written or damaged.
	nodeFileMarks = []string{
		"current-context", "kubeadm.k8s.io", "kubelet.config.k8s.io", "client.authentication.k8s.io",
	}
)

// findHandedOn adds the secrets among a plugin's arguments and variables, in a URL, and in a header of a request.
func (p part) findHandedOn(spans []model.Span) []model.Span {
	if !p.configuresNode() {
		return spans
	}
	isAnnounced := false
	for l := range p.lines() {
		if l.isEmpty() {
			continue
		}
		if isAnnounced && !strings.HasPrefix(l.word(), "--") && !near(l.key, "name") {
			spans = append(spans, announcedValue(l))
		}
		for _, form := range handedOn {
			for _, match := range form().FindAllStringSubmatchIndex(l.text, -1) {
				spans = append(spans, l.span(match[2], match[3]))
			}
		}
		// A value that is written twice is still that of the same name.
		isAnnounced = announcement().MatchString(l.text) || isAnnounced && near(l.key, "value")
	}
	return spans
}

// announcedValue returns the span of an item or a `value`. It is empty for any other entry.
func announcedValue(l line) model.Span {
	switch {
	case near(l.name(), "value"):
		return l.from(l.afterName())
	case l.key == "" || l.glued:
		return l.from(l.start)
	}
	return model.Span{}
}

func (p part) configuresNode() bool {
	text := p.file[p.start:p.end]
	if p.logsIn() {
		return true
	}
	for _, mark := range nodeFileMarks {
		if !p.hasMetadata && strings.Contains(text, mark) {
			return true
		}
	}
	return false
}
