package fixer

import (
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// Helm 3.19 and 4.2 were given each of these files.
func TestValuesInUTF16AreJudgedAsHelmDoes(t *testing.T) {
	const (
		refused = "file-encoding: the file is UTF-16, which Helm 4 cannot read\n    safe: save it as UTF-8 with LF line ends\n"
		cut     = "1-1 warning file-encoding: the file is UTF-16, so Helm 4 too reads only its first document\n" +
			"    review: save it as UTF-8 with LF line ends\n"
	)
	for _, c := range []struct {
		name, target, text string
		isBigEndian        bool
		want               string
	}{
		{"values.yaml", "", "host: mail\r\n", false, "1-1 warning " + refused},
		{"values.yaml", "helm@4", "host: mail\n", false, "1-1 error " + refused},
		{"values.yaml", "helm@3", "host: mail\n", false, ""},
		{"values.yaml", "helm@4", "host: mail\n", true, ""},
		{"values.yaml", "helm@4", "host: mail", true, "1-1 error " + refused},
		{"values.yaml", "helm@4", "host: mail\n---\nhost: smtp\n", false, cut},
		{"production.yaml", "helm@4", "host: smtp\n", false, "1-1 error " + refused},
	} {
		file := model.File{Text: c.text, Encoding: model.Encoding{UTF16: true, BOM: true, BigEndian: c.isBigEndian}}
		disk := fstest.MapFS{
			"Chart.yaml":           {Data: []byte(sample.ChartMetadata)},
			"production.yaml":      {},
			"templates/relay.yaml": {Data: []byte(sample.ConfigMap + "data:\n  host: {{ .Values.host | quote }}\n")},
			c.name:                 {Data: file.Bytes()},
		}
		paths := []string{"Chart.yaml", c.name}
		before := Open(Options{FS: disk, Paths: paths, Values: []string{"production.yaml"}, Target: mustTarget(t, c.target)})
		after, _, err := before.Fix(t.Context(), BestFixes)
		if err != nil {
			t.Fatal(err)
		}
		for workspace, want := range map[*Workspace]string{before: c.want, after: ""} {
			report, err := workspace.Check(t.Context(), c.name)
			if err != nil {
				t.Fatal(err)
			}
			if got := listFindings(report); got != want {
				t.Errorf("%q for %q gives:\n%swant:\n%s", c.text, c.target, got, want)
			}
		}
	}
}
