package ui

// sheet is several diffs under one another, each with some rows above it. It scrolls as one.
type sheet []section

type section struct {
	above  []line
	change *change
}

func (s sheet) height() (rows int) {
	for _, each := range s {
		rows += len(each.above) + each.change.height()
	}
	return rows
}

// view draws only the rows that are in sight, since a diff may have a great many.
func (s sheet) view(c *common, w window, width, height int) []line {
	var lines []line
	skip := w.top
	for _, each := range s {
		if len(lines) >= height {
			break
		}
		lines = append(lines, each.above[min(skip, len(each.above)):]...)
		skip = max(0, skip-len(each.above))
		if skip < each.change.height() {
			lines = append(lines, each.change.view(c, window{skip, w.left}, width, height)...)
		}
		skip = max(0, skip-each.change.height())
	}
	return lines[:min(len(lines), height)]
}
