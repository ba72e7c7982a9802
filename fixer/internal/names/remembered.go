package names

import (
	"hash/maphash"
	"sync/atomic"
)

var seed = maphash.MakeSeed()

// Remembered makes a validator that does not look twice at a name which it has lately passed. Kubernetes' validators
// run regular expressions, and the same few labels and names come back in every object. It is safe for concurrent use.
func Remembered(validate func(string) []string) func(string) []string {
	// Each name has one slot, where it replaces the one before. So the memory never grows.
	var passed [256]atomic.Pointer[string]
	return func(name string) []string {
		slot := &passed[maphash.String(seed, name)%uint64(len(passed))]
		if last := slot.Load(); last != nil && *last == name {
			return nil
		}
		complaints := validate(name)
		if len(complaints) == 0 {
			slot.Store(new(name))
		}
		return complaints
	}
}
