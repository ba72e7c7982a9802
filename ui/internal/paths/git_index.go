package paths

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
)

// This file reads the names in git's index, as gitformat-index(5) describes it. Asking git would run a program,
// and with it whatever a stranger's repository has configured.

// readIndex returns the paths that a repository tracks. It returns none where the index cannot be read.
func readIndex(gitFolder string) []string {
	var names []string
	entries, _ := os.ReadDir(gitFolder)
	for _, entry := range entries {
		// A split index keeps most of its names in a shared file.
		if entry.Name() != "index" && !strings.HasPrefix(entry.Name(), "sharedindex.") {
			continue
		}
		data := readRegular(filepath.Join(gitFolder, entry.Name()))
		// The index does not say which sum it uses, and parses with only the right one.
		found, ok := parseIndex(data, sha1Size)
		if !ok {
			found, _ = parseIndex(data, sha256Size)
		}
		names = append(names, found...)
	}
	return names
}

// readRegular returns nothing for what is no regular file, since opening a FIFO would wait.
func readRegular(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

// The layout of the index.
const (
	headerSize = 12
	sha1Size   = 20
	sha256Size = 32
	// statSize is that of the times, mode and size that start an entry. Its sum and its flags follow.
	statSize  = 40
	flagsSize = 2
	// hasMoreFlags and nameLength are masks of the flags. A longer name has the greatest length.
	hasMoreFlags = 0x4000
	nameLength   = 0x0fff
	// Before sharedStartVersion, each entry is padded to a multiple of entryAlignment.
	sharedStartVersion = 4
	entryAlignment     = 8
	// longestName keeps names that share their starts from taking the square of the file's size.
	longestName = 1 << 15
)

func parseIndex(data []byte, sumSize int) (names []string, ok bool) {
	if len(data) < headerSize || string(data[:4]) != "DIRC" {
		return nil, false
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	data = data[headerSize:]
	name := ""
	for range count {
		at := statSize + sumSize + flagsSize
		if len(data) < at+flagsSize {
			return nil, false
		}
		flags := binary.BigEndian.Uint16(data[at-flagsSize:])
		if flags&hasMoreFlags != 0 {
			at += flagsSize
		}
		kept := 0
		if version == sharedStartVersion {
			dropped, size := readOffset(data[at:])
			kept, at = len(name)-dropped, at+size
		}
		rest, _, ends := bytes.Cut(data[at:], []byte{0})
		length := kept + len(rest)
		if !ends || kept < 0 || length > longestName || min(length, nameLength) != int(flags&nameLength) {
			return nil, false
		}
		name = name[:kept] + string(rest)
		names = append(names, name)
		at += len(rest) + 1
		if version < sharedStartVersion {
			at = (at + entryAlignment - 1) / entryAlignment * entryAlignment
		}
		data = data[min(at, len(data)):]
	}
	return names, true
}

// readOffset reads a number in git's own form of variable length: seven bits a byte, and one more for each further byte.
func readOffset(data []byte) (value, size int) {
	const more, mostBytes = 0x80, 4
	for size < min(len(data), mostBytes) {
		char := data[size]
		value, size = value+int(char&^more), size+1
		if char&more == 0 {
			break
		}
		value = (value + 1) << 7
	}
	return value, size
}
