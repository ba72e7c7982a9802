package ui

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

func TestScreens(t *testing.T) {
	files := project(t)
	one := func(name string) map[string]string { return map[string]string{filepath.Base(name): files[name]} }
	text := func(text string) map[string]string { return map[string]string{"a.yaml": text} }
	kubeadm, pod, wide := one("kubeadm.yaml"), one("apps/pod.yaml"), one("apps/wide.yaml")
	fleet := maps.Clone(files)
	for _, name := range []string{"media/radarr/app", "media/sonarr/app", "network/dns"} {
		fleet["cluster/"+name+"/release.yaml"] = "apiVersion: example.com/v1\nkind: Release\nmetadata:\n  name: app\n"
	}
	const flags = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n  - name: profiling\n"
	golden, _ := filepath.Abs("../testdata/screens")
	for name, c := range map[string]struct {
		files         map[string]string
		width, height int
		// keys has a word for each read from the terminal.
		keys  string
		ascii bool
	}{
		"browse":      {kubeadm, 80, 24, "", false},
		"revealed":    {kubeadm, 80, 24, "x", false},
		"preview":     {kubeadm, 80, 24, "]] enter", false},
		"review":      {kubeadm, 80, 24, "enter y n", false},
		"undone":      {kubeadm, 80, 24, "] enter y esc G u", false},
		"quit":        {kubeadm, 80, 24, "a q", false},
		"help":        {kubeadm, 80, 24, "?", false},
		"manual":      {kubeadm, 80, 24, "m", false},
		"search":      {kubeadm, 80, 24, "/ subnet enter", false},
		"no-list":     {kubeadm, 80, 24, "d :14 enter", false},
		"narrow":      {kubeadm, 50, 14, "", true},
		"narrow-list": {kubeadm, 50, 14, "tab", true},
		"tiny":        {kubeadm, 30, 8, "", false},
		"invisible":   {wide, 80, 24, "", false},
		"sideways":    {wide, 80, 24, "l", false},
		"ascii":       {wide, 80, 24, "", true},
		"not-checked": {text(fleet["cluster/network/dns/release.yaml"]), 80, 16, "", false},

		"alternatives":     {pod, 140, 20, "enter tab", false},
		"consumers":        {text(configMap + "--- # next\n" + strings.Replace(configMap, "settings", "more", 1)), 80, 24, "t j l", false},
		"consumer-in-use":  {kubeadm, 80, 24, "a t", false},
		"inspect":          {text(fleets["crd.yaml"] + "            description: How many ships it has.\n---\n" + fleets["north.yaml"]), 80, 24, "enter y esc G i", false},
		"inspect-flag":     {text(flags), 80, 24, "G i", false},
		"inspect-secret":   {application, 80, 24, "/motto: enter i x", false},
		"value":            {pod, 80, 24, "c ctrl+u 1Gx", false},
		"add-line":         {pod, 80, 24, ":8 enter + image", false},
		"pick-key":         {text(configMap + "stuff: {}\n"), 80, 24, "enter tab", false},
		"problems":         {files, 80, 24, "jj", false},
		"problems-by-rule": {files, 160, 30, "=", false},
		"problems-filter":  {files, 80, 24, "f wrong-type enter", false},
		"tree":             {fleet, 100, 30, "tab tab g", false},
		"tree-folded":      {fleet, 100, 24, "tab tab G hhhhh", false},
		"filter":           {files, 100, 24, "tab f service enter", false},
		"results":          {files, 80, 24, "a w y", false},
		"result-beside":    {chart, 140, 24, "s", false},
		"result-in-turn":   {chart, 80, 24, "s j", false},
		"result-preview":   {chart, 80, 30, "enter", false},
		"result-overlay":   {oldOverlay, 140, 40, "enter", false},
		"template-kinds":   {chart, 80, 24, "a enter y tab", false},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, c.width, c.height, c.files)
			d.styles = newStyles(false, c.ascii)
			got := regexp.MustCompile(" +\n").ReplaceAllString(d.keys(strings.Fields(c.keys)...)+"\n", "\n")
			path := filepath.Join(golden, name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := read(t, path); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}
