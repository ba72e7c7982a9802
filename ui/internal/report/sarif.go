package report

import (
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// sarifFormat writes SARIF 2.1.0.
type sarifFormat struct{ Options }

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRelated struct {
	ID       int `json:"id"`
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifRelated    `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Fixes        []sarifFix        `json:"fixes,omitempty"`
}

// sarifEscapes keeps a message from holding a link, or the place of an argument (section 3.11.5).
var sarifEscapes = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

// verifyRule is the name under which a refusal by the real tool is reported.
const verifyRule = "verify"

func (s sarifFormat) Join(w io.Writer, files []string) error {
	var rules []sarifRule
	describe := func(name, summary, explanation string) {
		rules = append(rules, sarifRule{name, sarifMessage(summary), sarifMessage(explanation), sarifMessage(explanation)})
	}
	for _, rule := range fixer.Rules() {
		describe(rule.Name, rule.Summary, rule.Explanation)
	}
	describe(verifyRule, "The real tool refuses the file.", "It was asked under --verify. The message is its own.")
	driver := `{"name":"yamend","version":` + encode(s.Version) + `,"rules":` + encode(rules) + `}`
	opening := `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",` +
		`"runs":[{"tool":{"driver":` + driver + `},"columnKind":"unicodeCodePoints","results":[`
	return array(w, opening, files, "]}]}")
}

func artifactOf(path string) sarifArtifact {
	address := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return sarifArtifact{address.String()}
}

func (s sarifFormat) related(file *File, f model.Finding) []sarifRelated {
	var all []sarifRelated
	for i, other := range f.Related {
		related := sarifRelated{ID: i + 1, Message: sarifMessage(s.mask(file, f, other.Message))}
		related.Physical.Artifact = artifactOf(other.Path)
		related.Physical.Region.StartLine = other.Line
		all = append(all, related)
	}
	return all
}

// sarifFile writes the results of one file.
type sarifFile struct {
	artifact sarifArtifact
	results  []string
	// occurrences counts the results of each identity so far.
	occurrences map[string]int
}

func (s sarifFormat) File(file *File) string {
	out := sarifFile{artifact: artifactOf(file.File.Path), occurrences: map[string]int{}}
	written := map[*model.Fix]bool{}
	for _, f := range file.Shown {
		message := s.mask(file, f, f.Message)
		result := sarifResult{RuleID: f.Rule, Level: f.Severity.String(), Message: sarifMessage(message)}
		result.Related = s.related(file, f)
		for _, fix := range f.Fixes {
			if !written[fix] && len(fix.Edits) > 0 && (s.ShowSecrets || !file.lines().Reveals(fix)) {
				title := sarifMessage(s.mask(file, f, fix.Title) + " (" + display.Safety(fix) + ")")
				result.Fixes = append(result.Fixes, sarifFix{title, []sarifChange{{out.artifact, replacements(file, fix)}}})
			}
			written[fix] = true
		}
		// No line number goes in, so that an alert survives edits above it.
		identity := f.Rule + "\x00" + display.Identity(file.Documents[f.Document]) + "\x00" + message
		out.add(result, sarifRegion{f.Line, f.Column, f.EndLine, f.EndColumn}, identity)
	}
	if answer := file.Answer; answer != nil && !answer.Accepted {
		message := sarifMessage(answer.Summary() + "\n" + s.answer(file))
		line := max(1, answer.Line)
		result := sarifResult{RuleID: verifyRule, Level: model.Error.String(), Message: message}
		out.add(result, sarifRegion{line, 1, line, 1}, verifyRule)
	}
	return strings.Join(out.results, ",\n")
}

// add gives a result its place and its fingerprints.
func (f *sarifFile) add(result sarifResult, region sarifRegion, identity string) {
	var location sarifLocation
	location.Physical.Artifact, location.Physical.Region = f.artifact, region
	result.Locations = []sarifLocation{location}

	f.occurrences[identity]++
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(identity)) // it cannot fail
	fingerprint := fmt.Sprintf("%016x:%d", hash.Sum64(), f.occurrences[identity])
	// GitHub reads only the second.
	result.Fingerprints = map[string]string{"yamend/v1": fingerprint, "primaryLocationLineHash": fingerprint}
	f.results = append(f.results, encode(result))
}

func replacements(file *File, fix *model.Fix) []sarifReplacement {
	text, lines := file.File.Text, file.lines()
	position := func(offset int) (line, column int) {
		if offset == len(text) && strings.HasSuffix(text, "\n") {
			return lines.Count() + 1, 1
		}
		line = lines.At(offset)
		return line, 1 + utf8.RuneCountInString(text[lines.Start(line):offset])
	}
	all := make([]sarifReplacement, len(fix.Edits))
	for i, edit := range fix.Edits {
		region := &all[i].Deleted
		region.StartLine, region.StartColumn = position(edit.Start)
		region.EndLine, region.EndColumn = position(edit.End)
		all[i].Inserted.Text = edit.Text
	}
	return all
}
