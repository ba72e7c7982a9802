package overlay

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// MayBePickedByVersion reports whether some step may treat the object otherwise once it has left a version that is
// not yet stable. Replacements, `vars` and the fields of transformers can all name one, and pass over what has another.
func (o *Object) MayBePickedByVersion() bool {
	if !strings.Contains(o.APIVersion, "alpha") && !strings.Contains(o.APIVersion, "beta") {
		return false
	}
	p := o.plan
	if _, isKnown := p.picksVersion[o.APIVersion]; !isKnown {
		// A step that is left out may do anything.
		p.picksVersion[o.APIVersion] = p.Lack == LacksChanges || p.namesVersion(o.APIVersion)
	}
	return p.picksVersion[o.APIVersion]
}

// namesVersion reports whether a kustomization, or a file that configures one of its steps, has a version.
//
//nolint:staticcheck // people still write vars
func (p *Plan) namesVersion(apiVersion string) bool {
	for _, read := range p.layers {
		for _, each := range read.spec.Vars {
			if each.ObjRef.APIVersion == apiVersion {
				return true
			}
		}
	}
	version := regexp.QuoteMeta(strings.ToValidUTF8(path.Base(apiVersion), ""))
	field := regexp.MustCompile(`\bversion["']?\s*:\s*["']?` + version + `\b`)
	for _, name := range slices.AppendSeq(p.Kustomizations(), maps.Keys(p.texts)) {
		if !slices.Contains(p.Resources, name) && field.MatchString(p.files.Text(name)) {
			return true
		}
	}
	return false
}
