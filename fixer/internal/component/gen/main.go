// Command gen writes the embedded facts about the flags, feature gates and admission plugins of
// Kubernetes' own programs. It asks the real binaries where conda-forge has them, and reads the
// source of every release. It needs Linux, micromamba, and the right to make a network namespace.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pin names what stands for one minor release.
type pin struct {
	release int
	// source is the version of k8s.io/kubernetes without its "v1.", and that of its sibling modules.
	source string
	// binary is the version of conda-forge's kubernetes-server, or "" where there is none.
	binary string
}

var pins = []pin{
	{125, "25.16", "1.25.3"},
	{126, "26.15", ""},
	{127, "27.16", ""},
	{128, "28.15", ""},
	{129, "29.6", "1.29.4"},
	{130, "30.14", "1.30.3"},
	{131, "31.14", "1.31.4"},
	{132, "32.13", "1.32.3"},
	{133, "33.13", "1.33.4"},
	{134, "34.4", "1.34.3"},
	{135, "35.12", ""},
	{136, "36.8", ""},
	{137, "37.3", ""},
}

var programs = []string{"kube-apiserver", "kube-controller-manager", "kube-proxy", "kube-scheduler", "kubelet"}

func main() {
	binaries := flag.String("binaries", filepath.Join(os.TempDir(), "yamend-binaries"), "where to keep the binaries")
	flag.Parse()

	all := facts{}
	for _, p := range pins {
		if p.binary != "" {
			all.see("confirmed", p.release)
		}
		readGates(all, p)
	}
	for _, program := range programs {
		readFlags(all, program, *binaries)
	}
	readPlugins(all, *binaries)
	must(os.WriteFile("data/facts.txt", all.table(), 0o644))
}

// facts holds, for each statement, the releases in which it is true, in order.
type facts map[string][]int

func (f facts) see(statement string, release int) {
	if !slices.Contains(f[statement], release) {
		f[statement] = append(f[statement], release)
		slices.Sort(f[statement])
	}
}

// table has a sorted line for each statement, which ends in its releases, as in "125-128,131-137".
func (f facts) table() []byte {
	var table bytes.Buffer
	for _, statement := range slices.Sorted(maps.Keys(f)) {
		var ranges []string
		releases := f[statement]
		for len(releases) > 0 {
			length := 1
			for length < len(releases) && releases[length] == releases[0]+length {
				length++
			}
			ranges = append(ranges, fmt.Sprintf("%d-%d", releases[0], releases[length-1]))
			releases = releases[length:]
		}
		fmt.Fprintln(&table, statement, strings.Join(ranges, ","))
	}
	return table.Bytes()
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
