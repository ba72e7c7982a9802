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
