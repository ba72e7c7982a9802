package mend

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/model"
)

// Cause is a kind of slip in a template. Each is reported under a rule of its own.
type Cause uint8

// The causes.
const (
	// InText is a fault of the literal text or of a value, which keeps the name of the rule that found it.
	InText Cause = iota
	Unparsable
	Failed
	OverLimit
	OutsideChart
	Unloadable
	WrongIndent
	WrongTrim
	MisplacedEnd
	NotConverted
	NotQuoted
	UnknownValue
	UnknownHelper
	WrongScope
	LineShifted
	InComment
	AgainstSchema
	Unread
	Misencoded
)

// Place is a span of one of the chart's files.
type Place struct {
	Path string
	model.Span
}

// Repair is a slip that may have happened, and the edits of its file that would undo it.
type Repair struct {
	Cause Cause
	Place
	// Message says what the slip is, and Title what the edits do.
	Message, Title string
	Edits          []model.Edit
	// Price ranks the repairs that help equally. See prices.go.
	Price int
	// Safe is true where the repair's own evidence leaves no doubt. The engine still has to prove it.
	Safe bool
	// restsOn, if set, is the value that the repair has a template read, such as ".Values.image".
	restsOn string
	// givesUp is then the key that it read before, such as "Image".
	givesUp string
}

// as returns a cause with a repair of it.
func (r Repair) as(price int, title string, edits []model.Edit) Repair {
	r.Price, r.Title, r.Edits = price, title, edits
	return r
}

// IsBorneOut reports whether the chart already reads the value that a repair turns to, if there is one. Otherwise
// the slip may as well be in values.yaml, and the files that its users give have the template's spelling.
// Neither is it if the chart tells its users of the key as it is written.
func (c Case) IsBorneOut(repair Repair) bool {
	if repair.restsOn == "" {
		return true
	}
	if c.offersKey(repair.givesUp) {
		return false
	}
	reading := regexp.MustCompile(regexp.QuoteMeta(repair.restsOn) + `\b`)
	reads := func(template *chart.Template) bool { return reading.MatchString(template.Text) }
	return slices.ContainsFunc(c.Chart.All(), func(each *chart.Chart) bool { return slices.ContainsFunc(each.Templates, reads) })
}

// offersKey reports whether a key stands in a file that shows what users may give, be that only in a comment.
func (c Case) offersKey(key string) bool {
	asKey := regexp.MustCompile(`\b` + regexp.QuoteMeta(key) + `["']?:`)
	return slices.ContainsFunc(c.Chart.All(), func(each *chart.Chart) bool {
		return asKey.MatchString(each.Schema) || slices.ContainsFunc(c.samplesOf(each), asKey.MatchString)
	})
}

// samplesOf returns the text of a chart's values.yaml, and of the files of values that it is tested with.
func (c Case) samplesOf(of *chart.Chart) []string {
	if of.Folder == "" {
		return nil
	}
	texts := []string{c.Text(path.Join(of.Folder, chart.ValuesFile))}
	for _, file := range c.Samples {
		texts = append(texts, file.Text)
	}
	return texts
}

// OnlyIndents reports whether a repair changes nothing but spaces, or how an action indents.
func (c Case) OnlyIndents(repair Repair) bool {
	text := c.Text(repair.Path)
	return repair.Cause == WrongIndent || !slices.ContainsFunc(repair.Edits, func(edit model.Edit) bool {
		return strings.Trim(text[edit.Start:edit.End]+edit.Text, " ") != ""
	})
}

func splice(start, end int, text string) []model.Edit {
	return []model.Edit{{Span: model.Span{Start: start, End: end}, Text: text}}
}

func show(text string) string { return "`" + text + "`" }
