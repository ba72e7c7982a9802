package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
)

// goTypes reads the configuration kinds, whose Go types are their only schema.
type goTypes struct {
	all     *facts
	release int
	// modules maps a module's path to its folder.
	modules  map[string]string
	packages map[string]map[string]declaration
	done     map[string]bool
}

type declaration struct {
	typ     ast.Expr
	imports map[string]string
}

func newGoTypes(all *facts, release int, modules map[string]string) *goTypes {
	return &goTypes{all, release, modules, map[string]map[string]declaration{}, map[string]bool{}}
}

func readNodeConfigs(all *facts, p pin, kubernetes string) {
	modules := map[string]string{
		"k8s.io/kubernetes": kubernetes,
		"k8s.io/kube-proxy": download("k8s.io/kube-proxy@v0." + cmp.Or(p.proxy, p.version)),
	}
	for _, module := range []string{"k8s.io/kubelet", "k8s.io/component-base", "k8s.io/api", "k8s.io/apimachinery"} {
		modules[module] = download(module + "@v0." + p.version)
	}
	source := newGoTypes(all, p.release, modules)
	source.kinds("k8s.io/kubelet/config/v1beta1", "kubelet.config.k8s.io/v1beta1", "KubeletConfiguration")
	source.kinds("k8s.io/kube-proxy/config/v1alpha1", "kubeproxy.config.k8s.io/v1alpha1", "KubeProxyConfiguration")
	for _, version := range []string{"v1beta2", "v1beta3", "v1beta4"} {
		if version == "v1beta4" && p.release < 131 {
			continue // in the source from 1.28, but refused as experimental
		}
		source.kinds("k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm/"+version, "kubeadm.k8s.io/"+version,
			"InitConfiguration", "ClusterConfiguration", "JoinConfiguration", "ResetConfiguration", "UpgradeConfiguration", "ClusterStatus")
	}
	readProgramFiles(source, p)
}

func readKustomize(all *facts, p pin) {
	const module = "sigs.k8s.io/kustomize/api"
	folder := download(module + "@v0." + p.version)
	modules := map[string]string{module: folder}
	for line := range strings.SplitSeq(string(read(filepath.Join(folder, "go.mod"))), "\n") {
		if words := strings.Fields(line); len(words) == 2 && words[0] == "sigs.k8s.io/kustomize/kyaml" {
			modules[words[0]] = download(words[0] + "@" + words[1])
		}
	}
	typ := newGoTypes(all, p.release, modules).named(module+"/types", "Kustomization")
	all.kinds["Kustomization kustomize.config.k8s.io/v1beta1"] = &kind{life: life{0, p.release}, typ: typ}
	all.kinds["Component kustomize.config.k8s.io/v1alpha1"] = &kind{life: life{0, p.release}, typ: typ}
}

func (g *goTypes) kinds(importPath, apiVersion string, names ...string) {
	for _, name := range names {
		g.kindNamed(importPath, name, apiVersion, name)
	}
}

// kindNamed takes a Go type as a kind, if this release has it.
func (g *goTypes) kindNamed(importPath, goName, apiVersion, name string) {
	if _, ok := g.load(importPath)[goName]; ok {
		g.all.seeKind(apiVersion, name, g.named(importPath, goName), g.release)
	}
}

func (g *goTypes) load(importPath string) map[string]declaration {
	if g.packages[importPath] != nil {
		return g.packages[importPath]
	}
	declarations := map[string]declaration{}
	for module, root := range g.modules {
		rest, ok := strings.CutPrefix(importPath, module+"/")
		if !ok {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(root, rest)) // a release may lack the package
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, ".pb.go") {
				collectTypes(filepath.Join(root, rest, name), declarations)
			}
		}
	}
	g.packages[importPath] = declarations
	return declarations
}

func collectTypes(filename string, into map[string]declaration) {
	file, err := parser.ParseFile(token.NewFileSet(), filename, nil, parser.SkipObjectResolution)
	must(err)
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = importPath
	}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if typ, ok := spec.(*ast.TypeSpec); ok {
					into[typ.Name.Name] = declaration{typ.Type, imports}
				}
			}
		}
	}
}

// typeName gives a Go type a name of the same form as the OpenAPI types have.
func typeName(importPath, name string) string {
	parts := strings.Split(importPath, "/")
	group := parts[len(parts)-2]
	switch {
	case strings.Contains(importPath, "kustomize"):
		return "kustomize." + name
	case programGroup(importPath) != "":
		group = programGroup(importPath)
	case group == "config" || group == "api" && parts[1] == "component-base":
		group = strings.ReplaceAll(parts[len(parts)-3], "-", "")
	}
	return group + "." + parts[len(parts)-1] + "." + name
}

func (g *goTypes) named(importPath, name string) string {
	if importPath == "time" {
		return "int"
	}
	if scalar, ok := scalars[name]; ok {
		return scalar
	}
	decl, ok := g.load(importPath)[name]
	if !ok {
		must(fmt.Errorf("release %d has no type %s.%s", g.release, importPath, name))
	}
	if _, isStruct := decl.typ.(*ast.StructType); !isStruct {
		return g.expression(importPath, decl, decl.typ)
	}
	full := typeName(importPath, name)
	isInSwagger := strings.HasPrefix(full, "core.") || strings.HasPrefix(full, "meta.") // with their enums
	if !g.done[full] && !isInSwagger {
		g.done[full] = true
		g.fields(g.all.seeObject(full, g.release), importPath, decl)
	}
	return full
}

func (g *goTypes) fields(into *object, importPath string, decl declaration) {
	for _, member := range decl.typ.(*ast.StructType).Fields.List {
		name := ""
		if member.Tag != nil {
			name, _, _ = strings.Cut(reflect.StructTag(strings.Trim(member.Tag.Value, "`")).Get("json"), ",")
		}
		switch {
		case name == "-":
		case name != "":
			into.seeField(name, g.expression(importPath, decl, member.Type), false, g.release)
		case len(member.Names) == 0:
			ownerPath, embedded := locate(importPath, decl, member.Type)
			g.fields(into, ownerPath, g.load(ownerPath)[embedded])
		case member.Names[0].IsExported():
			into.seeField(member.Names[0].Name, g.expression(importPath, decl, member.Type), false, g.release)
		}
	}
}

// locate returns the package and the name of the type that an expression refers to.
func locate(importPath string, decl declaration, expr ast.Expr) (string, string) {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return locate(importPath, decl, expr.X)
	case *ast.SelectorExpr:
		return decl.imports[expr.X.(*ast.Ident).Name], expr.Sel.Name
	}
	return importPath, expr.(*ast.Ident).Name
}

var builtins = map[string]string{
	"string": "string", "bool": "bool", "int32": "int32", "int": "int", "int64": "int", "uint32": "int",
	"uint64": "int", "uint": "int", "float32": "number", "float64": "number", "any": "any",
}

func (g *goTypes) expression(importPath string, decl declaration, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.ArrayType:
		if item, isName := expr.Elt.(*ast.Ident); isName && item.Name == "byte" {
			return "bytes"
		}
		return "[]" + g.expression(importPath, decl, expr.Elt)
	case *ast.MapType:
		return "{}" + g.expression(importPath, decl, expr.Value)
	case *ast.InterfaceType:
		return "any"
	}
	ownerPath, name := locate(importPath, decl, expr)
	if builtin, ok := builtins[name]; ok {
		return builtin
	}
	return g.named(ownerPath, name)
}
