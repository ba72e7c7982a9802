package diff

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// Patch writes the diff in the unified form that `git apply` and `patch -p1` take.
// If show is set, it supplies the text of each row, for a patch that is only to be looked at.
func (d Diff) Patch(path string, show func(Row) string) string {
	if len(d.Hunks) == 0 {
		return ""
	}
	var out strings.Builder
	path = strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/")
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", fileName("a/"+path), fileName("b/"+path))
	for _, hunk := range d.Hunks {
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(hunk, func(r Row) int { return r.Old }), lineRange(hunk, func(r Row) int { return r.New }))
		for _, row := range hunk {
			sign, line := " ", ""
			if row.Old == 0 {
				sign, line = "+", d.new[row.New-1]
			} else if line = d.old[row.Old-1]; row.New == 0 {
				sign = "-"
			}
			if show != nil {
				line = show(row) + "\n"
			} else if !strings.HasSuffix(line, "\n") {
				line += "\n\\ No newline at end of file\n"
			}
			out.WriteString(sign + line)
		}
	}
	return out.String()
}

func lineRange(hunk []Row, side func(Row) int) string {
	first, count := 0, 0
	for _, row := range hunk {
		if side(row) > 0 {
			first, count = cmp.Or(first, side(row)), count+1
		}
	}
	return fmt.Sprintf("%d,%d", first, count)
}

// fileName quotes a name as git does, so that an odd one can neither break the header nor forge a line.
func fileName(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c > '~' || c == '"' || c == '\\' }) {
		return name
	}
	quoted := `"`
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted += fmt.Sprintf(`\%03o`, c)
		} else {
			quoted += string(c)
		}
	}
	return quoted + `"`
}
