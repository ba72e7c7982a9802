package constraint

// These tables follow pkg/apis/resource/validation in Kubernetes 1.31 to 1.37.

func deviceClaims() table {
	const (
		mostItems         = 32
		mostSubRequests   = 8
		longestExpression = 10 * 1024
	)
	// The versions before these had the fields of `exactly` in the request itself.
	isNested := unsaid(is("/apiVersion", "resource.k8s.io/v1", "resource.k8s.io/v1beta2"))
	devices := func(more ...*Constraint) []*Constraint {
		return append(more,
			formed(dnsSubdomain, "deviceClassName"),
			atMostLong(mostItems, "selectors"),
			forbidden("count").When(is("allocationMode", "All")).Saying("must not be specified when allocationMode is"),
			atLeast(0, "count").Saying("must be greater than zero"),
		)
	}
	named := []*Constraint{required("name").Saying("a lowercase RFC 1123 label"), formed(dnsLabel, "name")}
	return table{
		"resource.ResourceClaimTemplateSpec": {
			forbidden("metadata.name", "metadata.generateName", "metadata.namespace", "metadata.finalizers").
				Saying("cannot be set").Helping("a template's metadata may hold only labels and annotations"),
		},
		"resource.DeviceClassSpec": {
			atMostLong(mostItems, "selectors", "config"),
			formed(extendedResourceName, "extendedResourceName"),
		},
		"resource.DeviceClaim": {
			atMostLong(mostItems, "requests", "constraints", "config"),
			unique("requests", "name"),
		},
		"resource.DeviceRequest": devices(append(named,
			exactlyOne("exactly", "firstAvailable").When(isNested).
				Saying("exactly one of `exactly` or `firstAvailable` is required"),
			required("deviceClassName").When(not(isNested), lacks("firstAvailable")),
			atMostLong(mostSubRequests, "firstAvailable"),
			unique("firstAvailable", "name"),
		)...),
		"resource.DeviceSubRequest":   devices(append(named, required("deviceClassName"))...),
		"resource.ExactDeviceRequest": devices(required("deviceClassName")),
		"resource.DeviceSelector": {
			required("cel"),
			required("cel.expression").When(unsaid(has("cel"))).Saying("compilation failed"),
			atMostLong(longestExpression, "cel.expression"),
		},
		"resource.DeviceConstraint": {
			atLeastOne("matchAttribute", "distinctAttribute"),
			formed(fullAttributeName, "matchAttribute"),
			formed(fullAttributeName, "distinctAttribute"),
			formed(someText, "requests").Saying("must be the name of a request"),
			unique("requests"),
		},
		"resource.DeviceClaimConfiguration": {
			required("opaque"),
			formed(someText, "requests").Saying("must be the name of a request"),
			unique("requests"),
		},
		"resource.DeviceClassConfiguration": {required("opaque")},
		"resource.OpaqueDeviceConfiguration": {
			required("driver"),
			written("parameters"),
			formed(storageDriver, "driver"),
		},
		"resource.DeviceToleration": {
			formed(qualifiedName, "key"),
			formed(labelValue, "value"),
			forbidden("value").When(is("operator", "Exists")).Saying("must be empty for operator `Exists`"),
		},
	}
}

func deviceSlices() table {
	const (
		mostDevices      = 128
		longestAttribute = 64
		oneNodeSelection = "exactly one of `nodeName`, `nodeSelector`, `allNodes`"
	)
	values := []string{"string", "int", "bool", "version", "strings", "ints", "bools", "versions"}
	return table{
		"resource.ResourceSlice": {
			required("spec"),
		},
		"resource.ResourceSliceSpec": {
			required("driver", "pool"),
			formed(storageDriver, "driver"),
			atLeastOne("nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection").Saying(oneNodeSelection),
			atMostOne("nodeName", "nodeSelector").Saying(oneNodeSelection),
			forbidden("nodeName", "nodeSelector").When(is("allNodes", "true")).Saying(oneNodeSelection),
			formed(dnsSubdomain, "nodeName"),
			atMostLong(1, "nodeSelector.nodeSelectorTerms").Saying("must have exactly one node selector term"),
			atMostLong(mostDevices, "devices"),
			unique("devices", "name"),
		},
		"resource.ResourcePool": {
			required("name"),
			formed(poolName, "name"),
			required("resourceSliceCount").Saying("must be greater than zero"),
			positive("resourceSliceCount").Saying("must be greater than zero"),
			atLeast(0, "generation").Saying("must be greater than or equal to zero"),
		},
		"resource.Device": {
			required("name").Saying("a lowercase RFC 1123 label"),
			formed(dnsLabel, "name"),
			keysFormed(attributeName, "attributes", "capacity", "basic.attributes", "basic.capacity"),
		},
		"resource.DeviceAttribute": {
			exactlyOne(values...).EvenIfEmpty().Saying("exactly one value must be specified"),
			atMostLong(longestAttribute, "string", "version"),
			formed(semanticVersion, "version").EvenIfEmpty(),
		},
		"resource.DeviceTaintRuleSpec": {
			required("taint.key", "taint.effect"),
			formed(qualifiedName, "taint.key"),
			formed(labelValue, "taint.value"),
			formed(storageDriver, "deviceSelector.driver"),
			formed(poolName, "deviceSelector.pool"),
			formed(dnsLabel, "deviceSelector.device"),
		},
	}
}
