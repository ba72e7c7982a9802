package main

import (
	"fmt"
	"go/ast"
)

// gateSources hold the tables of feature gates that the programs register.
var gateSources = []string{
	"kubernetes/pkg/features/*.go",
	"apiserver/pkg/features/*.go",
	"apiextensions-apiserver/pkg/features/*.go",
	"controller-manager/pkg/features/*.go",
	"component-base/logs/api/v1/*.go",
	"component-base/*/features/*.go",
	"component-base/featuregate/feature_gate.go",
	"client-go/features/*.go",
}

// readGates takes the gates from the source alone, since `--help` leaves out those that are stable or deprecated.
func readGates(all facts, p pin) {
	names := p.constants(gateSources)
	seen := map[string]bool{}
	p.inspect(gateSources, func(node ast.Node) {
		entry, isEntry := node.(*ast.KeyValueExpr)
		if !isEntry {
			return
		}
		name := names[nameOf(entry.Key)]
		spec := specAt(entry.Value, p.release)
		if name == "" || spec == nil || seen[name] {
			return
		}
		seen[name] = true
		all.see("gate "+name+" known", p.release)
		if nameOf(spec["LockToDefault"]) == "true" {
			all.see("gate "+name+" locked-"+nameOf(spec["Default"]), p.release)
		}
	})
}

// specAt returns the fields of a gate's specification, or nil for any other value.
// Of a list of specifications by version, it returns the last that a release has reached.
func specAt(value ast.Expr, release int) map[string]ast.Expr {
	fields := fieldsOf(value)
	if fields["Default"] != nil {
		return fields
	}
	list, isList := value.(*ast.CompositeLit)
	if !isList {
		return nil
	}
	var reached map[string]ast.Expr
	for _, item := range list.Elts {
		fields := fieldsOf(item)
		var major, minor int
		_, _ = fmt.Sscanf(stringOf(fields["Version"]), "%d.%d", &major, &minor) // one that was always there has no text
		if fields["Default"] != nil && 100*major+minor <= release {
			reached = fields
		}
	}
	return reached
}

func fieldsOf(value ast.Expr) map[string]ast.Expr {
	literal, isLiteral := value.(*ast.CompositeLit)
	if !isLiteral {
		return nil
	}
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if field, isField := element.(*ast.KeyValueExpr); isField {
			fields[nameOf(field.Key)] = field.Value
		}
	}
	return fields
}
