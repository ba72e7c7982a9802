package overlay

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const settingsMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n"

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	defer server.Close()
	plugin := "apiVersion: example.com/v1\nkind: Maker\nmetadata:\n  name: maker\n" +
		"  annotations:\n    config.kubernetes.io/function: 'exec: {path: ./maker}'\n"
	for _, steps := range []string{
		"bases: [URL]",
		"components: [URL]",
		"crds: [URL]",
		"configurations: [URL]",
		"openapi: {path: URL}",
		"patches: [{path: URL}]",
		"patchesStrategicMerge: [URL]",
		"patchesJson6902: [{path: URL, target: {name: settings}}]",
		"replacements: [{path: URL}]",
		"configMapGenerator: [{name: a, files: [a=URL]}]",
		"secretGenerator: [{name: a, envs: [URL]}]",
		"transformers: [URL]",
		"transformers: [reader.yaml]",
		"transformers: [plugin.yaml]",
		"generators: [plugin.yaml]",
		"validators: [plugin.yaml]",
		"helmCharts: [{name: a, repo: URL}]",
	} {
		withURL := strings.NewReplacer("URL", server.URL+"/a.yaml")
		plan := Load(diskOf(map[string]string{
			"kustomization.yaml": "resources: [a.yaml]\n" + withURL.Replace(steps),
			"a.yaml":             settingsMap,
			"plugin.yaml":        plugin,
			"reader.yaml":        withURL.Replace("apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: URL\n"),
		}), "kustomization.yaml")
		if objects, err := plan.Build(); err != nil || objects == nil || plan.Omitted == nil {
			t.Errorf("%s: got %d objects and %v, without %v", steps, len(objects), err, plan.Omitted)
		}
	}
}

func TestWhatWouldTakeLongIsNotBuilt(t *testing.T) {
	const list = "resources: [a.yaml]\n"
	aliases := settingsMap + "  k0: &k0 [a, a]\n"
	diamond := map[string]string{"kustomization.yaml": "resources: [d0]\n"}
	for i := range 40 {
		aliases += fmt.Sprintf("  k%d: &k%[1]d [*k%d, *k%[2]d]\n", i+1, i)
		diamond[fmt.Sprintf("d%d/kustomization.yaml", i)] = fmt.Sprintf("resources: [../d%d, ../d%[1]d]\n", i+1)
	}
	manyObjects := numbered("---\nkind: ConfigMap\nmetadata: {name: c%d}\n", 400)
	large := strings.Repeat("x", 200_000)
	for want, texts := range map[string]map[string]string{
		"lead back":       {"kustomization.yaml": "resources: [a]\n", "a/kustomization.yaml": "resources: [..]\n"},
		"1,000 documents": diamond,
		"200,000 values":  {"kustomization.yaml": list, "a.yaml": aliases},
		"aliases expand":  {"kustomization.yaml": list, "a.yaml": settingsMap + "  a: &a [*a]\n"},
		"3,000 entries":   {"kustomization.yaml": list, "a.yaml": settingsMap + numbered("  k%d: a\n", 50_000)},
		"does not parse":  {"kustomization.yaml": list, "a.yaml": settingsMap + "  a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000)},
		"6 MiB":           {"kustomization.yaml": list + "commonAnnotations: {a: " + large + "}\n", "a.yaml": manyObjects},
		"32 MiB": {
			"kustomization.yaml": list + "patches: [{target: {kind: ConfigMap}, path: p.yaml}]\n",
			"a.yaml":             manyObjects,
			"p.yaml":             "- {op: add, path: /data, value: " + large + "}\n",
		},
		"copies copies": {
			"kustomization.yaml": list + "patches: [{target: {kind: ConfigMap}, path: p.yaml}]\n",
			"a.yaml":             settingsMap + "  a: b\n",
			"p.yaml":             numbered("- {op: copy, from: /data, path: /data/k%d}\n", 60),
		},
	} {
		plan := Load(diskOf(texts), "kustomization.yaml")
		if plan.Stop == nil || !strings.Contains(plan.Stop.Reason, want) {
			t.Errorf("got %+v, want a stop for %q", plan.Stop, want)
		}
	}
}

func TestTheLibraryCannotEndTheProcess(t *testing.T) {
	_, err := Load(diskOf(map[string]string{
		"kustomization.yaml": "resources: [a.yaml]\nconfigMapGenerator: [{name: settings, behavior: merge, literals: [a=b]}]\n",
		"a.yaml":             settingsMap + "  '': c\n",
	}), "kustomization.yaml").Build()
	if err == nil || !strings.Contains(err.Error(), "gives up") {
		t.Errorf("got %v", err)
	}
}

func TestAReasonIsShortAndQuotesNoData(t *testing.T) {
	for steps, want := range map[string]string{
		"resources: [nameless.yaml]":                                            "missing metadata.name",
		"resources: [broken.yaml]":                                              "did not find expected",
		"patches: [{patch: 'password: hunter2'}]":                               "unable to parse SM or JSON patch",
		"patches: [{patch: '- {op: add, path: /a, value: hunter2}'}]":           "must specify a target",
		"patches: [{path: nameless.yaml, patch: 'a: hunter2'}]":                 "can't be set at the same time",
		"secretGenerator: [{name: a, literals: [hunter2]}]":                     "loading KV pairs",
		"secretGenerator: [{name: a, literals: [a=hunter2, a=hunter2]}]":        "repeats the key",
		"resources: [kindless.yaml]":                                            "missing kind",
		"resources: [a.yaml]\nreplacements: [{source: {name: a}, targets: []}]": "replacements must specify",
	} {
		_, err := Load(diskOf(map[string]string{
			"kustomization.yaml": steps,
			"a.yaml":             settingsMap + "  password: hunter2\n",
			"nameless.yaml":      "apiVersion: v1\nkind: Secret\nstringData: {password: hunter2}\n",
			"kindless.yaml":      "metadata: {name: a}\nstringData: {password: hunter2}\n",
			"broken.yaml":        "password: [hunter2\n",
		}), "kustomization.yaml").Build()
		if err == nil {
			t.Fatalf("%s builds", steps)
		}
		if got := Reason(err.Error()); !strings.Contains(got, want) || strings.Contains(got, "hunter2") || strings.Contains(got, "accumulat") {
			t.Errorf("%s: got %q, from %q", steps, got, err)
		}
	}
}

func TestAReasonQuotesNoValueThatAReplacementHasRead(t *testing.T) {
	const steps = `resources: [a.yaml]
replacements:
- source: {kind: Secret, fieldPath: %s, options: {%s}}
  targets:
  - select: {kind: Service}
    fieldPaths: [%s]
`
	const objects = `apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {password: hunter2, lines: "a\nhunter2` + "`" + `hunter2"}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}], publishNotReadyAddresses: true}
`
	for _, each := range []struct{ source, options, target, want string }{
		{"stringData.password", "delimiter: ':', index: 1", "metadata.name", "options.index 1 is out of bounds"},
		{"stringData.password", "", "spec.ports.0.port", "as a !!int"},
		{"stringData.lines", "", "spec.publishNotReadyAddresses", "as a !!bool"},
		{"stringData.password.inner", "", "metadata.name", "wrong node kind"},
	} {
		_, err := Load(diskOf(map[string]string{
			"kustomization.yaml": fmt.Sprintf(steps, each.source, each.options, each.target),
			"a.yaml":             objects,
		}), "kustomization.yaml").Build()
		if err == nil {
			t.Fatalf("%+v builds", each)
		}
		if got := Reason(err.Error()); !strings.Contains(got, each.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%+v: got %q, from %q", each, got, err)
		}
	}
}
