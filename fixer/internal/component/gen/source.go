package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// otherPatches names the modules that are pinned to another patch release than their siblings.
var otherPatches = map[string]string{
	"k8s.io/controller-manager@v0.25.16": "k8s.io/controller-manager@v0.25.3",
	"k8s.io/controller-manager@v0.26.15": "k8s.io/controller-manager@v0.26.1",
}

// folders holds the modules that have been downloaded.
var folders = map[string]string{}

// download returns the folder of one of a release's modules, such as "apiserver".
func (p pin) download(name string) string {
	module := "k8s.io/" + name + "@v0." + p.source
	if name == "kubernetes" {
		module = "k8s.io/kubernetes@v1." + p.source
	}
	if otherPatches[module] != "" {
		module = otherPatches[module]
	}
	if folders[module] == "" {
		command := exec.Command("go", "mod", "download", "-json", module)
		command.Dir = os.TempDir() // outside this module, so that go.sum stays as it is
		output, err := command.Output()
		var answer struct{ Dir, Error string }
		must(json.Unmarshal(output, &answer))
		if err != nil {
			must(fmt.Errorf("%s: %s", module, answer.Error))
		}
		folders[module] = answer.Dir
	}
	return folders[module]
}

// inspect visits every node of the Go files that some globs match. A glob starts with its module's name.
// Tests and code for Windows are left out.
func (p pin) inspect(globs []string, visit func(ast.Node)) {
	for _, glob := range globs {
		module, rest, _ := strings.Cut(glob, "/")
		names, err := filepath.Glob(filepath.Join(p.download(module), rest))
		must(err)
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_windows.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			must(err)
			for node := range ast.Preorder(file) {
				visit(node)
			}
		}
	}
}

// constants returns the string constants of some files, by name.
func (p pin) constants(globs []string) map[string]string {
	values := map[string]string{}
	p.inspect(globs, func(node ast.Node) {
		spec, isSpec := node.(*ast.ValueSpec)
		if isSpec && len(spec.Values) == 1 && stringOf(spec.Values[0]) != "" {
			values[spec.Names[0].Name] = stringOf(spec.Values[0])
		}
	})
	return values
}

// stringOf returns the text of a string literal, which may be converted to another type, or else "".
func stringOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expr.Value) // a number gives ""
		return text
	case *ast.CallExpr:
		if len(expr.Args) == 1 {
			return stringOf(expr.Args[0])
		}
	}
	return ""
}

// nameOf returns the name that an expression refers to, without its package, or else "".
func nameOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	}
	return ""
}
