package index

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/openapi"
	"github.com/yamend/yamend/fixer/internal/schema"
)

// schemaFile is a JSON schema of one version of a kind, as its name tells.
type schemaFile struct {
	name string
	// kind is in lower case. The group may be only the first label of one, or "" for any.
	kind, group, version string
}

// schemaName matches the names that kubeconform's users give: KIND_VERSION.json, in a folder that may be named for
// the group, and KIND-GROUP-VERSION.json.
var schemaName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z0-9]+)[-_](?:(.+)[-_])?(v\d+(?:[a-z]+\d*)*)\.json$`)
})

// schemaFileOf returns what a given file is the schema of, if it is one.
// A catalogue has thousands, so one in the folder of a group is known by its name alone.
func (x *Index) schemaFileOf(name string) (schemaFile, bool) {
	if !strings.HasSuffix(name, ".json") {
		return schemaFile{}, false
	}
	parts := schemaName().FindStringSubmatch(strings.ToLower(path.Base(name)))
	if parts == nil {
		return schemaFile{}, false
	}
	file := schemaFile{name: name, kind: parts[1], group: parts[2], version: parts[3]}
	folder := path.Base(path.Dir(name))
	if file.group == "" && isGroupName(folder) {
		file.group = folder
		return file, true
	}
	return file, !mentionsCRD(x.text(name))
}

// isGroupName tells "cert-manager.io" from the folder of a release, such as "v1.30.0-standalone".
func isGroupName(folder string) bool {
	domain := strings.TrimPrefix(path.Ext(folder), ".")
	return domain != "" && strings.Trim(domain, "abcdefghijklmnopqrstuvwxyz") == ""
}

// findSchemaFiles lists the given JSON schemas by their kinds.
func (x *Index) findSchemaFiles() map[string][]schemaFile {
	byKind := map[string][]schemaFile{}
	for _, name := range x.trusted {
		if file, isSchema := x.schemaFileOf(name); isSchema {
			byKind[file.kind] = append(byKind[file.kind], file)
		}
	}
	return byKind
}

// describedVersions returns the versions of a kind for which a JSON schema was given.
func (x *Index) describedVersions(group, kind string) []*schema.Kind {
	var versions []*schema.Kind
	for _, file := range x.schemaFiles()[strings.ToLower(kind)] {
		if file.group != "" && file.group != group && !strings.HasPrefix(group, file.group+".") {
			continue
		}
		text := x.text(file.name)
		described := x.described.of(file.name+" "+group+" "+kind, text, func(*schema.Kind) *schema.Kind {
			return openapi.KindOfFile(text, file.name, group+"/"+file.version, kind)
		})
		if described != nil {
			versions = append(versions, described)
		}
	}
	return versions
}

// Defines reports whether a given file gives any custom kind a schema.
func (x *Index) Defines(name string) bool {
	if _, isSchema := x.schemaFileOf(name); isSchema {
		return true
	}
	for _, each := range x.definitionsIn(name) {
		if strings.Count(each.text, crdVersion) > strings.Count(each.text, crdVersion+"beta1") {
			return true
		}
	}
	return false
}
