package chart

import (
	"encoding/base64"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gobwas/glob"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model"
)

// This file has the objects that a template sees. Their fields and methods have the names that Helm gives them.

// Values is .Values, and the root of all that a template sees.
type Values map[string]any

// AsMap returns the values as a plain map.
func (v Values) AsMap() map[string]any { return v }

// YAML returns the values as text.
func (v Values) YAML() (string, error) {
	if limit := mostBytes / slowness["toyaml"]; measure(v, limit) > limit {
		return "", errOverBudget
	}
	return toYAML(v) + "\n", nil
}

// Table returns the map at a path with dots.
func (v Values) Table(name string) (Values, error) {
	table, isTable := Lookup(v.AsMap(), strings.Split(name, ".")).(map[string]any)
	if !isTable {
		return nil, fmt.Errorf("%q is not a table", name)
	}
	return table, nil
}

// chartObject is .Chart.
type chartObject struct {
	Metadata
	IsRoot bool
}

// mapOfFields turns each struct within a value into a map. Helm 4 has .Chart so, and an unknown field is no error there.
func mapOfFields(value reflect.Value) any {
	switch value.Kind() {
	case reflect.Struct:
		table := map[string]any{}
		for _, field := range reflect.VisibleFields(value.Type()) {
			if !field.Anonymous {
				table[field.Name] = mapOfFields(value.FieldByIndex(field.Index))
			}
		}
		return table
	case reflect.Slice:
		list := make([]any, value.Len())
		for i := range list {
			list[i] = mapOfFields(value.Index(i))
		}
		return list
	default:
		return value.Interface()
	}
}

// Files is .Files. A file that was left unread has no bytes at all, and an empty one has none but is not nil.
type Files map[string][]byte

// OutsideError is a file that a template asks for, and that does not lie within its chart.
type OutsideError struct {
	Name string
	// IsLink is true where Helm would follow a link to it. Otherwise it gives an empty text.
	IsLink bool
}

func (e *OutsideError) Error() string { return strconv.Quote(e.Name) + " lies outside the chart" }

// GetBytes returns a file, or nothing where there is none.
func (f Files) GetBytes(name string) ([]byte, error) {
	data, isThere := f[name]
	isUnread := isThere && data == nil
	if isUnread || path.IsAbs(name) || strings.HasPrefix(path.Clean(name), "../") {
		return nil, &OutsideError{Name: name, IsLink: isUnread}
	}
	return data, nil
}

// Get is GetBytes for a text.
func (f Files) Get(name string) (string, error) {
	data, err := f.GetBytes(name)
	return string(data), err
}

// Lines returns the lines of a file.
func (f Files) Lines(name string) ([]string, error) {
	text, err := f.Get(name)
	if text == "" {
		return []string{}, err
	}
	if strings.Count(text, "\n") > mostBytes/stepBytes {
		return nil, errOverBudget
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), nil
}

// mostWildcards bounds a pattern, since the time that a match takes multiplies with each.
const mostWildcards = 8

// Glob returns the files whose names match a pattern. A malformed one matches all.
func (f Files) Glob(pattern string) (Files, error) {
	if strings.Count(pattern, "*")+strings.Count(pattern, "{") > mostWildcards {
		return nil, errOverBudget
	}
	compiled, malformed := glob.Compile(pattern, '/')
	matching := Files{}
	for name, data := range f {
		if malformed != nil || compiled.Match(name) {
			matching[name] = data
		}
	}
	return matching, nil
}

// AsConfig returns the files as the data of a ConfigMap.
func (f Files) AsConfig() (string, error) {
	return f.asData(func(data []byte) string { return string(data) })
}

// AsSecrets returns the files as the data of a Secret.
func (f Files) AsSecrets() (string, error) { return f.asData(base64.StdEncoding.EncodeToString) }

func (f Files) asData(encode func([]byte) string) (string, error) {
	if limit := mostBytes / slowness["toyaml"]; measure(f, limit) > limit {
		return "", errOverBudget
	}
	data := map[string]string{}
	for _, name := range sortedKeys(f) {
		data[path.Base(name)] = encode(f[name])
	}
	return toYAML(data), nil
}

// capabilities is .Capabilities.
type capabilities struct {
	KubeVersion *kubeVersion
	APIVersions VersionSet
	HelmVersion helmVersion
}

type kubeVersion struct{ Version, Major, Minor string }

func (v *kubeVersion) String() string { return v.Version }

// GitVersion is an older name of Version.
func (v *kubeVersion) GitVersion() string { return v.Version }

type helmVersion struct{ Version, GitCommit, GitTreeState, GoVersion string }

// VersionSet lists what a cluster serves, as "apps/v1" and as "apps/v1/Deployment".
type VersionSet []string

// anyKnownOperator stands in a VersionSet for the groups of all bundled schemas, but for OpenShift's.
const anyKnownOperator = "*"

// Has reports whether the cluster serves a version or a kind.
func (v VersionSet) Has(name string) bool {
	if slices.Contains(v, name) {
		return true
	}
	group := schema.Group(name)
	isKnown := !strings.HasSuffix(group, "openshift.io") && schema.BundledGroup(group) != nil
	return isKnown && slices.Contains(v, anyKnownOperator)
}

var servedByRelease sync.Map

// served returns what a cluster of some release serves as it comes: no alpha version, and no newer beta one.
func served(release model.Release) VersionSet {
	if known, isKnown := servedByRelease.Load(release); isKnown {
		return known.(VersionSet)
	}
	var set VersionSet
	for _, kind := range schema.All() {
		isStable := !strings.Contains(kind.APIVersion, "alpha") && !strings.Contains(kind.APIVersion, "beta")
		// A beta version that is newer than this is off unless it is asked for.
		const lastWithBetasOn = 123
		isOn := isStable || strings.Contains(kind.APIVersion, "beta") && kind.From <= lastWithBetasOn
		if isOn && kind.Reader() == model.Kubectl && kind.Life().Has(release) {
			set = append(set, kind.APIVersion, kind.APIVersion+"/"+kind.Name)
		}
	}
	slices.Sort(set)
	set = slices.Clip(slices.Compact(set))
	servedByRelease.Store(release, set)
	return set
}

func capabilitiesOf(setting Setting) *capabilities {
	major, minor, _ := strings.Cut(setting.Kubernetes.String(), ".")
	made := &capabilities{
		KubeVersion: &kubeVersion{Version: "v" + setting.Kubernetes.String() + ".0", Major: major, Minor: minor},
		APIVersions: setting.APIVersions,
		HelmVersion: helmVersion{Version: "v3.19.0", GitTreeState: "clean"},
	}
	if made.APIVersions == nil {
		made.APIVersions = served(setting.Kubernetes)
	}
	if setting.HasOperators {
		made.APIVersions = append(slices.Clip(made.APIVersions), anyKnownOperator)
	}
	if setting.IsHelm4 {
		made.HelmVersion.Version = "v4.3.0"
	}
	return made
}
