// Package component knows what the programs of a node take on their command lines, release by release:
// the API server, the controller manager, the scheduler, the kubelet and kube-proxy.
//
// The facts are generated from their binaries, and from the source of k8s.io/kubernetes and its sibling modules.
package component

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/model"
)

//go:generate go run ./gen

//go:embed data/facts.txt
var factTable string

// Programs lists the programs that there are facts about.
var Programs = consumer.NodePrograms

// OfSection names the program that each section of a kubeadm file sets up.
var OfSection = map[string]model.Consumer{
	"apiServer":         model.APIServer,
	"controllerManager": model.ControllerManager,
	"scheduler":         model.Scheduler,
	"nodeRegistration":  model.Kubelet,
}

// Releases is a set of releases, in order.
type Releases []model.Release

// Has reports whether a release is in the set.
func (r Releases) Has(release model.Release) bool { return slices.Contains(r, release) }

// Type is how a program reads a flag's value.
type Type string

// The types whose values can be checked. A flag of any other type takes some value.
const (
	Bool     Type = "bool"
	Int      Type = "int"
	Number   Type = "number"
	Duration Type = "duration"
	IP       Type = "ip"
	String   Type = "string"
	// Strings is a list, parted by commas.
	Strings Type = "strings"
)

// Flag is one flag of one program. That of an unknown name is zero.
type Flag struct {
	Type Type
	In   Releases
}

// Gate is a feature gate. Every program knows every gate. That of an unknown name is zero.
type Gate struct {
	In Releases
	// LockedTo holds, for each value, the releases that take no other.
	LockedTo map[bool]Releases
}

type facts struct {
	confirmed Releases
	flags     map[model.Consumer]map[string]Flag
	gates     map[string]Gate
	plugins   map[string]Releases
}

// load parses the table on first use, so that a file with no command line pays nothing.
var load = sync.OnceValue(func() *facts {
	f := &facts{
		flags:   map[model.Consumer]map[string]Flag{},
		gates:   map[string]Gate{},
		plugins: map[string]Releases{},
	}
	for _, program := range Programs {
		f.flags[program] = map[string]Flag{}
	}
	for line := range strings.Lines(factTable) {
		words := strings.Fields(line)
		releases := parseReleases(words[len(words)-1])
		switch words[0] {
		case "confirmed":
			f.confirmed = releases
		case "flag":
			f.flags[model.Consumer(words[1])][words[2]] = Flag{Type: Type(words[3]), In: releases}
		case "gate":
			f.addGate(words[1], words[2], releases)
		case "plugin":
			f.plugins[words[1]] = releases
		}
	}
	return f
})

func (f *facts) addGate(name, statement string, releases Releases) {
	gate := f.gates[name]
	if gate.LockedTo == nil {
		gate.LockedTo = map[bool]Releases{}
	}
	if value, isLock := strings.CutPrefix(statement, "locked-"); isLock {
		gate.LockedTo[value == "true"] = releases
	} else {
		gate.In = releases
	}
	f.gates[name] = gate
}

// parseReleases reads ranges such as "125-128,131-137".
func parseReleases(text string) Releases {
	var releases Releases
	for part := range strings.SplitSeq(text, ",") {
		var from, to model.Release
		_, _ = fmt.Sscanf(part, "%d-%d", &from, &to) // the generator wrote it
		for release := from; release <= to; release++ {
			releases = append(releases, release)
		}
	}
	return releases
}

// Confirmed lists the releases whose binaries were asked. The facts about the others come from their source alone.
func Confirmed() Releases { return load().confirmed }

// FlagOf returns a program's flag. The programs take `_` for `-` in a name.
func FlagOf(program model.Consumer, name string) Flag {
	return load().flags[program][strings.ReplaceAll(name, "_", "-")]
}

// GateNamed returns a feature gate.
func GateNamed(name string) Gate { return load().gates[name] }

// Plugin returns the releases whose API server has an admission plugin.
func Plugin(name string) Releases { return load().plugins[name] }

// FlagNames lists a program's flags in one release, sorted.
func FlagNames(program model.Consumer, release model.Release) []string {
	return namesWhere(load().flags[program], func(flag Flag) bool { return flag.In.Has(release) })
}

// GateNames lists the feature gates of one release, sorted.
func GateNames(release model.Release) []string {
	return namesWhere(load().gates, func(gate Gate) bool { return gate.In.Has(release) })
}

// PluginNames lists the admission plugins of one release, sorted.
func PluginNames(release model.Release) []string {
	return namesWhere(load().plugins, func(in Releases) bool { return in.Has(release) })
}

func namesWhere[T any](table map[string]T, holds func(T) bool) []string {
	names := slices.Sorted(maps.Keys(table))
	return slices.DeleteFunc(names, func(name string) bool { return !holds(table[name]) })
}
