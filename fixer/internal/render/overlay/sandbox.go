package overlay

import (
	"io"
	"io/fs"
	"log"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// sandbox is the only file system that the library sees: some texts by name, below a root of its own.
//
// The library would fetch a path that looks like a URL, and run a plugin or Helm where a kustomization names one.
// It is kept from that by steps.go, which gives it no such kustomization.
type sandbox struct {
	// FileSystem is nil. A build only reads, and any other call ends it with a panic, which is caught.
	filesys.FileSystem
	texts   map[string]string
	folders map[string]bool
}

func nameOf(absolute string) string {
	return path.Clean("./" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"))
}

func (s sandbox) IsDir(name string) bool { return s.folders[nameOf(name)] }

func (s sandbox) Exists(name string) bool {
	_, isFile := s.texts[nameOf(name)]
	return isFile || s.IsDir(name)
}

func (s sandbox) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	name = filepath.Clean(name)
	switch {
	case s.IsDir(name):
		return filesys.ConfirmedDir(name), "", nil
	case s.Exists(name):
		return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
	}
	return "", "", fs.ErrNotExist
}

func (s sandbox) ReadFile(name string) ([]byte, error) {
	text, isFile := s.texts[nameOf(name)]
	if !isFile {
		return nil, fs.ErrNotExist
	}
	return []byte(withoutSchemaComments(text)), nil
}

var schemaComment = lazily(`#[#\s]*\{.*(ref|\\)`)

// withoutSchemaComments spoils the comments that name a schema, since the library complains of those on stderr.
func withoutSchemaComments(text string) string {
	if !strings.Contains(text, "#") || !strings.Contains(text, `{`) {
		return text
	}
	return schemaComment().ReplaceAllStringFunc(text, func(comment string) string {
		return strings.Replace(comment, "{", "(", 1)
	})
}

// interceptLog keeps the library from ending the process. It calls log.Fatal on a few odd objects, such as a
// ConfigMap with an empty key, and the only way to stop that is to panic while the message is written.
var interceptLog = sync.OnceFunc(func() { log.SetOutput(logFilter{log.Writer()}) })

// logFilter passes on all that is logged outside a build.
type logFilter struct{ io.Writer }

func (f logFilter) Write(message []byte) (int, error) {
	stack := string(debug.Stack())
	switch {
	case !strings.Contains(stack, "overlay.(*Plan).build("):
		return f.Writer.Write(message)
	case strings.Contains(stack, "\nlog.Fatal"):
		panic("kustomize gives up on one of the objects")
	}
	return len(message), nil
}
