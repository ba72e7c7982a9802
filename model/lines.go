package model

import (
	"sort"
	"strings"
)

// Lines finds the lines of a text. Lines count from 1 and end at LF or CRLF.
type Lines struct {
	text   string
	starts []int32 // files are capped far below 2 GiB
}

// IndexLines builds the line table of a text.
func IndexLines(text string) *Lines {
	starts := make([]int32, 1, strings.Count(text, "\n")+1)
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '\n')
		at += next + 1
		if next < 0 || at == len(text) {
			return &Lines{text, starts}
		}
		starts = append(starts, int32(at))
	}
}

// Count is the number of lines. An empty text has one.
func (l *Lines) Count() int { return len(l.starts) }

// At returns the line that holds a byte offset.
func (l *Lines) At(offset int) int {
	return max(1, sort.Search(len(l.starts), func(i int) bool { return int(l.starts[i]) > offset }))
}

// Start returns the offset at which a line begins, or the text's length past the last line.
func (l *Lines) Start(line int) int {
	if line > len(l.starts) {
		return len(l.text)
	}
	return int(l.starts[max(line, 1)-1])
}

// Text returns a line without its line end.
func (l *Lines) Text(line int) string {
	return strings.TrimSuffix(strings.TrimSuffix(l.text[l.Start(line):l.Start(line+1)], "\n"), "\r")
}
