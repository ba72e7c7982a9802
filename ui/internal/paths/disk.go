package paths

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Disk is the machine's file system. Its names are absolute paths with slashes, but with none in front.
type Disk struct {
	// here is the working folder, or "" where that is gone.
	here string
}

// NewDisk returns the disk as it is seen from the working folder.
func NewDisk() Disk {
	// os.Getwd would give $PWD, which may pass through a link.
	// A `..` would then lead elsewhere than the system takes it.
	here, _ := syscall.Getwd()
	return Disk{here}
}

// networkFolder stands for the two backslashes of a Windows path such as `\\server\share`,
// which no name can start with.
const networkFolder = "UNC/"

// Locate gives a path its name on the disk. It cleans the path, which is right for those that Expand returns.
func (d Disk) Locate(path string) string {
	if d.here == "" && !filepath.IsAbs(path) {
		return "(no working folder)/" + path // only absolute paths lead anywhere
	}
	return nameOf(filepath.ToSlash(d.absolute(path)))
}

func (d Disk) absolute(path string) string {
	if runtime.GOOS == "windows" {
		// A path there may name a drive but no root, or a root but no drive.
		absolute, err := filepath.Abs(path)
		if err == nil {
			return absolute
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(d.here, path)
}

// nameOf turns a clean absolute path with slashes into a name.
func nameOf(absolute string) string {
	share, isNetwork := strings.CutPrefix(absolute, "//")
	if isNetwork {
		return networkFolder + share
	}
	return strings.TrimPrefix(absolute, "/")
}

// windowsPath is the reverse of nameOf on Windows.
func windowsPath(name string) string {
	share, isNetwork := strings.CutPrefix(name, networkFolder)
	if isNetwork {
		name = "//" + share
	}
	return strings.ReplaceAll(name, "/", `\`)
}

// native turns a name into a path for the system.
func (d Disk) native(name string) string {
	if runtime.GOOS == "windows" {
		return windowsPath(name)
	}
	// The user may read the working folder and yet have no right to pass through those above it, as after sudo.
	below, isBelow := strings.CutPrefix("/"+name, d.here+"/")
	if isBelow && d.here != "" {
		return below
	}
	return "/" + name
}

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) { return os.Open(d.native(name)) }

// Stat implements fs.StatFS, so that asking about a FIFO does not open it.
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.native(name)) }

// Lstat implements fs.ReadLinkFS.
func (d Disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.native(name)) }

// ReadLink implements fs.ReadLinkFS.
func (d Disk) ReadLink(name string) (string, error) { return os.Readlink(d.native(name)) }
