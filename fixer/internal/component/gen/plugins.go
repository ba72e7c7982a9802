package main

import (
	"go/ast"
	"regexp"
	"strings"
)

var pluginSources = []string{
	"kubernetes/plugin/pkg/admission/*/*.go",
	"kubernetes/plugin/pkg/admission/*/*/*.go",
	"kubernetes/plugin/pkg/admission/*/*/*/*.go",
	"apiserver/pkg/admission/plugin/*/*.go",
	"apiserver/pkg/admission/plugin/*/*/*.go",
}

var pluginList = regexp.MustCompile(`Comma-delimited list of admission plugins: ([\w, ]+)\.`)

func readPlugins(all facts, binaries string) {
	inSource, inBinary := map[int]names{}, map[int]names{}
	for _, p := range pins {
		inSource[p.release] = pluginsInSource(p)
		if p.binary == "" {
			continue
		}
		inBinary[p.release] = names{}
		list := pluginList.FindStringSubmatch(help(p.install("kube-apiserver", binaries)))[1]
		for name := range strings.SplitSeq(list, ", ") {
			inBinary[p.release][name] = unknownType
		}
	}
	for _, p := range pins {
		for name := range namesIn(p.release, inBinary, inSource) {
			all.see("plugin "+name, p.release)
		}
	}
}

func pluginsInSource(p pin) names {
	plugins := names{}
	p.inspect(pluginSources, func(node ast.Node) {
		spec, isSpec := node.(*ast.ValueSpec)
		if isSpec && spec.Names[0].Name == "PluginName" && len(spec.Values) == 1 && stringOf(spec.Values[0]) != "" {
			plugins[stringOf(spec.Values[0])] = unknownType
		}
	})
	return plugins
}
