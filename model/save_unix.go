//go:build unix

package model

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var errLocked = errors.New("locked by another program")

// lock makes two yamends take turns, so that the second sees the first one's change.
func lock(file *os.File) error {
	const patience, pause = 5 * time.Second, 10 * time.Millisecond
	for range patience / pause {
		// Any other error means a file system without locks; the comparison of bytes still guards it.
		if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); !errors.Is(err, unix.EWOULDBLOCK) {
			return nil
		}
		time.Sleep(pause)
	}
	return errLocked
}

func links(info fs.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 1
}

func isMountPoint(err error) bool { return errors.Is(err, unix.EBUSY) || errors.Is(err, unix.EROFS) }

func renameOver(temp string, original *os.File) error { return os.Rename(temp, original.Name()) }

// copyAttributes sets the owner first, because a change of owner clears set-id bits.
func copyAttributes(original *os.File, info fs.FileInfo, temp *os.File) error {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		if err := temp.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
			return err
		}
	}
	if err := temp.Chmod(info.Mode()); err != nil {
		return err
	}
	wanted, inherited := extendedAttributes(original), extendedAttributes(temp)
	for name := range inherited {
		// A folder's default ACL would let in more readers than the original had.
		if _, keep := wanted[name]; !keep && strings.HasPrefix(name, "system.") {
			if err := unix.Fremovexattr(int(temp.Fd()), name); err != nil {
				return err
			}
		}
	}
	for name, value := range wanted {
		if has, ok := inherited[name]; !ok || has != value {
			if err := unix.Fsetxattr(int(temp.Fd()), name, []byte(value), 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func extendedAttributes(file *os.File) map[string]string {
	buffer := make([]byte, 64<<10) // the kernel's limit for a list and for a value
	size, err := unix.Flistxattr(int(file.Fd()), buffer)
	if err != nil {
		return nil // a file system without them
	}
	attributes := map[string]string{}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if size, err := unix.Fgetxattr(int(file.Fd()), name, buffer); err == nil {
			attributes[name] = string(buffer[:size])
		}
	}
	return attributes
}
