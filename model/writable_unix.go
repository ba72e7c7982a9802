//go:build unix

package model

import "golang.org/x/sys/unix"

// Writable reports whether the user may write a file. It does not open it, which a watcher would notice.
func Writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }
