package constraint

import "slices"

// These tables follow pkg/apis/autoscaling/validation in Kubernetes 1.25 to 1.37.

const (
	// Both are in seconds.
	longestStabilization = 3600
	longestScalingPeriod = 1800
)

func autoscalers() table {
	const (
		needsGroup = "apiVersion must specify API group"
		notZero    = "must be greater than zero"
	)
	isTarget := unsaid(under("scaleTargetRef"))
	hasGroup := unsaid(isNot("kind", "ReplicationController"))
	return table{
		"autoscaling.HorizontalPodAutoscaler": {required("spec")},
		"autoscaling.HorizontalPodAutoscalerSpec": {
			atLeast(0, "minReplicas").Saying("must be greater than or equal to 1"),
			never("minReplicas", "0").instead("1").Until(136).
				Saying("must be greater than or equal to 1").
				Helping("scaling to zero needs the feature gate HPAScaleToZero"),
			positive("maxReplicas").When(is("minReplicas", "", "0")),
			notBelow("maxReplicas", "minReplicas").Saying("must be greater than or equal to `minReplicas`"),
			positive("targetCPUUtilizationPercentage"),
		},
		"autoscaling.CrossVersionObjectReference": {
			formed(pathSegment, "kind", "name"),
			required("apiVersion").When(isTarget, unsaid(has("kind")), hasGroup).RefusedSince(134).
				Saying(needsGroup).Helping("add it with its group, as in `apiVersion: apps/v1`"),
			formed(groupAndVersion, "apiVersion").When(isTarget, hasGroup).RefusedSince(134),
			formed(anyAPIVersion, "apiVersion").When(isTarget, not(hasGroup)).RefusedSince(134),
			formed(anyAPIVersion, "apiVersion").When(not(isTarget)).RefusedSince(134),
		},
		"autoscaling.HPAScalingRules": {
			between(0, longestStabilization, "stabilizationWindowSeconds").Saying("must be … than or equal to"),
			notEmpty("policies").Saying("must specify at least one Policy").Helping("leave it out to get the defaults"),
			among("selectPolicy", "Max", "Min", "Disabled").EvenIfEmpty(),
			atLeast(0, "tolerance"),
		},
		"autoscaling.HPAScalingPolicy": {
			positive("value", "periodSeconds").Saying(notZero),
			atMost(longestScalingPeriod, "periodSeconds"),
		},
	}
}

func metrics() table {
	const rawOrUtilization = "a target raw value or a target utilization"
	hasTarget := unsaid(has("target"))
	resourceTarget := []*Constraint{
		atLeastOne("target.averageUtilization", "target.averageValue").When(hasTarget).
			Saying("must set either " + rawOrUtilization),
		atMostOne("target.averageUtilization", "target.averageValue").
			Saying("may not set both a target raw value and a target utilization"),
	}
	return table{
		"autoscaling.MetricSpec":           metricSources(),
		"autoscaling.ResourceMetricSource": whereTargetIsAField(resourceTarget...),
		"autoscaling.ContainerResourceMetricSource": append(
			whereTargetIsAField(append(resourceTarget, required("target"))...),
			required("name").Saying("must specify a resource name"),
			formed(limitedResource, "name"),
			required("container").Saying("must specify a container"),
			formed(dnsLabel, "container"),
		),
		"autoscaling.PodsMetricSource": whereTargetIsAField(
			required("metric", "target"),
			required("target.averageValue").When(hasTarget).Saying("must specify a positive target averageValue"),
		),
		"autoscaling.ObjectMetricSource": whereTargetIsAField(
			required("describedObject", "metric", "target"),
			atLeastOne("target.value", "target.averageValue").When(hasTarget).
				Saying("must set either a target value or averageValue"),
		),
		"autoscaling.ExternalMetricSource": whereTargetIsAField(
			required("metric", "target"),
			atLeastOne("target.value", "target.averageValue").When(hasTarget).
				Saying("must set either a target value for metric or a per-pod target"),
			atMostOne("target.value", "target.averageValue").
				Saying("may not set both a target value for metric and a per-pod target"),
		),
		"autoscaling.MetricIdentifier": {
			required("name").Saying("must specify a metric name"),
			formed(pathSegment, "name"),
		},
		"autoscaling.MetricTarget": {
			positive("value", "averageValue").Saying("must be positive"),
			positive("averageUtilization"),
		},
	}
}

// metricSources demands the one source that a metric's type names.
func metricSources() []*Constraint {
	types := []string{"Resource", "ContainerResource", "Pods", "Object", "External"}
	fields := []string{"resource", "containerResource", "pods", "object", "external"}
	var rows []*Constraint
	for i, name := range types {
		others := slices.Delete(slices.Clone(fields), i, i+1)
		rows = append(rows,
			required(fields[i]).When(is("type", name)).Saying("must populate information for the given metric source"),
			unwritten(others...).When(is("type", name), has(fields[i])).
				Saying("must populate the given metric source only"),
		)
	}
	return rows
}

// whereTargetIsAField keeps rows off autoscaling/v2beta1, whose sources have other fields.
func whereTargetIsAField(rows ...*Constraint) []*Constraint {
	var narrowed []*Constraint
	for _, each := range rows {
		conditions := append(slices.Clone(each.Conditions), unsaid(isNot("/apiVersion", "autoscaling/v2beta1")))
		narrowed = append(narrowed, each.When(conditions...))
	}
	return narrowed
}
