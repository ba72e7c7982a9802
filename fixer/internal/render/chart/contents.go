package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

// Disk is what a chart is loaded from. Its names are those of the workspace.
type Disk interface {
	// Entries returns the names of the files and of the folders within a folder.
	Entries(folder string) (files, folders []string)
	// Text returns a text file, and Bytes any file. They are empty where it cannot be read.
	Text(name string) string
	Bytes(name string) []byte
	IsLink(name string) bool
}

// The limits on a chart with all its subcharts. Links that go round in a circle end at one of the first two.
const (
	mostFiles     = 20_000
	deepestFolder = 32
	mostUnpacked  = 100 << 20
	// mostParsed bounds the text that is parsed, where each action and each entry of YAML counts as partBytes more.
	mostParsed = 32 << 20
	partBytes  = 128
)

var (
	errTooLarge = fmt.Errorf("%w: a chart may have at most %d files, %d folders deep, and %d MiB in its archives",
		ErrLimit, mostFiles, deepestFolder, mostUnpacked>>20)
	errTooMuchText = fmt.Errorf("%w: the chart's templates and values are too large to parse, or nested too deep", ErrLimit)
)

// contents are the files of one chart, in a folder or an archive.
type contents struct {
	// names are relative to the chart, and sorted.
	names []string
	text  func(name string) string
	bytes func(name string) []byte
	// isLinked reports whether the way to a file leads through a link.
	isLinked func(name string) bool
	// folder is the chart's name in the workspace. Within an archive it is "", and archive is that file's name.
	folder, archive string
	// unpacked counts the bytes that all archives of the outermost chart have given.
	unpacked *int
	// parsed counts the text of the outermost chart and its subcharts, towards mostParsed.
	parsed *int
}

func contentsOnDisk(disk Disk, folder string) (contents, error) {
	w := walker{disk: disk, root: folder, linked: map[string]bool{}}
	w.ignored = parseIgnores(disk.Text(path.Join(folder, ".helmignore")))
	if err := w.walk("", false); err != nil {
		return contents{}, err
	}
	slices.Sort(w.names)
	return contents{
		names:    w.names,
		text:     func(name string) string { return disk.Text(path.Join(folder, name)) },
		bytes:    func(name string) []byte { return disk.Bytes(path.Join(folder, name)) },
		isLinked: func(name string) bool { return w.linked[name] || disk.IsLink(path.Join(folder, name)) },
		folder:   folder,
		unpacked: new(int),
		parsed:   new(int),
	}, nil
}

type walker struct {
	disk    Disk
	root    string
	ignored ignores
	names   []string
	// linked holds the files that lie in a folder which is a link.
	linked map[string]bool
	met    int
}

func (w *walker) walk(folder string, isLinked bool) error {
	files, folders := w.disk.Entries(path.Join(w.root, folder))
	w.met += len(files) + len(folders)
	if w.met > mostFiles || strings.Count(folder, "/") >= deepestFolder {
		return errTooLarge
	}
	for _, file := range files {
		name := path.Join(folder, path.Base(file))
		if !w.ignored.match(name, false) {
			w.names = append(w.names, name)
			w.linked[name] = isLinked
		}
	}
	for _, inner := range folders {
		name := path.Join(folder, path.Base(inner))
		if w.ignored.match(name, true) || name == ".git" {
			continue
		}
		if err := w.walk(name, isLinked || w.disk.IsLink(inner)); err != nil {
			return err
		}
	}
	return nil
}

func (c contents) has(name string) bool {
	_, found := slices.BinarySearch(c.names, name)
	return found
}

// overLimit counts the chart's own files that are parsed, and returns the one at which they become too much, or "".
func (c contents) overLimit() string {
	for _, name := range c.names {
		isTemplate := strings.HasPrefix(name, templatesFolder)
		if !isTemplate && !slices.Contains([]string{MetadataFile, requirementsFile, ValuesFile, SchemaFile}, name) {
			continue
		}
		text := c.text(name)
		parts := strings.Count(text, ",") + strings.Count(text, "\n")
		if isTemplate {
			parts = strings.Count(text, "{{") + strings.Count(text, "(") + strings.Count(text, "|")
		} else if name == SchemaFile {
			parts = 0
		}
		*c.parsed += len(text) + partBytes*parts
		if *c.parsed > mostParsed || isTemplate && isTooHardToParse(text) {
			return name
		}
	}
	return ""
}

// pathOf returns a file's name in the workspace, or "" within an archive.
func (c contents) pathOf(name string) string {
	if c.archive != "" {
		return ""
	}
	return path.Join(c.folder, name)
}

func (c contents) fault(name string, err error) error {
	if c.archive != "" {
		return &LoadError{c.archive, fmt.Errorf("%s: %w", name, err)}
	}
	return &LoadError{c.pathOf(name), err}
}

// under returns the contents of a folder.
func (c contents) under(folder string) contents {
	prefix := folder + "/"
	inner := contents{
		text:     func(name string) string { return c.text(prefix + name) },
		bytes:    func(name string) []byte { return c.bytes(prefix + name) },
		isLinked: func(name string) bool { return c.isLinked(prefix + name) },
		folder:   c.pathOf(folder),
		archive:  c.archive,
		unpacked: c.unpacked,
		parsed:   c.parsed,
	}
	first, _ := slices.BinarySearch(c.names, prefix)
	for _, name := range c.names[first:] {
		rest, isWithin := strings.CutPrefix(name, prefix)
		if !isWithin {
			break
		}
		inner.names = append(inner.names, rest)
	}
	return inner
}

// unpack returns the contents of a packaged chart. They are only held in memory.
func (c contents) unpack(name string) (contents, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(c.bytes(name)))
	if err != nil {
		return contents{}, err
	}
	limited := &io.LimitedReader{R: zipped, N: int64(mostUnpacked - *c.unpacked)}
	files, size, err := readTar(tar.NewReader(limited), limited.N)
	// Each archive counts for at least this, so that one which holds itself soon reaches the limit.
	const leastCharge = 64 << 10
	*c.unpacked = max(mostUnpacked-int(limited.N), *c.unpacked+int(size)) + leastCharge
	if *c.unpacked >= mostUnpacked || len(files) > mostFiles {
		return contents{}, errTooLarge
	}
	if err != nil {
		return contents{}, err
	}
	archive := c.archive
	if archive == "" {
		archive = c.pathOf(name)
	}
	return contents{
		names:    slices.Sorted(maps.Keys(files)),
		text:     func(name string) string { return strings.TrimPrefix(string(files[name]), "\ufeff") },
		bytes:    func(name string) []byte { return files[name] },
		isLinked: func(string) bool { return false },
		archive:  archive,
		unpacked: c.unpacked,
		parsed:   c.parsed,
	}, nil
}

// readTar returns the files of an archive by their names, without the chart's own folder.
// It stops once their sizes, which it also returns, are over a limit. A sparse file takes no room in the archive.
func readTar(archive *tar.Reader, limit int64) (files map[string][]byte, size int64, err error) {
	files = map[string][]byte{}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, size, nil
		}
		if err != nil {
			return nil, size, err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		_, name, _ := strings.Cut(header.Name, "/")
		name = path.Clean(name)
		if path.IsAbs(name) || strings.HasPrefix(name, "..") {
			return nil, size, errors.New("chart illegally references parent directory")
		}
		if header.Size > limit-size {
			return nil, limit, errTooLarge
		}
		size += header.Size
		files[name] = make([]byte, header.Size)
		if _, err := io.ReadFull(archive, files[name]); err != nil {
			return nil, size, err
		}
	}
}

// otherFiles reads the files that are no template, no subchart and none that Helm reads by its name.
// A link could lead to any file of this machine, and so it is listed and left unread.
func (c contents) otherFiles() Files {
	files := Files{}
	size := 0
	for _, name := range c.names {
		isOwn := slices.Contains([]string{MetadataFile, ValuesFile, SchemaFile, "Chart.lock"}, name)
		if isOwn || strings.HasPrefix(name, templatesFolder) || strings.HasPrefix(name, subchartsFolder) {
			continue
		}
		files[name] = nil
		if !c.isLinked(name) && size < mostUnpacked {
			files[name] = append([]byte{}, c.bytes(name)...)
			size += len(files[name])
		}
	}
	return files
}
