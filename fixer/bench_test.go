package fixer

import (
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// manyDocuments makes ConfigMaps of some entries each, with a marker after every one.
func manyDocuments(count, entries int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-%d\ndata:\n", i)
		for j := range entries {
			fmt.Fprintf(&text, "  key%d: value\n", j)
		}
		text.WriteString("---\n")
	}
	return text.String()
}

// largeCRD makes a CRD of 30,000 lines, with one line in every so many properties a column off.
func largeCRD(slipEvery int) string {
	var text strings.Builder
	const property = `          field%d:
            description: |-
              What this field is for, at the length that such texts have.
            format: name
            %stype: string
`
	text.WriteString(sample.FleetCRD + "        type: object\n        properties:\n")
	for i := 1; i <= 6000; i++ {
		slip := ""
		if slipEvery > 0 && i%slipEvery == 0 {
			slip = " "
		}
		fmt.Fprintf(&text, property, i, slip)
	}
	return text.String()
}

func benchmarkCheck(b *testing.B, text string, findings int) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		report := checkText(b, "kubectl@1.34", text)
		if len(report.Findings) != findings || findings > 0 && len(report.Findings[0].Fixes) == 0 {
			b.Fatalf("%d findings, want %d with a fix", len(report.Findings), findings)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	shop, _ := model.Load("../testdata/samples/shop.yaml")
	b.Run("sample", func(b *testing.B) { benchmarkCheck(b, shop.Text, 0) })
	b.Run("1k documents", func(b *testing.B) { benchmarkCheck(b, manyDocuments(1000, 44), 0) })
	b.Run("10k documents", func(b *testing.B) { benchmarkCheck(b, manyDocuments(10_000, 44), 0) })
}

// BenchmarkRepair shows that the search is linear: compare each with the bare parse.
func BenchmarkRepair(b *testing.B) {
	b.Run("bare parse", func(b *testing.B) {
		text := []byte(largeCRD(0))
		for b.Loop() {
			if err := yaml.Unmarshal(text, new(yaml.Node)); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("no slip", func(b *testing.B) { benchmarkCheck(b, largeCRD(0), 0) })
	b.Run("1 slip", func(b *testing.B) { benchmarkCheck(b, largeCRD(4000), 1) })
	b.Run("1000 slips", func(b *testing.B) { benchmarkCheck(b, largeCRD(6), 1000) })
	b.Run("1000 slips in 1000 documents", func(b *testing.B) {
		benchmarkCheck(b, strings.ReplaceAll(manyDocuments(1000, 24), "  key7", "   key7"), 1000)
	})
}

func BenchmarkAcceptInAHugeFile(b *testing.B) {
	report := checkText(b, "kubectl@1.34", manyDocuments(10_000, 44)+sample.ConfigMap+"data:\n  port: 80\n")
	for b.Loop() {
		if after, _ := report.With(report.Findings[0].Fixes[0]); after.result.Parsed != 1 {
			b.Fatalf("%d documents were parsed", after.result.Parsed)
		}
	}
}

func BenchmarkFixManyDocuments(b *testing.B) {
	const count = 20_000
	file := model.File{Path: "a.yaml", Text: strings.ReplaceAll(manyDocuments(count, 2), "  key1", "   key1")}
	b.ReportAllocs()
	for b.Loop() {
		if _, applied, err := Open(Options{}).With(file).Fix(b.Context(), BestFixes); err != nil || len(applied) != count {
			b.Fatalf("%d fixes were made: %v", len(applied), err)
		}
	}
}
