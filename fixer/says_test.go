package fixer

import (
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

// The wanted messages are those of kubectl 1.34 against a server of that release, and of kubeadm 1.34.
func TestAConsumersMessageIsWholeAndHasTheFilesValues(t *testing.T) {
	const kubeadm = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
	for _, c := range []struct{ target, text, want string }{
		{"kubectl", sample.ConfigMap + "data:\n  a: 1\n", "cannot unmarshal number into Go struct field ConfigMap.data of type string"},
		{
			"kubectl", sample.Container + "    ports: 80\n",
			"cannot unmarshal number into Go struct field Container.spec.containers.ports of type []v1.ContainerPort",
		},
		{
			"kubectl", sample.Service + "  - port: 70000\n",
			"spec.ports[0].port: Invalid value: 70000: must be between 1 and 65535, inclusive",
		},
		{
			"kubectl", sample.Container + "    imagePullPolicy: never\n",
			`spec.containers[0].imagePullPolicy: Unsupported value: "never": supported values: "Always", "IfNotPresent", "Never"`,
		},
		{"kubectl", sample.Container + "  - name: more\n", "spec.containers[1].image: Required value"},
		{"kubectl", "apiVersion: v1\nkind: Namespaec\nmetadata:\n  name: a\n", `no matches for kind "Namespaec" in version "v1"`},
		{"kubeadm", kubeadm + "timeouts:\n  discovery: 1h2d\n", `time: unknown unit "d" in duration "1h2d"`},
		// Only a part of this message is known, and so none is given.
		{"kubeadm", kubeadm + "---\n" + kubeadm, ""},
	} {
		found := checkText(t, c.target, c.text).Findings[0]
		if found.Says != c.want || found.Pattern == "" {
			t.Errorf("got %q, from %q, for:\n%s", found.Says, found.Pattern, c.text)
		}
	}
}
