package openapi

import (
	"encoding/json"
	"errors"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// mostValues bounds a schema whose aliases multiply. The largest real ones have a tenth as many.
const mostValues = 500_000

var errTooLarge = errors.New("its aliases expand to too many values")

// KindsOf returns each served version of the kind that a v1 CRD defines. It returns none where a schema
// cannot be decoded, so that the objects of that kind are "not checked".
func KindsOf(crd *tree.Node, source string) []*schema.Kind {
	group := crd.Get("spec", "group").Text()
	name := crd.Get("spec", "names", "kind").Text()
	var kinds []*schema.Kind
	for _, version := range crd.Get("spec", "versions").Items() {
		if served := version.Get("served"); served != nil && !served.True() {
			continue
		}
		root, err := read(version.Get("schema", "openAPIV3Schema"))
		if err != nil {
			return nil
		}
		replicasPath := version.Get("subresources", "scale", "specReplicasPath").Text()
		apiVersion := group + "/" + version.Get("name").Text()
		kind := schema.Kind{APIVersion: apiVersion, Name: name, Origin: schema.FromCRD, Source: source}
		kinds = append(kinds, kind.WithType(func() *schema.Type { return versionType(root, replicasPath) }))
	}
	return kinds
}

func versionType(root *spec.Schema, replicasPath string) *schema.Type {
	if root == nil {
		return schema.Generic()
	}
	typ := ResourceType(root, CRD)
	if replicasPath != "" {
		typ.Constraints = append(typ.Constraints, replicas(replicasPath)...)
	}
	return typ
}

// KindOfFile returns a kind with the schema that a JSON file holds, or nil if that is no schema of an object.
func KindOfFile(text, source, apiVersion, name string) *schema.Kind {
	root, err := Parse([]byte(text))
	if err != nil || root == nil || len(root.Properties) == 0 {
		return nil
	}
	kind := schema.Kind{APIVersion: apiVersion, Name: name, Origin: schema.FromSchemaFile, Source: source}
	return kind.WithType(func() *schema.Type { return ResourceType(root, JSONSchema) })
}

// read decodes the schema that a node holds. That is nil where the node is null.
func read(n *tree.Node) (*spec.Schema, error) {
	data, _, fits := tree.Data(n, mostValues)
	if !fits {
		return nil, errTooLarge
	}
	text, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// Parse decodes a schema from JSON.
func Parse(text []byte) (*spec.Schema, error) {
	var parsed *spec.Schema
	err := json.Unmarshal(text, &parsed)
	return parsed, err
}
