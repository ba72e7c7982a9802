package classify

import (
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// This file finds one dialect's tag on one line.

// find returns where the dialect's tag starts on a line, or -1.
func (d *dialect) find(line outline.Line) int {
	first := strings.Index(line.Text, d.open)
	if first < 0 {
		return -1
	}
	content := line.Role == outline.Content
	candidates := []struct {
		place place
		holds bool
		at    int
	}{
		{atEntry, content, skipBrackets(line.Text, line.Start, d.open)},
		{atValue, content && line.HasKey, skipBrackets(line.Text, line.ValueEnd-len(line.Bare()), d.open)},
		{inKey, content && first < line.KeyEnd && line.Key() == line.Name(), first},
		{inComment, line.Role == outline.Comment, line.Indent},
		{asValue, content && line.Value == line.ValueEnd, line.Comment},
		{alone, content && line.Dashes == 0 && !line.HasKey, line.Start},
	}
	for _, candidate := range candidates {
		if d.places&candidate.place != 0 && candidate.holds && d.startsAt(line.Text, candidate.at) {
			return candidate.at
		}
	}
	if content && first < line.Comment && d.startsAt(line.Text, first) && d.breaksLine(line) {
		return first
	}
	return -1
}

// skipBrackets passes over the brackets of the flow lists that open at an offset.
func skipBrackets(text string, at int, open string) int {
	for at < len(text) && (text[at] == '[' || text[at] == ' ') && !strings.HasPrefix(text[at:], open) {
		at++
	}
	return at
}

func (d *dialect) startsAt(text string, at int) bool {
	rest, opens := strings.CutPrefix(text[at:], d.open)
	if !opens || d.open == "{{" && isAlertVariable(rest) {
		return false
	}
	return d.form == nil || d.form().MatchString(rest)
}

// isAlertVariable reports whether an action is one of Prometheus. Outside a string, that is a slip and no template.
func isAlertVariable(action string) bool {
	return strings.HasPrefix(strings.TrimLeft(action, " "), "$labels.")
}

// breaksLine reports whether the tags within a value are all that keeps its line from parsing, as in
// `name: "<%= ENV["NAME"] %>"`. Such a line is right once it is rendered.
func (d *dialect) breaksLine(line outline.Line) bool {
	const longestLine = 2000
	closing := d.close
	if d.open == "{{" {
		closing = "}}"
	}
	isAlert := strings.Contains(line.Text, "$value") || strings.Contains(line.Text, "$labels")
	if closing == "" || d.open[0] == '#' || isAlert || len(line.Text) > longestLine {
		return false
	}
	var rendered strings.Builder
	rest, suspect := line.Text[line.Indent:], strings.IndexAny(line.Bare(), "[{") == 0
	for {
		before, after, _ := strings.Cut(rest, d.open)
		inside, after, closed := strings.Cut(after, closing)
		if !closed {
			break
		}
		rendered.WriteString(before + "x")
		rest, suspect = after, suspect || strings.ContainsAny(inside, `"':\`)
	}
	return suspect && !parses(line.Text[line.Indent:]) && parses(rendered.String()+rest)
}
