package chart

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func endless(setup, body string) string {
	return setup + "{{ range 9999999999 }}" + body + "{{ end }}"
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

const (
	circle   = `{{ $m := dict }}{{ $_ := set $m "m" $m }}`
	longText = `{{ $s := repeat 4000000 "a" }}`
	wideMap  = `{{ $m := split "," (repeat 20000 ",") | toJson | fromJson }}`
	fanOut   = `{{ $l := list 1 }}{{ range 64 }}{{ $l = list $l $l }}{{ end }}`
)

var hostileTemplates = map[string]string{
	"include":           `{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}`,
	"template":          `{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}`,
	"recursion in loop": `{{ define "a" }}{{ range 1 }}{{ range 1 }}{{ template "a" }}{{ end }}{{ end }}{{ end }}{{ template "a" }}`,
	"deep parentheses": `{{ define "a" }}{{ ` + strings.Repeat("(", 1500) + `include "a" .` + strings.Repeat(")", 1500) +
		` }}{{ end }}{{ include "a" . }}`,
	"tree of calls": `{{ define "a" }}{{ if lt . 60 }}{{ include "a" (add1 .) }}{{ include "a" (add1 .) }}{{ end }}{{ end }}` +
		`{{ include "a" 0 }}`,
	"tpl of itself":    `{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}`,
	"tpl with define":  endless(numbered(5000, `{{ define "d%d" }}x{{ end }}`), `{{ tpl "{{ define \"x\" }}x{{ end }}" 1 }}`),
	"tpl of new texts": endless("", `{{ tpl (printf "{{ %d }}" .) 1 }}`),
	"tpl of deep text": `{{ tpl (repeat 200000 "{{if 1}}") 1 }}`,
	"empty loop":       endless("", ""),
	"printing loop":    endless("", "{{ . }}"),
	"long action":      endless("", "{{ and "+strings.Repeat("1 ", 50_000)+"}}"),
	"many variables":   endless(numbered(5000, "{{ $v%d := 1 }}"), "{{ $v0 }}"),
	"sorted keys":      endless(wideMap, "{{ range $m }}{{ break }}{{ end }}"),
	"keys":             endless(wideMap, "{{ $_ := keys $m }}"),
	"omit":             endless(wideMap, `{{ $_ := omit $m "a" }}`),
	"toYaml":           endless(wideMap, "{{ $_ := toYaml $m }}"),
	"toToml":           endless(wideMap, "{{ $_ := toToml $m }}"),
	"toJson":           endless(wideMap, "{{ $_ := toJson $m }}"),
	"deepCopy":         endless(wideMap, "{{ $_ := deepCopy $m }}"),
	"merge":            endless(wideMap, "{{ $_ := merge dict $m }}"),
	"fromYaml":         endless(`{{ $s := printf "[%s1]" (repeat 100000 "1,") }}`, "{{ $_ := fromYamlArray $s }}"),
	"long key":         endless(longText+wideMap, "{{ $_ := index $m $s }}"),
	"hasKey":           endless(longText+wideMap, "{{ $_ := hasKey $m $s }}"),
	"long comparison":  endless(longText+`{{ $t := print $s "b" }}`, "{{ $_ := lt $s $t }}"),
	"file":             endless("", `{{ $_ := $.Files.Get "big" }}`),
	"files":            endless("", `{{ if and $.Files.AsSecrets }}{{ end }}`),
	"semverCompare":    endless(`{{ $s := repeat 5000 ">1 " }}`, `{{ $_ := semverCompare (trunc 500 $s | trimSuffix ">1" | printf "%s 1") "1.0.0" }}`),
	"mulf":             endless("", "{{ $_ := mulf "+strings.Repeat("1e300 ", 5000)+"}}"),
	"until":            "{{ until 9999999999 }}",
	"untilStep":        "{{ untilStep 9223372036854775800 9223372036854775807 5 }}",
	"seq":              "{{ seq 9999999999 }}",
	"repeat":           `{{ repeat 9999999999 "ab" }}`,
	"indent":           `{{ indent 9999999999 "ab" }}`,
	"randAlpha":        "{{ randAlpha 9999999999 }}",
	"printf":           `{{ printf (repeat 9999 "%999999[1]d") 1 }}`,
	"printf of a list": `{{ printf "%999999d" (until 100000) }}`,
	"replace":          longText + `{{ replace "a" $s $s }}`,
	"split":            `{{ split "" (repeat 50000000 "a") }}`,
	"join":             longText + `{{ join $s (until 9999) }}`,
	"uniq":             "{{ uniq (until 100000) }}",
	"trimAll":          `{{ trimAll (print (repeat 900000 "ä") "ö") (repeat 900000 "ö") }}`,
	"large pattern":    `{{ regexMatch (repeat 20 "[ab]{1,999}") (repeat 200000 "a") }}`,
	"rereading":        `{{ regexFindAll "a*b|a" (repeat 200000 "a") -1 }}`,
	"doubling text":    endless(`{{ $s := "a" }}`, "{{ $s = print $s $s }}"),
	"doubling quotes":  endless(`{{ $s := "a" }}`, "{{ $s = quote $s }}"),
	"doubling list":    endless("{{ $l := list 1 }}", "{{ $l = concat $l $l }}"),
	"growing list":     endless("{{ $l := list }}", "{{ $l = append $l 1 }}"),
	"printed fan":      fanOut + "{{ $l }}",
	"compared fan":     fanOut + "{{ has $l $l }}",
	"printed circle":   circle + "{{ $m }}",
	"encoded circle":   circle + "{{ toYaml $m }}",
	"copied circle":    circle + "{{ deepCopy $m }}",
	"compared circle":  circle + "{{ eq $m $m }}",
	"circle as a key":  circle + "{{ dict $m 1 }}",
	"circle of values": `{{ $_ := set .Values "root" . }}{{ .Values.YAML }}`,
	"circle by merge":  `{{ $m := dict "a" 1 }}{{ mergeOverwrite $m (dict "m" $m) $m | set $m "m" }}`,
}

func TestHostileTemplatesStop(t *testing.T) {
	for name, text := range hostileTemplates {
		t.Run(name, func(t *testing.T) {
			renderer := NewRenderer(chartOf(text))
			// A part of the budget shows the same, and sooner.
			renderer.budget /= 10
			failure := renderer.Render(Setting{Kubernetes: kubernetes}, func(*Output) bool { return true })[0].Failure
			if failure == nil {
				t.Fatal("it is rendered to its end")
			}
			if !errors.Is(failure.Err, ErrLimit) {
				t.Errorf("it ends with %.300s", failure.Err)
			}
		})
	}
}

// BenchmarkHostileTemplates shows how long each takes to use up the whole budget.
func BenchmarkHostileTemplates(b *testing.B) {
	for _, name := range sortedKeys(hostileTemplates) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				renderAll(chartOf(hostileTemplates[name]), Setting{Kubernetes: kubernetes})
			}
		})
	}
}

func metadataOf(name, dependencies string) string {
	return "{apiVersion: v2, name: " + name + ", version: 1.0.0, dependencies: [" + dependencies + "]}"
}

// nested returns a chart with subcharts within each other, each of which has the same dependencies.
func nested(levels int, dependencies, values string) map[string]string {
	files := map[string]string{}
	for level := range levels {
		folder := strings.Repeat("charts/a/", level)
		files[folder+MetadataFile], files[folder+ValuesFile] = metadataOf("a", dependencies), values
	}
	return files
}

func TestHostileChartsAreNotLoaded(t *testing.T) {
	zeros := pack(t, map[string]string{"a/" + MetadataFile: metadataOf("a", ""), "a/zeros": strings.Repeat("0", 30<<20)})
	for name, files := range map[string]map[string]string{
		"archives":     {"charts/a.tgz": zeros, "charts/b.tgz": zeros, "charts/c.tgz": zeros, "charts/d.tgz": zeros},
		"dependencies": {MetadataFile: metadataOf("a", numbered(5000, "{name: d%d},"))},
		"aliases":      nested(10, numbered(10, "{name: a, alias: a%d},"), ""),
		"imports":      nested(12, "{name: a, import-values: ["+numbered(10, "{child: x, parent: x.p%d},")+"]}", "x: {y: 1}"),
		"globals":      nested(2, numbered(900, "{name: a, alias: a%d},"), "global: {"+numbered(5000, "k%d: 1,")+"}"),
		"values":       {ValuesFile: "a: [" + strings.Repeat("1,", 1<<20) + "]"},
		"blocks":       {"templates/a.yaml": strings.Repeat("{{ if 1 }}", 100_000)},
		"variables":    {"templates/a.yaml": numbered(50_000, "{{ $v%[1]d := 1 }}{{ $v%[1]d }}")},
	} {
		t.Run(name, func(t *testing.T) {
			if files[MetadataFile] == "" {
				files[MetadataFile] = metadataOf("shop", "")
			}
			if _, err := Load(realDisk{}, write(t, files)); !errors.Is(err, ErrLimit) {
				t.Errorf("it ends with %v", err)
			}
		})
	}
}

func TestNothingOutsideTheChartIsRead(t *testing.T) {
	folder := write(t, map[string]string{
		"beside/motd":            "hello",
		"shop/" + MetadataFile:   metadataOf("shop", ""),
		"shop/templates/up.yaml": `{{ .Files.Get "../beside/motd" }}`,
		"shop/templates/in.yaml": `{{ .Files.Get "linked/motd" }}`,
	})
	if err := os.Symlink("../beside", folder+"/shop/linked"); err != nil {
		t.Skip("this system makes no links")
	}
	loaded, err := Load(realDisk{}, folder+"/shop")
	check(t, err)
	for _, output := range renderAll(loaded, Setting{Kubernetes: kubernetes}) {
		var outside *OutsideError
		if output.Failure == nil || !errors.As(output.Failure.Err, &outside) || output.Text != "" {
			t.Errorf("%s gives %q and %v", output.Name, output.Text, output.Failure)
		}
	}

	escaping := pack(t, map[string]string{"a/../../motd": "hello"})
	files := map[string]string{MetadataFile: metadataOf("shop", ""), "charts/a.tgz": escaping}
	if _, err := Load(realDisk{}, write(t, files)); err == nil {
		t.Error("an archive may name a file outside itself")
	}

	check(t, os.Symlink(".", folder+"/shop/again"))
	if _, err := Load(realDisk{}, folder+"/shop"); !errors.Is(err, ErrLimit) {
		t.Errorf("a circle of links ends with %v", err)
	}
}
