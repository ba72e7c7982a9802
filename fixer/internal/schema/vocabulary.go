package schema

import (
	"strings"
	"sync"
)

var fieldNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for word := range strings.FieldsSeq(typeTable) {
		if name, _, isField := strings.Cut(word, ":"); isField {
			names[name] = true
		}
	}
	return names
})

// IsFieldName reports whether any built-in type has a field of this name.
func IsFieldName(word string) bool { return fieldNames()[word] }
