package main

import (
	"bytes"
	"cmp"
	"go/ast"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

var (
	everyProgram = []string{
		"component-base/logs/*.go",
		"component-base/logs/api/v1/*.go",
		"component-base/config/options/*.go",
		"component-base/metrics/options.go",
		"component-base/metrics/api/*/*.go",
	}
	everyServer = []string{
		"component-base/compatibility/*.go",
		"apiserver/pkg/server/options/serving.go",
		"apiserver/pkg/server/options/authentication.go",
		"apiserver/pkg/server/options/authorization.go",
	}
)

// flagSources hold the code in which each program defines its flags.
var flagSources = map[string][]string{
	"kube-apiserver": {
		"kubernetes/cmd/kube-apiserver/app/options/*.go",
		"kubernetes/pkg/kubeapiserver/options/*.go",
		"kubernetes/pkg/controlplane/apiserver/options/*.go",
		"apiserver/pkg/server/options/*.go",
		"component-base/compatibility/*.go",
	},
	"kube-controller-manager": append([]string{
		"kubernetes/cmd/kube-controller-manager/app/options/*.go",
		"controller-manager/options/*.go",
		"cloud-provider/options/kubecloudshared.go",
		"cloud-provider/options/provider.go",
		"cloud-provider/options/servicecontroller.go",
	}, everyServer...),
	"kube-scheduler": append([]string{"kubernetes/cmd/kube-scheduler/app/options/*.go"}, everyServer...),
	"kube-proxy":     {"kubernetes/cmd/kube-proxy/app/*.go"},
	"kubelet":        {"kubernetes/cmd/kubelet/app/options/*.go", "kubernetes/pkg/kubelet/*config/*.go"},
}

// names maps the name of a flag or a plugin to its type, or to "?" where that is not known.
type names map[string]string

const unknownType = "?"

func readFlags(all facts, program, binaries string) {
	inSource, inHelp := map[int]names{}, map[int]names{}
	everListed := names{}
	for _, p := range pins {
		inSource[p.release] = flagsInSource(p, program)
		if p.binary != "" {
			inHelp[p.release] = flagsInHelp(help(p.install(program, binaries)))
			maps.Copy(everListed, inHelp[p.release])
		}
	}
	everDefined := names{}
	for _, p := range pins {
		maps.Copy(everDefined, inSource[p.release])
	}
	inBinary := map[int]names{}
	for _, p := range pins {
		if p.binary != "" {
			inBinary[p.release] = withHidden(p.install(program, binaries), inHelp[p.release], everListed, everDefined)
		}
	}
	for _, p := range pins {
		for name := range namesIn(p.release, inBinary, inSource) {
			all.see("flag "+program+" "+name+" "+cmp.Or(everListed[name], everDefined[name]), p.release)
		}
	}
}

// namesIn returns what a release has. Where no binary could be asked, that is worked out from the source,
// with the binary of the next confirmed release, or else the last, to show what the source does not tell.
func namesIn(release int, inBinary, inSource map[int]names) names {
	if inBinary[release] != nil {
		return inBinary[release]
	}
	confirmed := slices.Sorted(maps.Keys(inBinary))
	next, _ := slices.BinarySearch(confirmed, release)
	guide := confirmed[min(next, len(confirmed)-1)]

	found := names{}
	for name, typ := range inBinary[guide] {
		// Some names are put together at run time, or come from a library.
		if inSource[guide][name] == "" {
			found[name] = typ
		}
	}
	for name, typ := range inSource[release] {
		// The source also has definitions that this program never uses.
		isUsed := slices.ContainsFunc(confirmed, func(r int) bool { return inBinary[r][name] != "" })
		isUnused := slices.ContainsFunc(confirmed, func(r int) bool { return inSource[r][name] != "" })
		if isUsed || !isUnused {
			found[name] = typ
		}
	}
	return found
}

var helpLine = regexp.MustCompile(`(?m)^ {2}(?:-\w, | {4})--([\w-]+)(?: (\S+))?`)

func flagsInHelp(text string) names {
	flags := names{}
	for _, match := range helpLine.FindAllStringSubmatch(text, -1) {
		flags[dashed(match[1])] = plainType(match[2])
	}
	return flags
}

// dashed spells a flag as the programs do, who take `_` for `-`.
func dashed(name string) string { return strings.ReplaceAll(name, "_", "-") }

// plainType sorts pflag's types into those whose values yamend checks, and the rest.
func plainType(typ string) string {
	switch strings.ToLower(typ) {
	case "", "bool":
		return "bool"
	case "int", "int32", "int64", "uint", "uint32", "uint64", "level":
		return "int"
	case "float", "float32", "float64":
		return "number"
	case "duration", "ip", "string":
		return strings.ToLower(typ)
	case "strings", "stringslice":
		return "strings"
	}
	return unknownType
}

// withHidden adds to the flags that a program lists those that it takes without listing them, by asking about each.
func withHidden(path string, listed, everListed, everDefined names) names {
	program, err := os.ReadFile(path)
	must(err)
	candidates := maps.Clone(everListed)
	for name, typ := range everDefined {
		// A name that the source spells out, and the binary nowhere, is not worth asking about.
		underscored := strings.ReplaceAll(name, "-", "_")
		if bytes.Contains(program, []byte(name)) || bytes.Contains(program, []byte(underscored)) {
			candidates[name] = typ
		}
	}
	taken := maps.Clone(listed)
	for name, typ := range candidates {
		if taken[name] == "" && !strings.Contains(help(path, "--"+name+"=1"), "unknown flag: ") {
			taken[name] = typ
		}
	}
	return taken
}

var (
	// definer matches the functions that define a flag, and captures the type where the name has one.
	definer   = regexp.MustCompile(`^(?:(\w*)Var(?:PF?)?|(Bool|String|StringSlice|Int|Duration)P?|register\w*)$`)
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	flagName  = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
)

func flagsInSource(p pin, program string) names {
	sources := slices.Concat(flagSources[program], everyProgram)
	constants := p.constants(sources)
	flags := names{}
	p.inspect(sources, func(node ast.Node) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) < 3 {
			return
		}
		match := definer.FindStringSubmatch(nameOf(call.Fun))
		if match == nil {
			return
		}
		typ := unknownType
		if match[1]+match[2] != "" {
			typ = plainType(match[1] + match[2])
		}
		for _, argument := range call.Args[:3] {
			name := cmp.Or(stringOf(argument), constants[nameOf(argument)])
			selector, isFromLibrary := argument.(*ast.SelectorExpr)
			if isFromLibrary && nameOf(selector.X) == "cadvisorflags" {
				// cAdvisor names each constant after its flag.
				name = strings.ToLower(wordStart.ReplaceAllString(selector.Sel.Name, "$1-$2"))
			}
			if flagName.MatchString(name) {
				flags[dashed(name)] = typ
				return
			}
		}
	})
	return flags
}
