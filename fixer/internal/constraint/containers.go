package constraint

const mostRestartRules = 20

func containers() table {
	isInit := under("initContainers")
	isSidecar := is("restartPolicy", "Always")
	onlyWhileRunning := []string{"lifecycle", "livenessProbe", "readinessProbe", "startupProbe"}
	return table{
		"core.Container": {
			formed(trimmed, "image").When(unsaid(ofKind("Pod"))),
			formed(trimmed, "image").When(unsaid(not(ofKind("Pod")))).Warning().
				Helping("the server takes the template, and refuses each pod that is made of it"),
			unique("ports", "name").Formerly(InvalidCombination),
			unique("volumeMounts", "mountPath").Saying("must be unique").Formerly(InvalidCombination),
			unique("volumeDevices", "name").Saying("must be unique"),
			unique("volumeDevices", "devicePath").Saying("must be unique"),
			disjoint("volumeDevices.name", "volumeMounts.name").Saying("must not already exist in volumeDevices"),
			disjoint("volumeDevices.devicePath", "volumeMounts.mountPath").
				Saying("must not already exist as a path in volumeDevices"),
			unwritten(onlyWhileRunning...).When(isInit, not(isSidecar)).
				Saying("may not be set for init containers").
				Helping("an init container has these only as a sidecar, with `restartPolicy: Always`"),
			unique("resizePolicy", "resourceName"),

			// 1.34 drops a restart policy that it would not take.
			unwritten("restartPolicy").When(not(isInit)).Since(128).Until(133).
				Saying("may not be set for non-init containers").Helping("the pod's policy stands beside `containers`"),
			never("restartPolicy", "Never", "OnFailure").When(isInit).Since(129).Until(133).
				Saying(`supported values: "Always"`),
			among("restartPolicy", "Always", "Never", "OnFailure").EvenIfEmpty().RefusedSince(135),
			required("restartPolicy").When(has("restartPolicyRules"), unsaid(not(isInit))).RefusedSince(135).
				Saying("must specify restartPolicy when restart rules are used"),
			forbidden("restartPolicyRules").When(isInit, isSidecar).Until(135).
				Saying("restartPolicyRules are not allowed for init containers with restart policy Always"),
			atMostLong(mostRestartRules, "restartPolicyRules").Saying("Too long"),
		},
		"core.ContainerRestartRule": {
			required("action", "exitCodes"),
			among("action", "Restart", "RestartAllContainers"),
			never("action", "RestartAllContainers").Until(135).Saying("Unsupported value"),
		},
		"core.ContainerRestartRuleOnExitCodes": {
			required("operator").Saying("Unsupported value"),
			among("operator", "In", "NotIn"),
			atMostLong(mostExitCodes, "values").Saying("Too long"),
		},
		"core.ContainerResizePolicy": {
			required("resourceName", "restartPolicy"),
			among("resourceName", "cpu", "memory"),
			among("restartPolicy", "NotRequired", "RestartContainer"),
			never("restartPolicy", "RestartContainer").instead("NotRequired").When(is("../../restartPolicy", "Never")).
				Saying("must be 'NotRequired' when"),
			never("restartPolicy", "RestartContainer").instead("NotRequired").Since(136).
				When(isInit, isNot("../restartPolicy", "Always"), unsaid(isNot("../../restartPolicy", "Never"))).
				Saying("must not be set to 'RestartContainer' for non-sidecar initContainers"),
		},
		"core.ContainerPort": {
			forbidden("hostIP").When(is("hostPort", "", "0")).Warning().Saying("hostIP set without hostPort"),
		},
		"core.ResourceRequirements": {
			atLeast(0, "limits.*", "requests.*"),
			unique("claims", "name", "request"),
		},
		"core.ResourceClaim": {
			required("name"),
			formed(dnsLabel, "request"),
		},
		"core.VolumeMount": mounts(),
		"core.VolumeDevice": {
			required("name", "devicePath"),
			formed(pathWithoutBacksteps, "devicePath").Saying("can not contain backsteps"),
		},
	}
}

func mounts() []*Constraint {
	recursive := []string{"Enabled", "IfPossible"}
	return []*Constraint{
		formed(descendingPath, "subPath", "subPathExpr"),
		atMostOne("subPath", "subPathExpr").Saying("subPathExpr and subPath are mutually exclusive"),
		among("mountPropagation", "None", "HostToContainer", "Bidirectional").EvenIfEmpty(),
		never("mountPropagation", "Bidirectional").When(isNot("../securityContext.privileged", "true")).
			Saying("Bidirectional mount propagation is available only to privileged containers"),
		among("recursiveReadOnly", "Disabled", "IfPossible", "Enabled").EvenIfEmpty(),
		never("recursiveReadOnly", recursive...).When(isNot("readOnly", "true")).
			Saying("may only be specified when readOnly is true"),
		never("recursiveReadOnly", recursive...).
			When(unsaid(is("readOnly", "true")), is("mountPropagation", "HostToContainer", "Bidirectional")).
			Saying("may only be specified when mountPropagation is None or not specified"),
	}
}

func environment() table {
	const moreThanOne = "may not have more than one field specified at a time"
	sources := []string{"fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"}
	keySelector := []*Constraint{formed(dnsSubdomain, "name"), formed(dataKey, "key")}
	isVariable := unsaid(under("valueFrom"))
	return table{
		"core.EnvVar": {
			formed(variableName, "name"),
			formed(olderVariableName, "name").Until(131),
			unwritten("valueFrom").When(has("value")).
				Saying("may not be specified when `value` is not empty").Formerly(InvalidCombination),
		},
		"core.EnvVarSource": {
			atLeastOne(sources...).When(unsaid(lacks("../value"))).Saying("must specify one of: `fieldRef`"),
			atMostOne(sources...).Saying(moreThanOne),
			// The server drops this source, and is left with none.
			unwritten("fileKeyRef").Since(134).Until(134).
				Saying("must specify one of: `fieldRef`").Helping("it needs the feature gate EnvFiles").Warning(),
		},
		"core.ConfigMapKeySelector": keySelector,
		"core.SecretKeySelector":    keySelector,
		"core.FileKeySelector": {
			required("key", "volumeName", "path"),
			formed(variableName, "key"),
			formed(pathWithoutBacksteps, "path"),
		},
		"core.ObjectFieldSelector": {
			among("apiVersion", "v1").Saying("unsupported pod version"),
			formed(variableField, "fieldPath").When(isVariable),
			formed(fileField, "fieldPath").When(not(isVariable)),
			never("fieldPath", "status.hostIPs").instead("status.hostIP").When(isVariable).Until(128).
				Saying("field label not supported"),
		},
		"core.ResourceFieldSelector": {
			required("containerName").When(under("downwardAPI")),
			formed(resourceField, "resource"),
			formed(cpuDivisor, "divisor").When(is("resource", "limits.cpu", "requests.cpu")),
			formed(byteDivisor, "divisor").When(hasForm("resource", resourceInBytes)),
		},
		"core.EnvFromSource": {
			atLeastOne("configMapRef", "secretRef").Saying("must specify one of: `configMapRef` or `secretRef`"),
			atMostOne("configMapRef", "secretRef").Saying(moreThanOne).Helping("give each an item of its own"),
			formed(variableName, "prefix"),
			formed(olderVariableName, "prefix").Until(131),
			formed(namePrefix, "configMapRef.name", "secretRef.name"),
		},
	}
}

// defaultGracePeriod is in seconds.
const defaultGracePeriod = 30

func probes() table {
	const (
		noHandler   = "must specify a handler type"
		twoHandlers = "may not specify more than 1 handler type"
		tooLong     = "less than terminationGracePeriodSeconds"
		// gracePeriod leads from a hook's action, past the lifecycle and the container, to the pod.
		gracePeriod = "../../../../terminationGracePeriodSeconds"
	)
	probeHandlers := []string{"exec", "httpGet", "tcpSocket", "grpc"}
	hookHandlers := []string{"exec", "httpGet", "tcpSocket", "sleep"}
	isReadiness := under("readinessProbe")
	return table{
		"core.Probe": {
			atLeastOne(probeHandlers...).Saying(noHandler).Formerly(InvalidCombination),
			atMostOne(probeHandlers...).Saying(twoHandlers).Formerly(InvalidCombination),
			atLeast(0, "initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold"),
			atLeast(0, "successThreshold").When(unsaid(isReadiness)),
			zeroOrBetween(1, 1, "successThreshold").When(under("livenessProbe", "startupProbe")),
			positive("terminationGracePeriodSeconds").When(not(isReadiness)),
			unwritten("terminationGracePeriodSeconds").When(isReadiness).Saying("must not be set for readinessProbes"),
		},
		"core.LifecycleHandler": {
			atLeastOne(hookHandlers...).Saying(noHandler),
			atMostOne(hookHandlers...).Saying(twoHandlers),
		},
		"core.SleepAction": {
			atLeast(0, "seconds").Saying(tooLong),
			never("seconds", "0").Until(132).Saying("must be greater than 0 and " + tooLong),
			notAbove("seconds", gracePeriod).Saying(tooLong),
			atMost(defaultGracePeriod, "seconds").When(lacks(gracePeriod)).
				Saying(tooLong).Helping("the pod is killed after its `terminationGracePeriodSeconds`, 30 by default"),
		},
		"core.HTTPHeader": {
			formed(headerName, "name"),
		},
	}
}
