// Package report writes findings as text, JSON, GitHub annotations or SARIF.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/verify"
)

// Options say how much a report shows.
type Options struct {
	ShowSecrets bool
	Colour      bool
	// Notes is false where the text and GitHub formats only count notes.
	Notes bool
	// Unchecked is true where the text format names each document that was not checked.
	Unchecked bool
	// Version is yamend's own.
	Version string
}

// Format writes a report. File may run for several files at once; its results are then given to Join in order.
type Format interface {
	File(file *File) string
	Join(w io.Writer, files []string) error
}

// Names lists the formats.
var Names = []string{"text", "json", "github", "sarif"}

// New returns a format by name, or nil.
func New(name string, options Options) Format {
	return map[string]Format{"text": textFormat{options}, "json": jsonFormat{options}, "github": githubFormat{options}, "sarif": sarifFormat{options}}[name]
}

// File is a checked file, on its way into a report.
type File struct {
	*fixer.Report
	// Shown are the findings to write, in order.
	Shown []model.Finding
	// Answer is the real consumer's word, if it was asked.
	Answer *verify.Answer

	earlier *fixer.Report
	source  *display.Source
}

// Following hides in the file's report what was secret in the version that it was made from.
func (f *File) Following(earlier *fixer.Report) *File {
	f.earlier = earlier
	return f
}

// Of makes the File that shows all of a report's findings.
func Of(report *fixer.Report) *File { return &File{Report: report, Shown: report.Findings} }

func (f *File) lines() *display.Source {
	if f.source == nil {
		f.source = display.NewSource(f.Report)
		if f.earlier != nil && f.earlier != f.Report {
			f.source = f.source.Knowing(display.NewSource(f.earlier))
		}
	}
	return f.source
}

// mask hides the secrets that a finding's text may quote.
func (o Options) mask(file *File, f model.Finding, text string) string {
	if o.ShowSecrets || text == "" {
		return text
	}
	return file.lines().Mask(text, f.Line, f.EndLine)
}

// document returns one of the file's documents, with any secret in its name hidden.
func (o Options) document(file *File, index int) model.Document {
	document := file.Documents[index]
	// Only damage puts a secret there, so a sound file need not be searched for secrets.
	if o.ShowSecrets || len(file.Findings) == 0 && !strings.Contains(document.Name+document.Namespace+document.Kind, " ") {
		return document
	}
	return file.lines().MaskDocument(document)
}

// answer returns what the real consumer printed, with the file's secrets hidden.
func (o Options) answer(file *File) string {
	if o.ShowSecrets {
		return file.Answer.Output
	}
	return file.lines().MaskAll(file.Answer.Output)
}

func concatenate(w io.Writer, files []string) error {
	for _, text := range files {
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
	}
	return nil
}

// array writes the files' JSON values, which are joined by commas, between an opening and a closing.
func array(w io.Writer, opening string, files []string, closing string) error {
	parts, separator := []string{opening}, "\n"
	for _, text := range files {
		if text != "" {
			parts, separator = append(parts, separator, text), ",\n"
		}
	}
	return concatenate(w, append(parts, "\n"+closing+"\n"))
}

// encode writes a value as JSON in which no character can act on a terminal.
func encode(value any) string {
	var buffer strings.Builder
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // these are plain structs, which always encode
	var out strings.Builder
	for _, char := range strings.TrimSuffix(buffer.String(), "\n") {
		if char >= 0x7f && char <= 0xffff && !unicode.IsPrint(char) {
			fmt.Fprintf(&out, `\u%04x`, char)
		} else {
			out.WriteRune(char)
		}
	}
	return out.String()
}
