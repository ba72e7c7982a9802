package model

import (
	"io/fs"
	"net/netip"
)

// Machine is a node that a file can be held against. It is only ever read.
type Machine interface {
	// StatFS holds its files. A name is an absolute path without the first slash.
	fs.StatFS
	// Addresses lists those of its network interfaces.
	Addresses() ([]netip.Addr, error)
}
