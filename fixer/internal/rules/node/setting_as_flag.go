package node

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// SettingAsFlag finds a field of the kubelet's configuration that is given as a flag.
var SettingAsFlag = &rule.Rule{
	Name:    "kubelet-setting-as-flag",
	Summary: "A name under `kubeletExtraArgs` is a field of KubeletConfiguration, and no flag.",
	Explanation: "Many of the kubelet's settings have no flag, and it exits on an unknown one. The fix moves the " +
		"setting to the KubeletConfiguration, where it holds for every node of the cluster.",
	Effects: []rule.Effect{rule.Refuses(model.Kubelet, "unknown flag: --")},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Init + `nodeRegistration:
  kubeletExtraArgs:
  - name: node-ip
    value: 192.168.1.10
  - name: shutdown-grace-period
    value: 30s
`,
		Was:     "  - name: shutdown-grace-period\n    value: 30s\n",
		Becomes: "---\n" + sample.Kubelet + "shutdownGracePeriod: 30s\n",
	},
	Checks: []rule.Check{rule.FileCheck{Run: findSettingsAsFlags}},
}

func findSettingsAsFlags(f *rule.File) {
	if f.Target.Consumer != model.Kubeadm {
		return
	}
	for _, piece := range f.Pieces {
		if piece.Kind != "InitConfiguration" && piece.Kind != "JoinConfiguration" {
			continue
		}
		d := f.Open(piece)
		list := d.Root.Own("nodeRegistration").Own("kubeletExtraArgs")
		if list == nil {
			continue
		}
		line := readExtraArgs(d, list)
		if line == nil {
			continue
		}
		for _, each := range line.arguments {
			if isKubeletSetting(line, each) {
				reportSettingAsFlag(f, piece, line, each)
			}
		}
	}
}

// isKubeletSetting reports whether an extra argument names a field, and is no flag of any release or a slip of one.
func isKubeletSetting(line *commandLine, each *argument) bool {
	if line.section == nil || line.target.Consumer != model.Kubelet || each.flag.In != nil {
		return false
	}
	for _, flag := range spell.Near(each.name, component.FlagNames(model.Kubelet, line.target.To)) {
		if letters(flag) == letters(each.name) {
			return false
		}
	}
	return settingNamed(each.name) != nil
}

func kubeletKind() *schema.Kind { return schema.Versions(kubeletConfig)[0] }

func settingNamed(name string) *schema.Field {
	for _, field := range kubeletKind().Type().Fields {
		if letters(field.Name) == letters(name) && field.Name != "kind" && field.Name != "apiVersion" {
			return field
		}
	}
	return nil
}

// letters spells a flag and its field alike.
func letters(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(name))
}

func reportSettingAsFlag(f *rule.File, piece *rule.Piece, line *commandLine, each *argument) {
	d, field := f.Open(piece), settingNamed(each.name)
	problem := exitsIn(line.target, line.target.Releases(), "unknown flag: --"+each.name)
	problem.Span = piece.At(each.namePlace(d))
	problem.Message = "the kubelet has no flag " + each.shown() + "; " + rule.Show(field.Name) +
		" is a field of KubeletConfiguration"

	// `kubeadm join` takes the kubelet's configuration from the cluster, and ignores one in its own file.
	if piece.Kind == "JoinConfiguration" || each.valueNode == nil || !field.Type().Shape.IsScalar() {
		problem.Help = "set it in the cluster's KubeletConfiguration, or in a patch"
		f.Report(problem)
		return
	}
	value := each.value
	if field.Type().Shape.IsText() {
		value = tree.Spell(value)
	}
	fix := f.PutInDocument(kubeletKind(), nil, tree.Pair(field.Name, value))
	fix.Title = "move it to the KubeletConfiguration"
	fix.Parts = append(fix.Parts, piece.Change(each.remove(d)))
	problem.Fixes = []*rule.Fix{fix}
	f.Report(problem)
}
