package ui

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// treeRow is a folder, a file or a document.
type treeRow struct {
	depth int
	label string
	// folder is a folder's relative path, with a slash at its end. isFolded and within are a folder's too.
	folder   string
	isFolded bool
	within   tally
	file     *file
	// document is -1 for the file itself.
	document int
}

func (r treeRow) isFolder() bool { return r.folder != "" }

// relativePath is a file's path below the folder that all have in common, with slashes.
func (c *common) relativePath(f *file) string {
	return filepath.ToSlash(strings.TrimPrefix(f.path(), c.folder))
}

// inTreeOrder sorts files by their folders, with a folder's own files before those of the folders in it.
func inTreeOrder(files []*file) []*file {
	keys := make(map[*file]string, len(files))
	for _, f := range files {
		folder, name := path.Split(filepath.ToSlash(f.path()))
		// No name has these characters, and they sort before all that do occur.
		keys[f] = strings.ReplaceAll(folder, "/", "\x01") + "\x00" + name
	}
	return slices.SortedFunc(slices.Values(files), func(a, b *file) int { return strings.Compare(keys[a], keys[b]) })
}

// outlineOf makes the rows of the folders and of the files that pass the filter. A lone file has none.
func outlineOf(c *common, folded map[string]bool) []treeRow {
	if len(c.files) == 1 {
		return nil
	}
	files := slices.DeleteFunc(slices.Clone(c.byPath), func(f *file) bool { return !c.filter.passesFile(f) })
	return appendFolder(c, nil, folded, files, "", 0)
}

// appendFolder adds the rows of some files, all of which lie in or below one folder.
func appendFolder(c *common, rows []treeRow, folded map[string]bool, files []*file, folder string, depth int) []treeRow {
	for len(files) > 0 {
		name, _, isDeeper := strings.Cut(c.relativePath(files[0])[len(folder):], "/")
		if !isDeeper {
			rows = append(rows, treeRow{depth: depth, label: name, file: files[0], document: -1})
			files = files[1:]
			continue
		}
		row := treeRow{depth: depth, folder: folder + name + "/"}
		count := 0
		for ; count < len(files) && strings.HasPrefix(c.relativePath(files[count]), row.folder); count++ {
			row.within.add(files[count].tally())
		}
		// Folders that hold only one another share a row. The files are in order, so the ends tell.
		row.folder = sharedFolder(c.relativePath(files[0]), c.relativePath(files[count-1]))
		row.label, row.isFolded = row.folder[len(folder):], folded[row.folder]
		rows = append(rows, row)
		if !row.isFolded {
			rows = appendFolder(c, rows, folded, files[:count], row.folder, depth+1)
		}
		files = files[count:]
	}
	return rows
}

func sharedFolder(first, last string) string {
	folder, _ := path.Split(first)
	for !strings.HasPrefix(last, folder) {
		folder, _ = path.Split(folder[:len(folder)-1])
	}
	return folder
}

// widthOfRows returns the width that the list needs, whichever file is open. That keeps it still while one moves.
func widthOfRows(c *common, outline []treeRow) int {
	const (
		least = 16
		// A row has the cursor before it, and after it a sign or a count. A folder has its own sign too.
		aroundName     = 9
		aroundDocument = 6
	)
	width := least
	widen := func(f *file, depth int) {
		if f == nil || f.shown == nil {
			return
		}
		for i := range f.shown.Documents {
			d := &f.shown.Documents[i]
			width = max(width, depth+widthOf(kindOf(d))+widthOf(d.Name)+aroundDocument)
		}
	}
	if len(c.files) == 1 {
		widen(c.files[0], 0)
	}
	for _, row := range outline {
		width = max(width, row.depth+widthOf(row.label)+aroundName)
		widen(row.file, row.depth+3)
	}
	return width
}

func kindOf(d *model.Document) string { return cmp.Or(d.Kind, "(no kind)") }

func (r treeRow) view(c *common, width int, hasCursor bool) line {
	s := &c.styles
	lead, name := piece{text: "  "}, paint{}
	if hasCursor {
		lead, name = piece{"> ", s.bold}, s.bold
	}
	lead.text += strings.Repeat(" ", r.depth)
	var left, right line
	switch {
	case r.isFolder() && r.isFolded:
		left, right = line{{s.shut + " ", s.faint}, {s.safe(r.label), s.key}}, r.within.signs(s)
	case r.isFolder():
		left = line{{s.open + " ", s.faint}, {s.safe(r.label), s.key}}
	case r.document >= 0:
		d := c.document(r.file.shown, r.document)
		left = line{{s.safe(kindOf(&d)), name}, {text: " " + s.safe(d.Name)}}
		right = line{s.signOf(statusOf(d))}
		if r.depth > 0 {
			left = append(line{{s.guide + " ", s.faint}}, left...)
		}
		// The namespace is the least of it, and stands only where it fits.
		inNamespace := append(slices.Clip(left), piece{" in " + s.safe(d.Namespace), s.faint})
		if d.Namespace != "" && len(lead.text)+inNamespace.width()+right.width() < width {
			left = inNamespace
		}
	default:
		left, right = line{{" " + s.safe(r.label), name}}, r.file.tally().signs(s)
		if r.file.isChanged() {
			right = append(line{{" *", s.warn}}, right...)
		}
	}
	return s.spread(append(line{lead}, left...), right, width-1)
}
