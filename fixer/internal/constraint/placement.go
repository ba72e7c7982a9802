package constraint

const (
	highestWeight = 100

	needsValues = "must be specified when `operator` is 'In' or 'NotIn'"
	takesNone   = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'"
)

func placement() table {
	const (
		weightRange   = "must be in the range 1-100"
		needsSelector = "must not be specified when labelSelector is not set"
		nullSelector  = "a null labelSelector results in matching no pod"
	)
	selectsNoPod := written("labelSelector").When(unsaid(lacks("matchLabelKeys"))).Warning().
		Saying(nullSelector).Helping("without it no pod is counted; `labelSelector: {}` counts all")
	return table{
		"core.PodSpec": {
			unique("topologySpreadConstraints", "topologyKey", "whenUnsatisfiable"),
		},
		"core.Toleration":              tolerations(),
		"core.NodeSelectorRequirement": nodeRequirements(),
		"core.PreferredSchedulingTerm": {between(1, highestWeight, "weight").Saying(weightRange)},
		"core.WeightedPodAffinityTerm": {between(1, highestWeight, "weight").Saying(weightRange)},
		"core.PodAffinityTerm": {
			formed(qualifiedName, "topologyKey", "matchLabelKeys", "mismatchLabelKeys"),
			formed(dnsLabel, "namespaces"),
			forbidden("matchLabelKeys", "mismatchLabelKeys").When(lacks("labelSelector")).Saying(needsSelector),
			disjoint("mismatchLabelKeys", "matchLabelKeys").
				Saying("exists in both matchLabelKeys and mismatchLabelKeys"),
			selectsNoPod,
		},
		"core.TopologySpreadConstraint": {
			positive("maxSkew", "minDomains").Saying("must be greater than"),
			unwritten("minDomains").When(is("whenUnsatisfiable", "ScheduleAnyway")).
				Saying("can only use minDomains if whenUnsatisfiable=DoNotSchedule"),
			among("nodeAffinityPolicy", "Honor", "Ignore").EvenIfEmpty(),
			among("nodeTaintsPolicy", "Honor", "Ignore").EvenIfEmpty(),
			formed(qualifiedName, "matchLabelKeys"),
			forbidden("matchLabelKeys").When(lacks("labelSelector")).Saying(needsSelector),
			selectsNoPod,
		},
	}
}

func tolerations() []*Constraint {
	const (
		needsKey  = "operator must be Exists when `key` is empty"
		needsKill = "effect must be 'NoExecute' when `tolerationSeconds` is set"
		evicts    = "only `NoExecute` evicts a pod, and so has a time to wait"
	)
	isTimed := has("tolerationSeconds")
	return []*Constraint{
		formed(qualifiedName, "key"),
		required("key").When(is("operator", "", "Equal")).
			Saying(needsKey).Helping("add `key`, or `operator: Exists` to tolerate every taint"),
		formed(labelValue, "value").When(unsaid(is("operator", "", "Equal"))),
		never("operator", "Gt", "Lt").Since(135).Warning().
			Saying("Unsupported value").Helping("it needs the feature gate TaintTolerationComparisonOperators"),
		never("operator", "Exists").instead("Equal").When(has("value")).
			Saying("value must be empty when `operator` is 'Exists'").
			Helping("`Exists` tolerates every value, and so takes none"),
		never("effect", "NoSchedule", "PreferNoSchedule").When(isTimed).Saying(needsKill).Helping(evicts),
		required("effect").When(isTimed).Saying(needsKill).Helping(evicts),
	}
}

func nodeRequirements() []*Constraint {
	const (
		singleNumber = "must be specified single value when `operator` is 'Lt' or 'Gt'"
		singleName   = "must be only one value when `operator` is 'In' or 'NotIn' for node field selector"
	)
	ofField := under("matchFields")
	ofLabel := not(ofField)
	isPreferred := unsaid(under("preference"))
	return []*Constraint{
		required("values").When(ofLabel, is("operator", "In", "NotIn")).Saying(needsValues),
		formed(qualifiedName, "key").When(ofLabel),
		forbidden("values").When(ofLabel, is("operator", "Exists", "DoesNotExist")).Saying(takesNone),
		required("values").When(ofLabel, is("operator", "Gt", "Lt")).Saying(singleNumber),
		atMostLong(1, "values").When(ofLabel, is("operator", "Gt", "Lt")).Saying(singleNumber),
		formed(labelValue, "values").When(ofLabel, not(isPreferred)).RefusedSince(132),
		formed(labelValue, "values").When(ofLabel, isPreferred).Warning(),

		among("key", "metadata.name").When(ofField).Saying("not a valid field selector key"),
		never("operator", "Exists", "DoesNotExist", "Gt", "Lt").When(ofField).Saying("not a valid selector operator"),
		required("values").When(ofField, is("operator", "In", "NotIn")).Saying(singleName),
		atMostLong(1, "values").When(ofField).Saying(singleName),
		formed(dnsSubdomain, "values").When(ofField),
	}
}

// selectors follows pkg/apis/meta/v1/validation in k8s.io/apimachinery.
func selectors() table {
	// An autoscaler's selector picks series of a metric, and the server passes it on unread.
	isRead := not(under("metrics"))
	return table{
		"meta.LabelSelectorRequirement": {
			formed(qualifiedName, "key").When(isRead),
			required("values").When(isRead, is("operator", "In", "NotIn")).Saying(needsValues),
			forbidden("values").When(isRead, is("operator", "Exists", "DoesNotExist")).Saying(takesNone),
			formed(labelValue, "values").When(isRead).RefusedSince(126),
		},
	}
}
