package layout_test

import (
	"testing"

	"github.com/yamend/yamend/fixer/internal/document"
)

// BenchmarkSearch shows what one search costs on a small document, of which a file may have 100,000.
func BenchmarkSearch(b *testing.B) {
	slips := []struct{ name, metadata string }{
		{"indent", "  name: settings\n namespace: shop\n"},
		{"tab", "\tname: settings\n"},
		{"space", "  name:settings\n"},
	}
	for _, slip := range slips {
		b.Run(slip.name, func(b *testing.B) {
			reader := document.Reader{Manifest: true}
			damaged, err := reader.Read("---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n" + slip.metadata + "data:\n  a: b\n")
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if !reader.Search(damaged).Explained() {
					b.Fatal("the slip has no repair")
				}
			}
		})
	}
}
