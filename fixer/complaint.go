package fixer

import (
	"github.com/yamend/yamend/fixer/internal/complaint"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/model"
)

// Complaint is a consumer's error message, understood.
type Complaint struct {
	// Targets are the consumers that may have written it, the likeliest first, in the releases that can.
	Targets []model.Target
	// Rules name its likely causes, the most specific first. There are none for a message that is not recognised.
	Rules []string
	// Line is the line that the message names, as the consumer counts, or 0.
	Line int

	message complaint.Message
}

// Recognise reads an error message, whatever log prefix, colour or box drawing surrounds it.
func Recognise(message string) Complaint {
	read := complaint.Read(message, rules.All())
	return Complaint{Targets: read.Targets, Rules: read.Rules, Line: read.Line, message: read}
}

// Fit says how well a finding explains the message. It is 0 for one that does not.
func (c *Complaint) Fit(report *Report, f model.Finding) int { return c.against(report).Fit(f) }

// Rank returns a report's findings with those that explain the message first, and how many do.
func (c *Complaint) Rank(report *Report) (findings []model.Finding, matching int) {
	return c.against(report).Rank(report.Findings)
}

// Locate turns the consumer's line into the file's. With no finding to show the document, it can
// do so only for a file of one. It returns 0 where the line is unknown.
func (c *Complaint) Locate(report *Report) int { return c.against(report).Locate(report.Findings) }

func (c *Complaint) against(report *Report) complaint.Comparison {
	message := c.message
	message.Line = c.Line
	return complaint.Comparison{
		Message:   message,
		Path:      report.File.Path,
		Text:      report.File.Text,
		Consumer:  report.Target.Consumer,
		Documents: report.Documents,
	}
}
