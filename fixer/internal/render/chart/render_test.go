package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/yamend/yamend/model"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	ownCharts                = "../../../../testdata/charts"
	kubernetes model.Release = 134
)

// realDisk reads the files of this machine.
type realDisk struct{}

func (realDisk) Entries(folder string) (files, folders []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := folder + "/" + entry.Name()
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			folders = append(folders, name)
		} else {
			files = append(files, name)
		}
	}
	return files, folders
}

func (d realDisk) Text(name string) string {
	return strings.TrimPrefix(string(d.Bytes(name)), "\ufeff")
}

func (realDisk) Bytes(name string) []byte {
	data, _ := os.ReadFile(name)
	return data
}

func (realDisk) IsLink(name string) bool {
	_, err := os.Readlink(name)
	return err == nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pack(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, name := range sortedKeys(files) {
		check(t, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: int64(len(files[name]))}))
		_, err := archive.Write([]byte(files[name]))
		check(t, err)
	}
	check(t, archive.Close())
	check(t, zipped.Close())
	return packed.String()
}

func write(t testing.TB, files map[string]string) string {
	folder := filepath.ToSlash(t.TempDir())
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(folder+"/"+name), 0o700))
		check(t, os.WriteFile(folder+"/"+name, []byte(text), 0o600))
	}
	return folder
}

// extract writes out one of the project's own charts. It packs each folder whose name ends in .tgz.
func extract(t testing.TB, name string) string {
	archive, err := txtar.ParseFile(name)
	check(t, err)
	files, packed := map[string]string{}, map[string]map[string]string{}
	for _, file := range archive.Files {
		outer, inner, isPacked := strings.Cut(file.Name, ".tgz/")
		switch {
		case isPacked && packed[outer] == nil:
			packed[outer] = map[string]string{inner: string(file.Data)}
		case isPacked:
			packed[outer][inner] = string(file.Data)
		case strings.Contains(file.Name, "/crlf"):
			files[file.Name] = strings.ReplaceAll(string(file.Data), "\n", "\r\n")
		default:
			files[file.Name] = string(file.Data)
		}
	}
	for outer, inner := range packed {
		files[outer+".tgz"] = pack(t, inner)
	}
	return write(t, files)
}

// given is some values of the user's, and the flags that give them to Helm.
type given struct {
	name   string
	values map[string]any
	flags  []string
}

// givenTo lists no values, and then each file under ci/. A file NAME.set beside one has the argument of --set.
func givenTo(t testing.TB, folder string) []given {
	all := []given{{name: "defaults"}}
	names, err := filepath.Glob(folder + "/ci/*-values.yaml")
	check(t, err)
	for _, name := range names {
		values, err := ParseValues(realDisk{}.Text(name))
		check(t, err)
		next := given{filepath.Base(name), values, []string{"-f", name}}
		for pair := range strings.FieldsFuncSeq(realDisk{}.Text(strings.TrimSuffix(name, "yaml")+"set"), isSeparator) {
			key, text, _ := strings.Cut(pair, "=")
			next.values = Overlay(next.values, Nest(strings.Split(key, "."), typed(text)))
			next.flags = append(next.flags, "--set", pair)
		}
		all = append(all, next)
	}
	return all
}

func isSeparator(char rune) bool { return char == ',' || char == '\n' }

func typed(text string) any {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number
	}
	if flag, err := strconv.ParseBool(text); err == nil {
		return flag
	}
	return text
}

func renderAll(c *Chart, setting Setting) []*Output {
	outputs := NewRenderer(c).Render(setting, func(*Output) bool { return true })
	slices.SortFunc(outputs, func(a, b *Output) int { return strings.Compare(a.Name, b.Name) })
	return outputs
}

func ownChartFiles(t testing.TB) []string {
	names, _ := filepath.Glob(ownCharts + "/*.txtar")
	if names == nil {
		t.Fatal("there are no charts")
	}
	return names
}

func TestGoldenCharts(t *testing.T) {
	for _, name := range ownChartFiles(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			folder := extract(t, name)
			loaded, err := Load(realDisk{}, folder)
			check(t, err)
			var got strings.Builder
			for _, each := range givenTo(t, folder) {
				for _, output := range renderAll(loaded, Setting{Values: each.values, Kubernetes: kubernetes}) {
					if output.Failure != nil {
						t.Errorf("%s: %v", output.Name, output.Failure.Err)
					}
					checkOrigins(t, output.Trace)
					fmt.Fprintf(&got, "-- %s, with %s --\n%s\n", output.Name, each.name, output.Text)
				}
			}
			golden := strings.TrimSuffix(name, "txtar") + "golden"
			if *update {
				check(t, os.WriteFile(golden, []byte(got.String()), 0o600))
			}
			if got.String() != (realDisk{}).Text(golden) {
				t.Errorf("this differs from %s, which -update rewrites:\n%s", golden, got.String())
			}
		})
	}
}

// checkOrigins demands that every byte has an origin, and that literal text stands in its template as it was written.
func checkOrigins(t *testing.T, trace *Trace) {
	t.Helper()
	for offset := range len(trace.Text) {
		steps := trace.At(offset)
		if len(steps) == 0 {
			t.Fatalf("byte %d of %q has no origin", offset, trace.Text)
		}
		for _, step := range steps {
			if step.Offset < 0 || step.Text()[step.Offset] != trace.Text[offset] {
				t.Fatalf("byte %d of %q is traced to byte %d of %q", offset, trace.Text, step.Offset, step.Text())
			}
			site := step.Site
			if site.Role == Literal && site.Template != nil && site.Template.Text[site.Start:site.End] != step.Text() {
				t.Fatalf("%q is traced to %q", step.Text(), site.Template.Text[site.Start:site.End])
			}
		}
	}
}

func chartOf(text string) *Chart {
	return &Chart{
		Metadata:  Metadata{Name: "shop", Version: "1.0.0"},
		Defaults:  map[string]any{"name": "web", "ports": []any{80.0, 443.0}, "text": "{{ .Values.name }}\n b"},
		Templates: []*Template{{Name: "templates/a.yaml", Path: "templates/a.yaml", Text: text}},
		files:     func() Files { return Files{"big": make([]byte, 1<<20)} },
	}
}

func FuzzRender(f *testing.F) {
	f.Add("a: {{ .Values.name | quote }}\r\n{{- range .Values.ports }}\n- {{ . }}{{ else }}none{{ end -}}\n")
	f.Add(`{{ define "x" }}a: {{ .none }} b` + "\n c{{ end }}{{ include `x` . | nindent 2 }}{{ template `x` . }}")
	f.Add(`{{ tpl .Values.text . | indent 4 }}{{ block "b" . }} {{ end }}{{ with $x := toYaml .Values }}{{ $x }}{{ end }}`)
	f.Fuzz(func(t *testing.T, text string) {
		const longest = 10_000
		renderer := NewRenderer(chartOf(text))
		// An input that uses up the whole budget takes as long as thousands of others.
		renderer.budget /= 200
		for _, output := range renderer.Render(Setting{Kubernetes: kubernetes}, func(*Output) bool { return true }) {
			if len(output.Text) < longest {
				checkOrigins(t, output.Trace)
			}
			for _, document := range output.Documents() {
				if words := output.Text[document.Start:document.End]; strings.TrimSpace(words) != words {
					t.Fatalf("the document %q has white space at an end", words)
				}
			}
		}
	})
}
