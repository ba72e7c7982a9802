package chart

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// TestEqualsHelm compares what is rendered with `helm template`, wherever helm is on the PATH.
// It takes the project's own charts, or else all those under the folder that YAMEND_CHARTS names.
func TestEqualsHelm(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not on the PATH")
	}
	setting := probeHelm(t)
	folders := chartsToCompare(t)
	for _, name := range sortedKeys(folders) {
		t.Run(name, func(t *testing.T) {
			loaded, err := Load(realDisk{}, folders[name])
			check(t, err)
			if loaded.IsLibrary() || loaded.Missing() != nil {
				t.Skip("Helm renders no library, and no chart that lacks a dependency")
			}
			for _, each := range givenTo(t, folders[name]) {
				t.Run(each.name, func(t *testing.T) { compare(t, loaded, setting, each) })
			}
		})
	}
}

func chartsToCompare(t *testing.T) map[string]string {
	folders := map[string]string{}
	root := os.Getenv("YAMEND_CHARTS")
	if root == "" {
		for _, name := range ownChartFiles(t) {
			folders[filepath.Base(name)] = extract(t, name)
		}
		return folders
	}
	check(t, filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
		if (realDisk{}).Text(name+"/"+MetadataFile) == "" {
			return err
		}
		folders[strings.ReplaceAll(strings.TrimPrefix(name, root), "/", ":")] = name
		return fs.SkipDir
	}))
	return folders
}

// helmTemplate leaves out the check of the schema, for which Helm would fetch any remote reference.
func helmTemplate(folder string, flags ...string) (string, error) {
	arguments := []string{"template", folder, "--namespace", releaseNamespace, "--skip-schema-validation"}
	command := exec.Command("helm", slices.Concat(arguments, flags, []string{"--kube-version", kubernetes.String() + ".0"})...)
	var complaint strings.Builder
	command.Env, command.Stderr = append(os.Environ(), "KUBECONFIG="+os.DevNull), &complaint
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, complaint.String())
	}
	return string(text), nil
}

// probeHelm asks Helm for its release, and for the versions that it takes a cluster to serve.
func probeHelm(t *testing.T) Setting {
	text, err := helmTemplate(write(t, map[string]string{
		MetadataFile:       "{apiVersion: v2, name: probe, version: 1.0.0}",
		"templates/a.yaml": "served: {{ toJson .Capabilities.APIVersions }}\nhelm: {{ .Capabilities.HelmVersion.Version }}",
	}))
	check(t, err)
	var probe struct {
		Served VersionSet
		Helm   string
	}
	check(t, yaml.Unmarshal([]byte(text), &probe))
	return Setting{Kubernetes: kubernetes, APIVersions: probe.Served, IsHelm4: strings.HasPrefix(probe.Helm, "v4")}
}

func compare(t *testing.T, loaded *Chart, setting Setting, with given) {
	setting.Values = with.values
	var rendered strings.Builder
	var failure error
	for _, output := range renderAll(loaded, setting) {
		if output.Failure != nil {
			failure = fmt.Errorf("%s: %w", output.Name, output.Failure.Err)
		}
		for _, document := range output.Documents() {
			if !output.Template.IsNotes() {
				fmt.Fprintf(&rendered, "%s%s\n%s\n", sourceLine, output.Name, output.Text[document.Start:document.End])
			}
		}
	}
	first, err := helmTemplate(loaded.Folder, with.flags...)
	switch {
	case err != nil && failure != nil && os.Getenv("YAMEND_CHARTS") != "":
		t.Skipf("both fail: %v; %v", err, failure)
	case err != nil || failure != nil:
		t.Fatalf("Helm: %v\nhere: %v", err, failure)
	}
	got, want := leavesOf(t, rendered.String()), leavesOf(t, first)
	if maps.Equal(got, want) {
		return
	}
	second, err := helmTemplate(loaded.Folder, with.flags...)
	check(t, err)
	again := leavesOf(t, second)
	for _, key := range slices.Compact(slices.Sorted(slices.Values(append(sortedKeys(got), sortedKeys(want)...)))) {
		isRandom := want[key] != again[key] && got[key] != ""
		if got[key] != want[key] && !isRandom {
			t.Errorf("%s is %.300s, and in Helm %.300s", key, got[key], want[key])
		}
	}
}

const sourceLine = "\n---\n# Source: "

// leavesOf returns each scalar of some objects by its path. Helm sorts objects by kind, and puts hooks last.
func leavesOf(t *testing.T, text string) map[string]string {
	leaves, counts := map[string]string{}, map[string]int{}
	for _, document := range strings.Split("\n"+text, sourceLine)[1:] {
		source, body, _ := strings.Cut(document, "\n")
		var object map[string]any
		check(t, yaml.Unmarshal([]byte(strings.TrimSpace(body)+"\n"), &object))
		if object == nil {
			continue
		}
		hook := Lookup(object, []string{"metadata", "annotations", "helm.sh/hook"})
		group := fmt.Sprint(source, " ", object["kind"], cmp.Or(hook, ""))
		addLeaves(leaves, fmt.Sprint(group, "#", counts[group]), object)
		counts[group]++
	}
	return leaves
}

func addLeaves(leaves map[string]string, at string, value any) {
	leaves[at] = fmt.Sprintf("%T", value)
	switch value := value.(type) {
	case map[string]any:
		for key, each := range value {
			addLeaves(leaves, at+"."+key, each)
		}
	case []any:
		for i, each := range value {
			addLeaves(leaves, fmt.Sprint(at, ".", i), each)
		}
	default:
		leaves[at] = fmt.Sprintf("%#v", value)
	}
}
