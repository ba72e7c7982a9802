package constraint

// objectMetadata follows pkg/api/validation in k8s.io/apimachinery, 1.25 to 1.37.
// Names, labels and annotations have rules of their own.
func objectMetadata() table {
	// The server looks only at the labels and annotations of a template.
	isOfObject := unsaid(not(under("spec", "template")))
	return table{
		"meta.ObjectMeta": {
			formed(qualifiedName, "finalizers").When(isOfObject),
			apart("finalizers", "orphan", "foregroundDeletion").When(isOfObject).Saying("cannot be both set"),
		},
		"meta.OwnerReference": {
			required("apiVersion", "kind", "name").When(isOfObject).Saying("must not be empty"),
			required("uid").When(isOfObject).Saying("must not be empty").
				Helping("an owner is named by its uid, which only the cluster knows"),
			formed(versionedGroup, "apiVersion").When(isOfObject),
		},
		"core.Namespace": podSecurityLabels(),
		"core.NamespaceSpec": {
			formed(Finalizer, "finalizers"),
		},
	}
}

// podSecurityLabels follows k8s.io/pod-security-admission, which is on in every release.
func podSecurityLabels() []*Constraint {
	rows := []*Constraint{keysFormed(securityLabel, "metadata.labels")}
	for _, mode := range securityModes {
		level := Path{"metadata", "labels", securityPrefix + mode}
		version := Path{"metadata", "labels", securityPrefix + mode + "-version"}
		rows = append(rows, onPaths(Shape{Form: securityLevel}, level), onPaths(Shape{Form: securityVersion}, version))
	}
	return rows
}

// annotation is the path from an object to one of its annotations, whose key may have dots.
func annotation(key string) Path { return Path{"metadata", "annotations", key} }

// onPaths is On for paths with a key that has dots.
func onPaths(test Test, paths ...Path) *Constraint { return &Constraint{Test: test, Paths: paths} }

// filledIn is required for a key of a map that is written with no value. Other checks find one that is absent.
func filledIn(paths ...string) *Constraint {
	return On(Presence{MayBeEmpty: true, MayBeAbsent: true}, paths...)
}

// chosen repeats the closed set of a field that is a pointer in Go, and so may not be written empty.
func chosen(path string, values ...string) *Constraint { return among(path, values...).EvenIfEmpty() }

// uniqueWhereSet is unique for a first key that items may leave out. The other keys have defaults.
func uniqueWhereSet(list, key, otherKey, otherDefault string) *Constraint {
	keys := []Path{parsePath(key), parsePath(otherKey)}
	return On(Uniqueness{Keys: keys, Defaults: []string{"", otherDefault}, NeedsFirstKey: true}, list)
}

// uniqueEvenIfUnset is unique for a key that one item, and no more, may leave out.
func uniqueEvenIfUnset(list, key string) *Constraint {
	return On(Uniqueness{Keys: []Path{parsePath(key)}, ComparesAll: true}, list)
}
