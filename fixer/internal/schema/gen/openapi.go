package main

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type definition struct {
	Ref                  string `json:"$ref"`
	Type, Format         string
	Required             []string
	Properties           map[string]*definition
	Items                *definition
	AdditionalProperties *definition
}

type swagger struct {
	Definitions map[string]*definition
	Paths       map[string]struct {
		Post struct {
			Kind       struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
			Parameters []struct{ Schema definition }
		}
	}
}

// scalars are the named types that JSON holds as something other than an object of fields.
var scalars = map[string]string{
	"Quantity": "quantity", "QuantityValue": "quantity", "IntOrString": "intorstring", "Duration": "duration",
	"Time": "time", "MicroTime": "time", "RawExtension": "any", "FieldsV1": "any", "Fields": "any", "JSON": "any",
	"JSONSchemaPropsOrStringArray": "any", "CustomResourceSubresourceStatus": "{}any",
	"BootstrapTokenString": "string", "TimeOrMetaDuration": "any", "HeaderValue": "any", "Unknown": "any",
}

// readSwagger takes every kind that can be created, and the types of its fields.
func readSwagger(all *facts, release int, folder string) {
	var spec swagger
	must(json.Unmarshal(read(filepath.Join(folder, "api/openapi-spec/swagger.json")), &spec))
	for name, def := range spec.Definitions {
		o := all.seeObject(shortName(name), release)
		for fieldName, property := range def.Properties {
			o.seeField(fieldName, property.expression(), slices.Contains(def.Required, fieldName), release)
		}
	}
	for path, item := range spec.Paths {
		kind := item.Post.Kind
		for _, parameter := range item.Post.Parameters {
			if parameter.Schema.Ref != "" && !strings.Contains(path, "{name}") {
				apiVersion := strings.TrimPrefix(kind.Group+"/"+kind.Version, "/")
				all.seeKind(apiVersion, kind.Kind, shortName(parameter.Schema.Ref), release)
			}
		}
	}
}

// shortName keeps a type's group, version and name: "core.v1.Container".
func shortName(name string) string {
	parts := strings.Split(name, ".")
	return strings.Join(parts[max(0, len(parts)-3):], ".")
}

func (d *definition) expression() string {
	switch {
	case d.Ref != "":
		name := shortName(d.Ref)
		if scalar, ok := scalars[name[strings.LastIndex(name, ".")+1:]]; ok {
			return scalar
		}
		// These hold a schema, or a boolean, which the loader allows for. A list is no longer served.
		return strings.TrimSuffix(strings.TrimSuffix(name, "OrArray"), "OrBool")
	case d.Items != nil:
		return "[]" + d.Items.expression()
	case d.AdditionalProperties != nil:
		return "{}" + d.AdditionalProperties.expression()
	case d.Format == "byte":
		return "bytes"
	case d.Format == "int32":
		return "int32"
	}
	return cmp.Or(plainTypes[d.Type], "any")
}

var plainTypes = map[string]string{"string": "string", "integer": "int", "number": "number", "boolean": "bool"}

var (
	schemaFunction = regexp.MustCompile(`^func schema_\w*?([a-z]+)_(v\d\w*?)_([A-Z]\w+)\(`)
	propertyLine   = regexp.MustCompile(`^\t{5}"([^"]+)": \{$`)
	quoted         = regexp.MustCompile(`"([^"]*)"`)
)

// readEnums reads the generated Go schema, because swagger.json is written without enums.
func readEnums(all *facts, release int, folder string) {
	var owner *object
	var current *field
	code := read(filepath.Join(folder, "pkg/generated/openapi/zz_generated.openapi.go"))
	for line := range strings.SplitSeq(string(code), "\n") {
		if strings.HasPrefix(line, "func ") {
			owner, current = nil, nil
			if match := schemaFunction.FindStringSubmatch(line); match != nil {
				owner = all.objects[strings.Join(match[1:], ".")]
			}
		} else if match := propertyLine.FindStringSubmatch(line); match != nil && owner != nil {
			current = owner.fields[match[1]]
		} else if strings.HasPrefix(strings.TrimSpace(line), "Enum:") && current != nil {
			var values []string
			for _, value := range quoted.FindAllStringSubmatch(line, -1) {
				values = append(values, value[1])
			}
			current.seeEnum(values, release)
		}
	}
}

var lifecycleFunction = regexp.MustCompile(`func \(in \*(\w+)\) APILifecycle(Deprecated|Removed)\(\) .*\n\s*return 1, (\d+)`)

// readLifecycle takes the planned deprecation and removal of beta versions. A later release overrides an earlier one.
func readLifecycle(all *facts, folder string) {
	paths, err := filepath.Glob(filepath.Join(folder, "*/*/zz_generated.prerelease-lifecycle.go"))
	must(err)
	for _, path := range paths {
		version := filepath.Dir(path)
		prefix := filepath.Base(filepath.Dir(version)) + "." + filepath.Base(version) + "."
		for _, match := range lifecycleFunction.FindAllStringSubmatch(string(read(path)), -1) {
			minor, err := strconv.Atoi(match[3])
			must(err)
			for _, k := range all.kinds {
				if k.typ == prefix+match[1] && match[2] == "Removed" {
					k.removed = 100 + minor
				} else if k.typ == prefix+match[1] {
					k.deprecated = 100 + minor
				}
			}
		}
	}
}
