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
	// proxy and scheduler are set where k8s.io/kube-proxy or k8s.io/kube-scheduler is pinned to another
	// patch release than its siblings.
	proxy, scheduler string
}

// The releases before 1.25 only supply the API versions that were removed since.
var kubernetesPins = []pin{
	{release: 115, version: "15.12"},
	{release: 121, version: "21.14"},
	{release: 124, version: "24.17"},
	{release: 125, version: "25.16", proxy: "25.3"},
	{release: 126, version: "26.15", proxy: "26.1"},
	{release: 127, version: "27.16"},
	{release: 128, version: "28.15"},
	{release: 129, version: "29.6"},
	{release: 130, version: "30.14"},
	{release: 131, version: "31.14", proxy: "31.4", scheduler: "31.4"},
	{release: 132, version: "32.13"},
	{release: 133, version: "33.13"},
	{release: 134, version: "34.4"},
	{release: 135, version: "35.12"},
	{release: 136, version: "36.8"},
	{release: 137, version: "37.3"},
}

// kustomizePins maps a kustomize release to its version of sigs.k8s.io/kustomize/api.
var kustomizePins = []pin{
	{release: 400, version: "8.5"},
	{release: 401, version: "8.10"},
	{release: 402, version: "8.11"},
	{release: 403, version: "9.0"},
	{release: 404, version: "10.1"},
	{release: 405, version: "12.1"},
	{release: 500, version: "13.4"},
	{release: 501, version: "14.0"},
	{release: 502, version: "15.0"},
	{release: 503, version: "16.0"},
	{release: 504, version: "17.3"},
	{release: 505, version: "18.0"},
	{release: 506, version: "19.0"},
	{release: 507, version: "20.1"},
	{release: 508, version: "21.1"},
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
	addRemovedAuditVersions(all)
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
