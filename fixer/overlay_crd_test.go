package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

// longCRD is long enough for a build to pass over it. Its property `bucket` has the given schema.
func longCRD(bucket string) string {
	return strings.Replace(sample.BackupCRD, "bucket: {type: string}", "bucket: "+bucket, 1) + strings.Repeat("# more\n", 700)
}

const patchOfCRD = "patches:\n- target: {kind: CustomResourceDefinition}\n  patch: "

func TestALongCRDIsCheckedWholeThoughNoBuildReadsIt(t *testing.T) {
	for _, steps := range []string{
		"namespace: shop\n",
		patchOfCRD + "'- {op: replace, path: /spec/scope, value: Cluster}'\n",
	} {
		tree := files{"kustomization.yaml": "resources: [crd.yaml]\n" + steps, "crd.yaml": longCRD("{type: string}")}
		assertAllOK(t, tree)
		// The first shows only in a CRD that is whole, and the second in any.
		for _, fault := range []string{"{description: a name}", "{type: string, pattern: '('}"} {
			tree["crd.yaml"] = longCRD(fault)
			report := mustCheck(t, Open(tree.options()), "crd.yaml")
			if len(report.Findings) != 1 || report.Count(model.Error) != 1 || report.Findings[0].Line != 20 {
				t.Errorf("with %s under %q it has:\n%s", fault, steps, listFindings(report))
			}
		}
	}
}

func TestAPatchMayCompleteTheSchemaOfALongCRD(t *testing.T) {
	const bucket = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/bucket"
	assertAllOK(t, files{
		"kustomization.yaml": "resources: [crd.yaml]\n" + patchOfCRD + "'- {op: add, path: " + bucket + "/type, value: string}'\n",
		"crd.yaml":           longCRD("{description: a name}"),
	})
}

func TestWhatAPatchDoesToALongCRDIsChecked(t *testing.T) {
	w := Open(files{
		"kustomization.yaml": "resources: [crd.yaml]\n" + patchOfCRD + "'- {op: replace, path: /spec/scope, value: Global}'\n",
		"crd.yaml":           longCRD("{type: string}"),
	}.options())
	if report := mustCheck(t, w, "kustomization.yaml"); report.Count(model.Error) != 1 {
		t.Errorf("got:\n%s", listFindings(report))
	}
}

func TestALongCRDThatComesTwiceIsFound(t *testing.T) {
	crd := longCRD("{type: string}")
	kindLast := strings.Replace(crd, "kind: CustomResourceDefinition\n", "", 1) + "kind: CustomResourceDefinition\n"
	for _, other := range []string{crd, kindLast} {
		w := Open(files{"kustomization.yaml": "resources: [a.yaml, b.yaml]\n", "a.yaml": crd, "b.yaml": other}.options())
		if got := listFindings(mustCheck(t, w, "kustomization.yaml")); !strings.Contains(got, "and so does `a.yaml`") {
			t.Errorf("got:\n%s", got)
		}
	}
}
