package fixer

import (
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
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
