package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	// ErrChanged reports that the file on disk is no longer the one that was loaded.
	ErrChanged = errors.New("changed on disk since it was loaded")
	// ErrNeedsInPlace reports a file that a rename cannot replace faithfully. SaveInPlace can write it.
	ErrNeedsInPlace = errors.New("cannot be replaced atomically")
)

// Save replaces the file that was loaded with a changed copy of it. The file on disk is
// at every moment the old one or the new one, and keeps its owner, mode, extended
// attributes and the symbolic links to it. If nothing changed, nothing is written.
func Save(loaded, changed File) error {
	return overwrite(loaded, changed, replace)
}

// SaveInPlace writes into the existing file, for hard links, bind mounts and folders
// that are not writable. It is not atomic, so take a Backup first.
func SaveInPlace(loaded, changed File) error {
	return overwrite(loaded, changed, func(original *os.File, old, content []byte) error {
		err := rewrite(original, content)
		if err != nil {
			// The old bytes still have their blocks, so this works even on a full disk.
			return errors.Join(cause(err), rewrite(original, old))
		}
		return nil
	})
}

// SaveAs writes a file, with mode 0600, at a path where none exists.
func SaveAs(file File) error {
	temp, err := writeTemp(filepath.Dir(file.Path), file.Bytes(), func(*os.File) error { return nil })
	if err != nil {
		return pathError(file.Path, err)
	}
	defer os.Remove(temp)
	// Unlike a rename, a link never replaces a file. Not every file system has links.
	err = os.Link(temp, file.Path)
	if err != nil && isAbsent(file.Path) {
		err = os.Rename(temp, file.Path)
	}
	if err != nil {
		return pathError(file.Path, err)
	}
	return nil
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func overwrite(loaded, changed File, write func(original *os.File, old, content []byte) error) error {
	old, content := loaded.Bytes(), changed.Bytes()
	if bytes.Equal(old, content) {
		return nil
	}
	original, err := openLocked(loaded.Path)
	if err != nil {
		return pathError(loaded.Path, err)
	}
	defer original.Close()
	err = unchanged(original, old)
	if err == nil {
		err = write(original, old, content)
	}
	if err != nil {
		return pathError(loaded.Path, err)
	}
	return nil
}

// openLocked opens the file behind any symbolic links, for writing even where it will be
// renamed over: a rename would otherwise replace a file that the user may only read.
func openLocked(path string) (*os.File, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return nil, ErrChanged
	}
	file, err := os.OpenFile(target, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	if err := lock(file); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// unchanged checks that the open file is still the one at its path, and holds the old bytes.
func unchanged(original *os.File, old []byte) error {
	opened, err := original.Stat()
	if err != nil {
		return err
	}
	if now, err := os.Stat(original.Name()); err != nil || !os.SameFile(opened, now) {
		return ErrChanged
	}
	if raw, err := readFromDisk(original.Name()); err != nil || raw != string(old) {
		return ErrChanged
	}
	return nil
}

func replace(original *os.File, old, content []byte) error {
	info, err := original.Stat()
	if err != nil {
		return err
	}
	if links(info) > 1 {
		return fmt.Errorf("%w: its other hard links would keep the old text", ErrNeedsInPlace)
	}
	folder := filepath.Dir(original.Name())
	temp, err := writeTemp(folder, content, func(temp *os.File) error {
		if err := copyAttributes(original, info, temp); err != nil {
			return fmt.Errorf("%w: its owner or attributes cannot be kept (%s)", ErrNeedsInPlace, cause(err).Error())
		}
		return nil
	})
	if err == nil {
		err = moveOver(temp, original, old)
	}
	switch {
	case isMountPoint(err):
		return fmt.Errorf("%w: it is a mount point", ErrNeedsInPlace)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w: its folder is not writable", ErrNeedsInPlace)
	case err == nil:
		syncFolder(folder)
	}
	return err
}

// moveOver puts a temporary file in the original's place, if that still holds the old bytes.
// On failure it removes the temporary file.
func moveOver(temp string, original *os.File, old []byte) error {
	err := unchanged(original, old)
	if err == nil {
		err = renameOver(temp, original)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
}

// writeTemp writes a private file and syncs it. Its name starts with a dot, because
// the kubelet loads every other file of a static pod folder.
func writeTemp(folder string, content []byte, finish func(*os.File) error) (string, error) {
	temp, err := os.CreateTemp(folder, ".yamend-*")
	if err != nil {
		return "", err
	}
	_, err = temp.Write(content)
	if err == nil {
		err = finish(temp)
	}
	if err == nil {
		err = temp.Sync()
	}
	err = cmp.Or(err, temp.Close())
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
		return "", err
	}
	return temp.Name(), nil
}

func rewrite(file *os.File, content []byte) error {
	if _, err := file.WriteAt(content, 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(content))); err != nil {
		return err
	}
	return file.Sync()
}

// syncFolder makes a rename durable, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
