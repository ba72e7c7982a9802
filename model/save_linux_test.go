package model

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// onDisk writes a file and returns it with a changed copy.
func onDisk(t *testing.T, name string) (loaded, changed File) {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte("old\n"), 0o640))
	return File{Path: path, Text: "old\n"}, File{Path: path, Text: "new and longer\n"}
}

func assertHolds(t *testing.T, path, want string, files int) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(entries) != files {
		t.Errorf("it holds %q among %d files, want %q among %d", got, len(entries), want, files)
	}
}

func TestSaveKeepsOwnerModeAttributesAndLinks(t *testing.T) {
	loaded, changed := onDisk(t, strings.Repeat("n", 250))
	target := loaded.Path
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
	}
	loaded.Path = filepath.Join(t.TempDir(), "link.yaml")
	must(t, os.Chown(target, owner, -1), os.Chmod(target, 0o750|os.ModeSetgid), os.Symlink(target, loaded.Path))
	attributes := unix.Setxattr(target, "user.note", []byte("kept"), 0) == nil
	must(t, Save(loaded, changed))
	assertHolds(t, target, changed.Text, 1)
	info, _ := os.Stat(target)
	link, _ := os.Lstat(loaded.Path)
	hasSameOwner := int(info.Sys().(*syscall.Stat_t).Uid) == owner
	if link.Mode()&os.ModeSymlink == 0 || info.Mode() != 0o750|os.ModeSetgid || !hasSameOwner {
		t.Errorf("the link is %v, and the file %v", link.Mode(), info.Mode())
	}
	if size, _ := unix.Getxattr(target, "user.note", make([]byte, 10)); attributes && size != len("kept") {
		t.Error("the extended attribute is lost")
	}
}

func TestSaveRefusesAFileThatChanged(t *testing.T) {
	loaded, changed := onDisk(t, "a.yaml")
	must(t, os.WriteFile(loaded.Path, []byte("odd\n"), 0o600))
	for _, save := range []func(File, File) error{Save, SaveInPlace} {
		if err := save(loaded, changed); !errors.Is(err, ErrChanged) {
			t.Errorf("got %v", err)
		}
	}
	assertHolds(t, loaded.Path, "odd\n", 1)
}

func TestOfTwoSavesAtOnceOneIsRefused(t *testing.T) {
	for range 30 {
		loaded, _ := onDisk(t, "a.yaml")
		var errs [2]error
		var both sync.WaitGroup
		for i := range errs {
			both.Go(func() { errs[i] = Save(loaded, File{Text: strconv.Itoa(i)}) })
		}
		both.Wait()
		winner := slices.Index(errs[:], nil)
		if winner < 0 || !errors.Is(errs[1-winner], ErrChanged) {
			t.Fatalf("got %v", errs)
		}
		assertHolds(t, loaded.Path, strconv.Itoa(winner), 1)
	}
}

func TestHardLinksNeedAnInPlaceWrite(t *testing.T) {
	loaded, changed := onDisk(t, "a.yaml")
	must(t, os.Link(loaded.Path, loaded.Path+".twin"))
	if err := Save(loaded, changed); !errors.Is(err, ErrNeedsInPlace) {
		t.Fatalf("got %v", err)
	}
	must(t, SaveInPlace(loaded, changed))
	assertHolds(t, loaded.Path+".twin", changed.Text, 2)
}

func TestABindMountNeedsAnInPlaceWrite(t *testing.T) {
	source, _ := onDisk(t, "source.yaml")
	loaded, changed := onDisk(t, "a.yaml")
	if err := unix.Mount(source.Path, loaded.Path, "", unix.MS_BIND, ""); err != nil {
		t.Skip("mounting needs root:", err)
	}
	defer func() { must(t, unix.Unmount(loaded.Path, 0)) }()
	if err := Save(loaded, changed); !errors.Is(err, ErrNeedsInPlace) {
		t.Fatalf("got %v", err)
	}
	assertHolds(t, loaded.Path, loaded.Text, 1)
	must(t, SaveInPlace(loaded, changed))
	assertHolds(t, source.Path, changed.Text, 1)
}

func TestAFailedWriteLeavesTheOriginalWhole(t *testing.T) {
	loaded, changed := onDisk(t, "a.yaml")
	// A limit on file size fails a write halfway, as a full disk does, and needs no root.
	var limit unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	const room = 1 << 20 // more than the test's own log needs
	changed.Text = strings.Repeat("x", 2*room)
	must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: room, Max: limit.Max}))
	atomically, inPlace := Save(loaded, changed), SaveInPlace(loaded, changed)
	must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &limit))
	if atomically == nil || inPlace == nil || errors.Is(atomically, ErrNeedsInPlace) {
		t.Errorf("got %v and %v", atomically, inPlace)
	}
	assertHolds(t, loaded.Path, loaded.Text, 1)
}

func TestSaveAsNeverReplacesAFile(t *testing.T) {
	loaded, changed := onDisk(t, "a.yaml")
	if err := SaveAs(changed); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	assertHolds(t, loaded.Path, loaded.Text, 1)
}

func TestLoadDoesNotWaitOnAFIFOOrADevice(t *testing.T) {
	folder := t.TempDir()
	must(t, unix.Mkfifo(folder+"/fifo", 0o600), os.Symlink("loop", folder+"/loop"))
	for path, want := range map[string]string{
		folder + "/fifo": "not a regular file",
		"/dev/zero":      "not a regular file",
		folder + "/loop": "too many levels",
	} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
}
