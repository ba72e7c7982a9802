package model

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// lock has nothing to do: Windows refuses to replace a file that another yamend holds open.
func lock(*os.File) error { return nil }

func links(fs.FileInfo) int { return 1 }

func isMountPoint(error) bool { return false }

// renameOver closes the original first, because Windows does not replace an open file.
func renameOver(temp string, original *os.File) error {
	original.Close()
	return os.Rename(temp, original.Name())
}

// copyAttributes copies the access list, which is Windows' form of a mode.
func copyAttributes(original *os.File, _ fs.FileInfo, temp *os.File) error {
	const object, accessList = windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION
	descriptor, err := windows.GetNamedSecurityInfo(original.Name(), object, accessList)
	if err != nil {
		return nil //nolint:nilerr // a file system without access lists
	}
	list, _, err := descriptor.DACL()
	if err != nil || list == nil {
		return nil //nolint:nilerr // the file has none
	}
	return windows.SetNamedSecurityInfo(temp.Name(), object, accessList, nil, nil, list, nil)
}
