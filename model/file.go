package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// MaxFileSize is the size of the largest file that yamend reads.
const MaxFileSize = 64 << 20

var (
	errTooLarge   = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
	errNotRegular = errors.New("not a regular file (to check a stream, pipe it to `yamend check -`)")
)

// File is the content of a file at one moment. Changing it means making a changed copy.
type File struct {
	Path string
	// Text is UTF-8 with no byte order mark. Bytes that were not valid UTF-8 stay as they were.
	Text     string
	Encoding Encoding
}

// Bytes returns the file as it is stored.
func (f File) Bytes() []byte { return f.Encoding.encode(f.Text) }

// Load reads a regular file. Its errors start with the path.
func Load(path string) (File, error) {
	raw, err := readFromDisk(path)
	if err != nil {
		return File{}, pathError(path, err)
	}
	return fileOf(path, raw)
}

// LoadFS reads a regular file of a file system.
// Its errors name only the cause, since the caller may know a better name.
func LoadFS(fsys fs.FS, name string) (File, error) {
	raw, err := readRegular(name, func(name string) (fs.FileInfo, error) { return fs.Stat(fsys, name) }, fsys.Open)
	if err != nil {
		return File{}, cause(err)
	}
	text, encoding, err := decode(raw)
	return File{name, text, encoding}, err
}

// Read reads a stream to its end, as a file of the given name.
func Read(name string, stream io.Reader) (File, error) {
	raw, err := readCapped(stream, 0)
	if err != nil {
		return File{}, pathError(name, err)
	}
	return fileOf(name, raw)
}

// Decode makes a file of stored bytes.
func Decode(name string, raw []byte) (File, error) { return fileOf(name, string(raw)) }

func fileOf(name, raw string) (File, error) {
	text, encoding, err := decode(raw)
	if err != nil {
		return File{}, pathError(name, err)
	}
	return File{name, text, encoding}, nil
}

func readFromDisk(path string) (string, error) {
	return readRegular(path, os.Stat, func(path string) (fs.File, error) { return os.Open(path) })
}

func readRegular(
	path string, stat func(string) (fs.FileInfo, error), open func(string) (fs.File, error),
) (string, error) {
	// Ask before opening: opening a FIFO waits for a writer, and opening a device can act on it.
	info, err := stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errNotRegular
	case info.Size() > MaxFileSize:
		return "", errTooLarge
	}
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return readCapped(file, int(info.Size()))
}

// readCapped reads straight into a string, so that a large file is never in memory twice.
func readCapped(stream io.Reader, expected int) (string, error) {
	var raw strings.Builder
	raw.Grow(expected)
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	if _, err := io.CopyBuffer(&raw, io.LimitReader(stream, MaxFileSize+1), buffer[:]); err != nil {
		return "", err
	}
	if raw.Len() > MaxFileSize {
		return "", errTooLarge
	}
	return raw.String(), nil
}

const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// pathError names the path once, without the system call that failed.
func pathError(path string, err error) error {
	return fmt.Errorf("%s: %w", path, cause(err))
}

func cause(err error) error {
	switch wrapper := err.(type) { //nolint:errorlint // only the outermost wrapper is noise
	case *fs.PathError:
		return wrapper.Err
	case *os.LinkError:
		return wrapper.Err
	}
	return err
}
