package model

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	backupsKept = 100
	// longestName keeps a name and its stamp within what a file system allows.
	longestName = 120
)

// BackupFolder returns the folder that holds the copies made by Backup.
func BackupFolder() (string, error) {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("no place for backups: set XDG_STATE_HOME (%w)", err)
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "yamend", "backups"), nil
}

// Backup keeps a plain, private copy of a file and returns its path. The last 100 copies
// are kept, and so is every copy made since the given time: one large save must not
// push out its own backups.
func Backup(file File, since time.Time) (string, error) {
	folder, err := BackupFolder()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("no backup could be kept: %w", pathError(folder, err))
	}
	name := filepath.Base(file.Path)
	name = strings.ToValidUTF8(name[max(0, len(name)-longestName):], "")
	file.Path = filepath.Join(folder, stamp(time.Now())+"-"+name)
	if err := SaveAs(file); err != nil {
		return "", fmt.Errorf("no backup could be kept: %w", err)
	}
	prune(folder, stamp(since))
	return file.Path, nil
}

// stamp sorts by time, so the names alone say which copies are the oldest.
func stamp(moment time.Time) string { return moment.UTC().Format("20060102-150405.000000") }

func prune(folder, since string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries[:max(0, len(entries)-backupsKept)] {
		if entry.Name() < since {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one copy too many does no harm
		}
	}
}
