package fixer

import (
	"strings"
	"testing"
)

func TestValuesMayNotExceedWhatTheServerStores(t *testing.T) {
	const (
		mebibyte  = 1 << 20
		configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: large\n"
		secret    = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: large\n"
	)
	letters := func(count int) string { return strings.Repeat("x", count) + "\n" }
	// Four letters of base64 are three bytes.
	encoded := func(bytes int) string { return strings.Repeat("////", bytes/3) + "\n" }
	cases := map[string]struct {
		text      string
		isRefused bool
	}{
		"data at the limit":        {configMap + "data:\n  a: x\n  b: " + letters(mebibyte-1), false},
		"data over it":             {configMap + "data:\n  a: x\n  b: " + letters(mebibyte), true},
		"base64 within it":         {secret + "data:\n  a: " + encoded(mebibyte), false},
		"base64 over it":           {secret + "data:\n  a: " + encoded(mebibyte+3), true},
		"annotations at the limit": {configMap + "  annotations:\n    a: " + letters(mebibyte/4-1), false},
		"annotations over it":      {configMap + "  annotations:\n    a: " + letters(mebibyte/4), true},
	}
	for name, each := range cases {
		t.Run(name, func(t *testing.T) {
			found := listFindings(checkText(t, "kubectl@1.34", each.text))
			if strings.Contains(found, "error wrong-length") != each.isRefused || !each.isRefused && found != "" {
				t.Errorf("refused must be %t, and the findings are:\n%s", each.isRefused, found)
			}
		})
	}
}
