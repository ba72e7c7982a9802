package fixer

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

func TestDescribe(t *testing.T) {
	report := checkText(t, "kubectl", sample.Container+"    tty: on\n    imagePullPolicy: Never\n")
	tty := report.Describe(9)
	if tty.Path != "spec.containers[0].tty" || tty.Type != "a boolean" || tty.Reading != "true" {
		t.Errorf("got %+v", tty)
	}
	if !slices.Contains(tty.Fields, "stdin") || tty.Required || !report.Describe(8).Required {
		t.Errorf("got %+v", tty)
	}
	if got := report.Describe(10); !slices.Equal(got.Values, []string{"Always", "IfNotPresent", "Never"}) {
		t.Errorf("got %+v", got)
	}
}

func TestDescribeFindsTheEntryInAnyForm(t *testing.T) {
	const list = "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Service\n  spec:\n    ports:\n"
	const json = "{\n\"apiVersion\": \"v1\",\n\"kind\": \"Service\",\n\"spec\": {\n\"ports\": [{\n\"port\": 80\n}]}}\n"
	const template = sample.Service + "  - name: {{ .Values.name }}\n    port: 80\n"
	for name, c := range map[string]struct{ text, path, typ string }{
		"in a List":            {list + "    - port: 80\n", "items[0].spec.ports[0].port", "an integer"},
		"in JSON":              {json, "spec.ports[0].port", "an integer"},
		"in a later document":  {sample.Namespace + "---\n" + sample.Service + "  - port: 80", "spec.ports[0].port", "an integer"},
		"on a damaged line":    {sample.Service + "  - name: web\n     port: 80\n", "spec.ports[0].port", "an integer"},
		"under a damaged line": {sample.Service + "\t- name: web\n    port: 80\n", "spec.ports[0].port", "an integer"},
		"with CRLF":            {strings.ReplaceAll(sample.Service+"  - port: 80\n", "\n", "\r\n"), "spec.ports[0].port", "an integer"},
		"in a template":        {template, "spec.ports[0].port", "an integer"},
		"in a block scalar":    {sample.ConfigMap + "data:\n  a: |\n    x\n    port: 80\n", "data.a", "a string"},
		"with no schema":       {"server:\n  port: 80\n", "server.port", ""},
		"in a comment":         {sample.ConfigMap + "# port: 80\ndata: {}\n", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			line := 1 + strings.Count(c.text[:strings.LastIndex(c.text, " 80")], "\n")
			if got := checkText(t, "kubectl", c.text).Describe(line); got.Path != c.path || got.Type != c.typ {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestDescribeSaysHowTheConsumerReadsAValue(t *testing.T) {
	for _, c := range []struct{ target, value, want string }{
		{"kubectl", "010", "8"},
		{"terraform", "010", "10"},
		{"kubectl", "yes", "true"},
		{"kustomize", "yes", `the string "yes"`},
		{"kustomize", "2024-01-02", "2024-01-02T00:00:00Z"},
		{"kubectl", `"yes"`, ""},
		{"kubectl", "80", ""},
	} {
		got := checkText(t, c.target, sample.ConfigMap+"data:\n  a: "+c.value+"\n").Describe(6).Reading
		if got != c.want {
			t.Errorf("%s reads %s as %q, want %q", c.target, c.value, got, c.want)
		}
	}
}

func TestDescribeKnowsDescriptionsBoundsAndFlags(t *testing.T) {
	service := checkText(t, "kubectl", sample.Service+"  - port: 80\n    prtocol: TCP\n")
	port, misspelt := service.Describe(7), service.Describe(8)
	if !strings.Contains(port.Description, "exposed by this service") || !strings.Contains(port.Demands[0], "65535") {
		t.Errorf("got %+v", port)
	}
	if misspelt.Absent[0] != "protocol" || slices.Contains(misspelt.Absent, "port") {
		t.Errorf("got %q", misspelt.Absent)
	}

	const header = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n"
	flags := checkText(t, "kubeadm", header+"  - name: profiling\n    value: \"false\"\n")
	name, value := flags.Describe(5), flags.Describe(6)
	if name.Flag != "--profiling of kube-apiserver takes true or false; in 1.25 to 1.37" || value.Flag != name.Flag {
		t.Errorf("got %q and %q", name.Flag, value.Flag)
	}
	if !slices.Contains(name.Suggestions, "audit-log-path") || !slices.Contains(value.Suggestions, `"true"`) {
		t.Errorf("got %q and %q", name.Suggestions, value.Suggestions)
	}
}

func TestARenderedLineNamesItsTemplateHelperAndValue(t *testing.T) {
	files := fstest.MapFS{
		"shop/Chart.yaml":             {Data: []byte("apiVersion: v2\nname: shop\nversion: 1.0.0\n")},
		"shop/values.yaml":            {Data: []byte("size: small\ncolour: red\n")},
		"shop/templates/_helpers.tpl": {Data: []byte("{{- define \"paint\" -}}\ncolour: {{ .Values.colour }}\n{{- end }}\n")},
		"shop/templates/a.yaml":       {Data: []byte(sample.ConfigMap + "data:\n  {{- include \"paint\" . | nindent 2 }}\n")},
	}
	report, err := Open(Options{FS: files}).Check(t.Context(), "shop/templates/a.yaml")
	if err != nil {
		t.Fatal(err)
	}
	rendering := report.Render()
	want := []model.Origin{
		{Path: filepath.FromSlash("shop/templates/a.yaml"), Line: 6},
		{Path: filepath.FromSlash("shop/templates/_helpers.tpl"), Line: 2},
		{Path: filepath.FromSlash("shop/values.yaml"), Line: 2},
	}
	last := rendering.Origins[len(rendering.Origins)-1]
	if !strings.HasSuffix(rendering.Text, "data:\n  colour: red\n") || !slices.Equal(last, want) {
		t.Errorf("got %v for the end of:\n%s", last, rendering.Text)
	}
	if checkText(t, "kubectl", sample.Namespace).Render() != nil {
		t.Error("a plain manifest has a rendering")
	}
}
