package classify

import (
	"testing"

	"github.com/yamend/yamend/fixer/internal/split"
	"github.com/yamend/yamend/model"
)

func identify(name, text string) Identity {
	notInstalled := func(model.Consumer) (model.Release, bool) { return 0, false }
	return Identify(File{Name: name, Text: text, Pieces: split.Cut(text), Installed: notInstalled})
}

func TestPatchesAndDropInsNeedNotBeWhole(t *testing.T) {
	const text = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nmaxPods: 50\n"
	for name, want := range map[string]bool{
		"kubeletconfiguration0+merge.yaml":  true,
		"patches/kubeletconfiguration.yaml": true,
		"kubelet.conf.d/10-pods.conf":       true,
		"kubeletconfiguration.yaml":         false,
		"patches/node.yaml":                 false,
		"etc/kubelet.conf":                  false,
	} {
		if identify(name, text).Partial != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestAKubeconfigWithNoHeaderIsToldByItsEntries(t *testing.T) {
	for text, want := range map[string]model.Consumer{
		"clusters:\n- cluster:\n    server: a\ncontexts:\n- context: {}\n": model.Client,
		"clusters:\n- name: a\n  server: a\ncontexts:\n- a\n":              "",
	} {
		got := identify("input.yaml", text).Target.Consumer
		if got != want {
			t.Errorf("%q is read by %q, want %q", text, got, want)
		}
	}
}
