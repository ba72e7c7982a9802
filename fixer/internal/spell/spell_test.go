package spell

import (
	"strings"
	"testing"
)

func TestNear(t *testing.T) {
	long := "requiredDuringSchedulingIgnoredDuringExecution"
	tests := []struct{ why, word, names, want string }{
		{"two letters are swapped", "imgae", "name image", "image"},
		{"case and separators are free", "image_pull_policy", "image imagePullPolicy", "imagePullPolicy"},
		{"only the nearest count", "volums", "columns volumes solumns", "volumes"},
		{"equals keep their order, once each", "pots", "posts ports posts", "posts ports"},
		{"a name is long", long[1:], long, long},
		{"a short name allows one slip", "pxrx", "port", ""},
		{"nothing of the word is left", "a", "b", ""},
	}
	for _, test := range tests {
		got := strings.Join(Near(test.word, strings.Fields(test.names)), " ")
		if got != test.want {
			t.Errorf("%s: Near(%q) = %q, want %q", test.why, test.word, got, test.want)
		}
	}
}
