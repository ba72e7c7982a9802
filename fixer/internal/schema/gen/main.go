// Command gen writes the embedded facts about kinds and fields, from pinned releases of
// the Kubernetes and kustomize modules. It reads their files and imports none of them.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
)

// pin is the version of each module that stands for one minor release.
type pin struct {
	release int
	version string
	// proxy is set where k8s.io/kube-proxy is pinned to another patch release than its siblings.
	proxy string
}

// The releases before 1.25 only supply the API versions that were removed since.
var kubernetesPins = []pin{
	{115, "15.12", ""}, {121, "21.14", ""}, {124, "24.17", ""},
	{125, "25.16", "25.3"}, {126, "26.15", "26.1"}, {127, "27.16", ""}, {128, "28.15", ""},
	{129, "29.6", ""}, {130, "30.14", ""}, {131, "31.14", "31.4"}, {132, "32.13", ""},
	{133, "33.13", ""}, {134, "34.4", ""}, {135, "35.12", ""}, {136, "36.8", ""}, {137, "37.3", ""},
}

// kustomizePins maps a kustomize release to its version of sigs.k8s.io/kustomize/api.
var kustomizePins = []pin{
	{400, "8.5", ""}, {401, "8.10", ""}, {402, "8.11", ""}, {403, "9.0", ""}, {404, "10.1", ""},
	{405, "12.1", ""}, {500, "13.4", ""}, {501, "14.0", ""}, {502, "15.0", ""}, {503, "16.0", ""},
	{504, "17.3", ""}, {505, "18.0", ""}, {506, "19.0", ""}, {507, "20.1", ""}, {508, "21.1", ""},
}

const oldestSupported = 125

func main() {
	all := newFacts()
	for _, p := range kubernetesPins {
		folder := download("k8s.io/kubernetes@v1." + p.version)
		readSwagger(all, p.release, folder)
		if p.release >= oldestSupported {
			readEnums(all, p.release, folder)
			readLifecycle(all, download("k8s.io/api@v0."+p.version))
			readNodeConfigs(all, p, folder)
		}
	}
	for _, p := range kustomizePins {
		readKustomize(all, p)
	}
	addObserved(all)
	must(os.WriteFile("data/types.txt", all.typeTable(), 0o644))
	must(os.WriteFile("data/kinds.txt", all.kindTable(), 0o644))
}

// download returns the folder of a module version, fetching it if need be.
func download(module string) string {
	command := exec.Command("go", "mod", "download", "-json", module)
	command.Dir = os.TempDir() // outside this module, so that go.sum stays as it is
	output, err := command.Output()
	var answer struct{ Dir, Error string }
	must(json.Unmarshal(output, &answer))
	if err != nil {
		must(fmt.Errorf("%s: %s", module, answer.Error))
	}
	return answer.Dir
}

func read(path string) []byte {
	content, err := os.ReadFile(path)
	must(err)
	return content
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
