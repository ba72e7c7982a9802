package constraint

const hundredPercent = 100

// scheduler follows pkg/scheduler/apis/config/validation in Kubernetes 1.25 to 1.37.
func scheduler() table {
	const (
		outOfRange   = "not in valid range"
		highestScore = 10
	)
	isElecting := isNot("leaderElection.leaderElect", "false")
	return table{
		"kubescheduler.KubeSchedulerConfiguration": {
			positive("parallelism").Saying("should be an integer value greater than zero"),
			positive("podInitialBackoffSeconds"),
			notAbove("podInitialBackoffSeconds", "podMaxBackoffSeconds").
				Saying("must be greater than or equal to PodInitialBackoffSeconds"),
			between(0, hundredPercent, "percentageOfNodesToScore", "profiles.percentageOfNodesToScore").Saying(outOfRange),
			unique("profiles", "schedulerName"),
			atLeast(0, "clientConnection.burst").Saying("must be non-negative"),
			among("leaderElection.resourceLock", "leases").When(isElecting).Since(127).
				Saying(`resourceLock value must be "leases"`),
			below("leaderElection.renewDeadline", "leaderElection.leaseDuration").When(isElecting).
				Saying("LeaseDuration must be greater than RenewDeadline"),
		},
		"kubescheduler.KubeSchedulerProfile": {
			required("schedulerName").When(isOneOfSeveral),
			unique("pluginConfig", "name"),
			atMostLong(1, "plugins.queueSort.enabled").Saying("only one queue sort plugin"),
		},
		"kubescheduler.PluginSet": {
			unique("enabled", "name").Saying("already registered as"),
		},
		"kubescheduler.Plugin": {
			required("name").When(under("enabled")).Saying(`Plugin "" does not exist`),
		},
		"kubescheduler.Extender": {
			required("weight").When(has("prioritizeVerb")).Saying("must have a positive weight"),
			positive("weight").When(has("prioritizeVerb")).Saying("must have a positive weight"),
			formed(qualifiedName, "managedResources.name"),
			unique("managedResources", "name").Saying("duplicate extender managed resource name"),
		},
		"kubescheduler.DefaultPreemptionArgs": {
			between(0, hundredPercent, "minCandidateNodesPercentage").Saying(outOfRange),
			atLeast(0, "minCandidateNodesAbsolute").Saying(outOfRange),
		},
		"kubescheduler.InterPodAffinityArgs": {
			between(0, hundredPercent, "hardPodAffinityWeight").Saying(outOfRange),
		},
		"kubescheduler.PodTopologySpreadArgs": {
			among("defaultingType", "System", "List"),
			forbidden("defaultConstraints").When(isNot("defaultingType", "List")).
				Saying("when .defaultConstraints are not empty").
				Helping("add `defaultingType: List`"),
			unique("defaultConstraints", "topologyKey", "whenUnsatisfiable"),
		},
		"core.TopologySpreadConstraint": {
			required("maxSkew", "topologyKey", "whenUnsatisfiable"),
			positive("maxSkew").Saying(outOfRange),
			formed(qualifiedName, "topologyKey"),
			unwritten("labelSelector").Saying("constraint must not define a selector"),
		},
		"kubescheduler.NodeResourcesFitArgs": {
			formed(qualifiedName, "ignoredResources", "ignoredResourceGroups"),
		},
		"kubescheduler.ScoringStrategy": {
			required("type").Saying("Unsupported value"),
			among("type", "LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"),
			zeroOrBetween(1, hundredPercent, "resources.weight").Saying(outOfRange),
		},
		"kubescheduler.RequestedToCapacityRatioParam": {
			required("shape").Saying("at least one point must be specified"),
		},
		"kubescheduler.UtilizationShapePoint": {
			between(0, hundredPercent, "utilization").Saying(outOfRange),
			between(0, highestScore, "score").Saying(outOfRange),
		},
		"kubescheduler.NodeResourcesBalancedAllocationArgs": {
			unique("resources", "name"),
			zeroOrBetween(1, 1, "resources.weight").Saying("must be 1"),
		},
		"kubescheduler.VolumeBindingArgs": {
			atLeast(0, "bindTimeoutSeconds").Saying("should not be a negative value"),
		},
	}
}

// credentialProviders follows pkg/credentialprovider/plugin/config.go in Kubernetes 1.25 to 1.37.
func credentialProviders() table {
	const group = "credentialprovider.kubelet.k8s.io/"
	annotationKeys := []string{"requiredServiceAccountAnnotationKeys", "optionalServiceAccountAnnotationKeys"}
	return table{
		"kubelet.CredentialProviderConfig": {
			required("providers").Saying("at least 1 item in plugins is required"),
			unique("providers", "name").Since(133),
		},
		"kubelet.CredentialProvider": {
			required("apiVersion", "matchImages", "defaultCacheDuration"),
			formed(fileName, "name").Helping("the kubelet looks for this file in --image-credential-provider-bin-dir"),
			among("apiVersion", group+"v1", group+"v1beta1", group+"v1alpha1"),
			atLeast(0, "defaultCacheDuration"),
			forbidden("tokenAttributes").When(is("apiVersion", group+"v1beta1", group+"v1alpha1")).
				Saying("tokenAttributes is only supported for"),
		},
		"kubelet.ServiceAccountTokenAttributes": {
			required("serviceAccountTokenAudience", "requireServiceAccount"),
			required("cacheType").Since(134),
			among("cacheType", "ServiceAccount", "Token"),
			forbidden(annotationKeys[0]).When(is("requireServiceAccount", "false")).
				Saying("requireServiceAccount cannot be false"),
			unique(annotationKeys[0]),
			unique(annotationKeys[1]),
		},
	}
}

// kubeconfig follows tools/clientcmd in k8s.io/client-go, 1.25 to 1.37.
func kubeconfig() table {
	const (
		bothGiven   = "are both specified for"
		twoMethods  = "more than one authentication method found"
		needsKey    = "client-key-data or client-key must be specified"
		repeated    = "duplicate name"
		pluginGroup = "client.authentication.k8s.io/"
	)
	return table{
		"clientcmd.Config": {
			unique("clusters", "name").Saying(repeated),
			unique("contexts", "name").Saying(repeated),
			unique("users", "name").Saying(repeated),
		},
		// Without these a client tries localhost:8080, unless a flag names the server.
		"clientcmd.NamedCluster": {
			required("cluster").Warning(),
		},
		"clientcmd.NamedContext": {
			required("context.cluster").Warning(),
		},
		"clientcmd.Cluster": {
			required("server").Saying("no server found for cluster"),
			formed(urlWith("invalid 'proxy-url'", "http", "https", "socks5"), "proxy-url"),
			atMostOne("certificate-authority", "certificate-authority-data").Saying(bothGiven),
			forbidden("insecure-skip-tls-verify").When(has("certificate-authority")).Saying(insecureWithAuthority),
			forbidden("insecure-skip-tls-verify").When(has("certificate-authority-data")).Saying(insecureWithAuthority),
		},
		"clientcmd.AuthInfo": {
			atMostOne("client-certificate", "client-certificate-data").Saying(bothGiven),
			atMostOne("client-key", "client-key-data").Saying(bothGiven),
			atLeastOne("client-key", "client-key-data").When(has("client-certificate")).Saying(needsKey),
			atLeastOne("client-key", "client-key-data").When(has("client-certificate-data")).Saying(needsKey),
			atMostOne("token", "username").Saying(twoMethods),
			atMostOne("exec", "auth-provider").Saying("authProvider cannot be provided in combination"),
			required("as").When(has("as-groups")).Saying("without impersonating a user"),
			required("as").When(has("as-uid"), lacks("as-groups")).Saying("without impersonating a user"),
		},
		"clientcmd.ExecConfig": {
			required("command", "apiVersion").Saying("must be specified for … to use exec authentication plugin"),
			among("apiVersion", pluginGroup+"v1", pluginGroup+"v1beta1").Saying("exec plugin: invalid apiVersion"),
			required("interactiveMode").When(is("apiVersion", pluginGroup+"v1")).
				Saying("interactiveMode must be specified").
				Helping("`IfAvailable` is what v1beta1 did"),
			among("interactiveMode", "Never", "IfAvailable", "Always").Saying("invalid interactiveMode"),
		},
		"clientcmd.ExecEnvVar": {
			required("name").Saying("env variable name must be specified"),
		},
	}
}

const insecureWithAuthority = "specifying a root certificates file with the insecure flag is not allowed"
