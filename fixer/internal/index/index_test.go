package index

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/source"
	"github.com/yamend/yamend/model"
)

func indexOf(texts map[string]string, trusted ...string) *Index {
	disk := fstest.MapFS{}
	for name, text := range texts {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return New(source.New(disk), slices.Collect(maps.Keys(texts)), trusted)
}

func (x *Index) edited(name, text string) *Index {
	return x.Of(x.snapshot.With(map[string]model.File{name: {Path: name, Text: text}}))
}

func TestHowAKustomizationUsesAFile(t *testing.T) {
	const owner = "app/kustomization.yaml"
	patch := classify.Use{Part: classify.Patch, Owner: owner, Completed: true}
	for text, want := range map[string]classify.Use{
		"resources: [a.yaml]\n":                        {Part: classify.Resource, Owner: owner},
		"resources: [a.yaml]\nnamespace: shop\n":       {Part: classify.Resource, Owner: owner, Completed: true},
		"patches:\n- path: a.yaml\n":                   patch,
		"patches:\r\n- path: ./a.yaml\r\n":             patch,
		"patches:\n\t- path: a.yaml\n":                 patch,
		"pathces:\n- path: a.yaml\n":                   patch,
		"configMapGenerator:\n- files: [key=a.yaml]\n": {Part: classify.Data, Owner: owner},
		"resources: [b.yaml]\n":                        {IsLeftOver: true},
		"resources: [https://example.com/a.yaml]\n":    {IsLeftOver: true},
		"\x00\x01":                       {Part: classify.Unknown, Owner: owner},
		"patches: [\n\"a\n}} ]] {{{ :\n": {Part: classify.Unknown, Owner: owner},
	} {
		got := indexOf(map[string]string{owner: text, "app/a.yaml": ""}).ViewFrom("app/a.yaml").Use()
		if got != want {
			t.Errorf("got %+v, want %+v, for:\n%s", got, want, text)
		}
	}
}

func TestAnOverlayCompletesItsBaseAndACycleEnds(t *testing.T) {
	x := indexOf(map[string]string{
		"base/kustomization.yaml":    "resources: [a.yaml, ../overlay, ../leaf]\n",
		"base/a.yaml":                "",
		"leaf/kustomization.yaml":    "resources: []\n",
		"overlay/kustomization.yaml": "resources: [../base]\nnamePrefix: test-\n",
	})
	if !x.ViewFrom("base/a.yaml").Use().Completed {
		t.Error("the base's resource counts as whole")
	}
	want := []string{"base/kustomization.yaml", "base/a.yaml", "leaf/kustomization.yaml"}
	if got := x.Reached("overlay/kustomization.yaml"); !slices.Equal(got, want) {
		t.Errorf("reached %v", got)
	}
	base := x.ViewFrom("base/kustomization.yaml")
	if !base.LeadsBack("overlay/kustomization.yaml") || base.LeadsBack("leaf/kustomization.yaml") {
		t.Error("the cycle is not told from the leaf")
	}
}

func crd(version string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Fleet}
  versions:
  - {name: %s, served: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v0, served: false}
`, version)
}

func fleetFrom(view *View) []*schema.Kind { return view.Kinds().Versions("example.com/v1", "Fleet") }

func TestTheNearestCRDCountsAndOnlyANearOneIsTrusted(t *testing.T) {
	texts := map[string]string{"east/crds/crd.yaml": crd("v1"), "west/crds/crd.yaml": crd("v2")}
	for name, want := range map[string]struct {
		apiVersion string
		trusted    bool
	}{
		"east/apps/fleet.yaml":       {"example.com/v1", true},
		"west/fleet.yaml":            {"example.com/v2", true},
		"west/apps/north/fleet.yaml": {"example.com/v2", false},
	} {
		view := indexOf(texts).ViewFrom(name)
		served := fleetFrom(view)
		if len(served) != 1 || served[0].APIVersion != want.apiVersion || view.IsTrusted(served[0]) != want.trusted {
			t.Errorf("%s gets %+v", name, served)
		}
	}
	view := indexOf(texts, "west/crds/crd.yaml").ViewFrom("far/away/fleet.yaml")
	if served := fleetFrom(view); served[0].Source != "west/crds/crd.yaml" || !view.IsTrusted(served[0]) {
		t.Errorf("the given CRD loses to %s", served[0].Source)
	}
}

func TestAViewHoldsUntilAnAnswerChanges(t *testing.T) {
	for _, c := range []struct {
		name, text string
		holds      bool
	}{
		{"kustomization.yaml", "# a comment\nresources: [a.yaml]\n", true},
		{"kustomization.yaml", "patches: [{path: a.yaml}]\n", false},
		{"crd.yaml", crd("v1") + "---\nkind: Other\n", true},
		{"crd.yaml", crd("v2"), false},
		{"other.yaml", "a: b\n", true},
		{"new.yaml", "a: b\n", false},
	} {
		x := indexOf(map[string]string{"crd.yaml": crd("v1"), "kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": ""})
		view := x.ViewFrom("a.yaml")
		view.Use()
		fleetFrom(view)
		view.Stat("new.yaml")
		if view.HoldsIn(x.edited(c.name, c.text)) != c.holds {
			t.Errorf("it should hold: %v, with %s as:\n%s", c.holds, c.name, c.text)
		}
	}
}

func TestAChartHoldsEveryFileBelowIt(t *testing.T) {
	x := indexOf(map[string]string{"shop/Chart.yaml": "", "shop/charts/db/Chart.yaml": ""})
	for name, want := range map[string]string{
		"shop/templates/web/a.yaml":       "shop",
		"shop/charts/db/templates/a.yaml": "shop/charts/db",
		"other/a.yaml":                    "",
	} {
		if got := x.ViewFrom(name).Chart(); got != want {
			t.Errorf("%s is in %q", name, got)
		}
	}
}

func TestAFluxSourceHasItsRootWhereItsPathsLeadSomewhere(t *testing.T) {
	kustomization := func(folder string) string {
		return "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n" +
			"spec:\n  sourceRef: {name: fleet}\n  path: " + folder + "\n"
	}
	x := indexOf(map[string]string{
		"live/cluster/apps.yaml": kustomization("./apps"),
		"live/apps/a.yaml":       "",
		"archive/one.yaml":       kustomization("./apps/one"),
		"archive/two.yaml":       kustomization("./apps/two"),
	})
	for name, want := range map[string]string{"live/cluster/apps.yaml": "live", "archive/one.yaml": ""} {
		if got, _ := x.ViewFrom(name).FluxRoot("fleet"); got != want {
			t.Errorf("the root of %s is %q, want %q", name, got, want)
		}
	}
}
