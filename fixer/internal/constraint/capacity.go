package constraint

// nodes follows pkg/apis/core/validation, pkg/apis/node/validation and pkg/apis/coordination/validation
// in Kubernetes 1.25 to 1.37.
func nodes() table {
	tolerationKeys := []Path{{"key"}, {"operator"}, {"value"}, {"effect"}}
	return table{
		"core.NodeSpec": {
			formed(cidr, "podCIDR"),
			unambiguous(strictCIDR, "podCIDR"),
			// Where the two differ, the server keeps only `podCIDR`.
			formed(cidr, "podCIDRs").When(unsaid(lacks("podCIDR"))),
			unambiguous(strictCIDR, "podCIDRs").When(unsaid(lacks("podCIDR"))),
			unique("taints", "key", "effect").Saying("taints must be unique by key and effect pair"),
		},
		"core.Taint": {
			required("key").Saying(emptyQualifiedName),
			required("effect"),
			formed(qualifiedName, "key"),
			formed(labelValue, "value"),
		},
		"node.RuntimeClass": {
			formed(dnsLabel, "handler"),
		},
		"node.Overhead": {
			keysFormed(limitedResource, "podFixed"),
			atLeast(0, "podFixed.*"),
		},
		"node.Scheduling": {
			On(Uniqueness{Keys: tolerationKeys, ComparesAll: true}, "tolerations"),
		},
		"coordination.LeaseSpec": {
			positive("leaseDurationSeconds"),
			atLeast(0, "leaseTransitions"),
		},
	}
}

// quotas follows pkg/apis/core/validation in Kubernetes 1.25 to 1.37.
func quotas() table {
	const conflicting = "conflicting scopes"
	amounts := []string{"min", "max", "default", "defaultRequest", "maxLimitRequestRatio"}
	isPlainScope := is("scopeName",
		"Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity")
	return table{
		"core.LimitRangeSpec": {
			unique("limits", "type"),
		},
		"core.LimitRangeItem": {
			required("type").Saying(emptyQualifiedName),
			formed(limitType, "type"),
			keysFormed(limitedResource, amounts...).When(is("type", "Pod", "Container")),
			keysFormed(anyResource, amounts...).When(is("type", "PersistentVolumeClaim")),
			forbidden("default", "defaultRequest").When(is("type", "Pod")).
				Saying("may not be specified when `type` is 'Pod'").
				Helping("defaults are set for each container, so they need `type: Container`"),
			atLeastOne("min.storage", "max.storage").When(is("type", "PersistentVolumeClaim")).
				Saying("either minimum or maximum storage value is required"),
			atLeast(1, "maxLimitRequestRatio.*").Saying("ratio … is less than 1"),
		},
		"core.ResourceQuotaSpec": {
			keysFormed(quotaResource, "hard"),
			atLeast(0, "hard.*"),
			requestsWithinLimits("cpu"),
			requestsWithinLimits("memory"),
			requestsWithinLimits("ephemeral-storage"),
			apart("scopes", "BestEffort", "NotBestEffort").Saying(conflicting),
			apart("scopes", "Terminating", "NotTerminating").Saying(conflicting),
		},
		"core.ScopeSelector": {
			apart("matchExpressions.scopeName", "BestEffort", "NotBestEffort").Saying(conflicting),
			apart("matchExpressions.scopeName", "Terminating", "NotTerminating").Saying(conflicting),
		},
		"core.ScopedResourceSelectorRequirement": {
			required("scopeName").Saying("unsupported scope"),
			required("operator").Saying("not a valid selector operator"),
			never("operator", "In", "NotIn", "DoesNotExist").instead("Exists").When(isPlainScope).
				Saying("must be 'Exists' when scope is any of"),
			required("values").When(is("operator", "In", "NotIn"), unsaid(not(isPlainScope))).
				Saying("must be at least one value when `operator` is 'In' or 'NotIn'"),
			forbidden("values").When(is("operator", "Exists", "DoesNotExist")).
				Saying("must be no value when `operator` is 'Exist' or 'DoesNotExist'"),
		},
	}
}

// requestsWithinLimits is a warning of the server from 1.35 on. The surplus of requests can never be used.
func requestsWithinLimits(resource string) *Constraint {
	return onPaths(Order{MayBeEqual: true}, Path{"hard", "requests." + resource}, Path{"hard", "limits." + resource}).
		Warning().Saying("should be less than limits." + resource)
}

// priorities follows pkg/apis/scheduling/validation in Kubernetes 1.25 to 1.37.
func priorities() table {
	const (
		highest         = 1000000000
		clusterCritical = 2 * highest
		nodeCritical    = clusterCritical + 1000
		reserved        = "prefix are reserved for system use only"
	)
	isCluster, isNode := is("metadata.name", "system-cluster-critical"), is("metadata.name", "system-node-critical")
	return table{
		"scheduling.PriorityClass": {
			atMost(highest, "value").When(unsaid(hasForm("metadata.name", userPriorityName))).
				Saying("maximum allowed value of a user defined priority is 1000000000"),
			between(clusterCritical, clusterCritical, "value").When(isCluster).Saying(reserved),
			between(nodeCritical, nodeCritical, "value").When(isNode).Saying(reserved),
			formed(priorityName, "metadata.name"),
			chosen("preemptionPolicy", "PreemptLowerPriority", "Never").Saying("Required value"),
		},
	}
}
