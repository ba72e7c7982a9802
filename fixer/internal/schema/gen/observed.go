package main

import (
	"fmt"
	"strings"
)

// demanded lists fields without which the API server refuses an object. OpenAPI's own
// `required` is not that rule: it leaves out a container's image, and lists roleRef.apiGroup.
var demanded = map[string]string{
	"core.v1.Pod": "spec", "core.v1.PodSpec": "containers", "core.v1.PodTemplateSpec": "spec",
	"core.v1.Container": "name image", "core.v1.ContainerPort": "containerPort", "core.v1.EnvVar": "name",
	"core.v1.VolumeMount": "name mountPath", "core.v1.Volume": "name", "core.v1.ServicePort": "port",
	"core.v1.ConfigMapKeySelector": "name key", "core.v1.SecretKeySelector": "name key",
	"core.v1.ObjectFieldSelector": "fieldPath", "core.v1.ResourceFieldSelector": "resource",
	"core.v1.ConfigMapEnvSource": "name", "core.v1.SecretEnvSource": "name",
	"core.v1.ConfigMapVolumeSource": "name", "core.v1.SecretVolumeSource": "secretName",
	"core.v1.HostPathVolumeSource": "path", "core.v1.PersistentVolumeClaimVolumeSource": "claimName",
	"core.v1.NFSVolumeSource": "server path", "core.v1.CSIVolumeSource": "driver", "core.v1.KeyToPath": "key path",
	"core.v1.HTTPGetAction": "port", "core.v1.TCPSocketAction": "port", "core.v1.GRPCAction": "port",
	"core.v1.ExecAction": "command", "core.v1.HTTPHeader": "name", "core.v1.HostAlias": "ip",
	"core.v1.PodAffinityTerm": "topologyKey", "core.v1.WeightedPodAffinityTerm": "weight podAffinityTerm",
	"core.v1.NodeSelector": "nodeSelectorTerms", "core.v1.NodeSelectorRequirement": "key operator",
	"core.v1.PreferredSchedulingTerm":  "weight",
	"core.v1.TopologySpreadConstraint": "maxSkew topologyKey whenUnsatisfiable",
	"core.v1.PersistentVolumeClaim":    "spec", "core.v1.PersistentVolumeClaimSpec": "accessModes resources",
	"core.v1.PersistentVolume": "spec", "core.v1.PersistentVolumeSpec": "accessModes",
	"core.v1.Service": "spec", "core.v1.ReplicationControllerSpec": "template",
	"meta.v1.LabelSelectorRequirement": "key operator",

	"apps.v1.Deployment": "spec", "apps.v1.DeploymentSpec": "selector template",
	"apps.v1.DaemonSet": "spec", "apps.v1.DaemonSetSpec": "selector template",
	"apps.v1.StatefulSet": "spec", "apps.v1.StatefulSetSpec": "selector template",
	"apps.v1.ReplicaSet": "spec", "apps.v1.ReplicaSetSpec": "selector template",
	"batch.v1.Job": "spec", "batch.v1.JobSpec": "template", "batch.v1.CronJob": "spec",
	"batch.v1.CronJobSpec": "schedule jobTemplate", "batch.v1.JobTemplateSpec": "spec",

	"networking.v1.Ingress": "spec", "networking.v1.HTTPIngressRuleValue": "paths",
	"networking.v1.HTTPIngressPath": "pathType backend", "networking.v1.IngressServiceBackend": "name port",
	"networking.v1.IPBlock": "cidr", "storage.v1.StorageClass": "provisioner", "node.v1.RuntimeClass": "handler",

	"rbac.v1.PolicyRule": "verbs", "rbac.v1.RoleRef": "kind name", "rbac.v1.Subject": "kind name",
	"rbac.v1.RoleBinding": "roleRef", "rbac.v1.ClusterRoleBinding": "roleRef",

	"autoscaling.v1.HorizontalPodAutoscalerSpec": "scaleTargetRef maxReplicas",
	"autoscaling.v2.HorizontalPodAutoscalerSpec": "scaleTargetRef maxReplicas",
	"autoscaling.v1.CrossVersionObjectReference": "kind name", "autoscaling.v2.CrossVersionObjectReference": "kind name",
	"autoscaling.v2.MetricSpec": "type", "autoscaling.v2.MetricTarget": "type",
	"autoscaling.v2.ResourceMetricSource": "name target", "autoscaling.v2.HPAScalingPolicy": "type value periodSeconds",

	"admissionregistration.v1.MutatingWebhook":   "name clientConfig sideEffects admissionReviewVersions",
	"admissionregistration.v1.ValidatingWebhook": "name clientConfig sideEffects admissionReviewVersions",
	"admissionregistration.v1.ServiceReference":  "name namespace",

	"apiextensions.v1.CustomResourceDefinition":        "spec",
	"apiextensions.v1.CustomResourceDefinitionSpec":    "group names scope versions",
	"apiextensions.v1.CustomResourceDefinitionNames":   "kind plural",
	"apiextensions.v1.CustomResourceDefinitionVersion": "name schema",
	"apiextensions.v1.CustomResourceColumnDefinition":  "name type jsonPath",
	"certificates.v1.CertificateSigningRequestSpec":    "request signerName usages",
	"discovery.v1.EndpointSlice":                       "addressType",
}

// closedSets lists values that the consumers enforce, though no schema has them as an enum.
var closedSets = map[string]string{
	"meta.v1.LabelSelectorRequirement.operator":           "In NotIn Exists DoesNotExist",
	"rbac.v1.Subject.kind":                                "ServiceAccount User Group",
	"rbac.v1.RoleRef.kind":                                "Role ClusterRole",
	"autoscaling.v2.MetricSpec.type":                      "Resource ContainerResource Pods Object External",
	"autoscaling.v2.MetricTarget.type":                    "Utilization Value AverageValue",
	"autoscaling.v2.HPAScalingPolicy.type":                "Pods Percent",
	"autoscaling.v2.HPAScalingRules.selectPolicy":         "Max Min Disabled",
	"core.v1.SeccompProfile.type":                         "Localhost RuntimeDefault Unconfined",
	"apiextensions.v1.CustomResourceDefinitionSpec.scope": "Cluster Namespaced",
	"apiextensions.v1.CustomResourceConversion.strategy":  "None Webhook",
	"apiextensions.v1.JSONSchemaProps.type":               "array boolean integer number object string",

	"kubeadm.v1beta3.NodeRegistrationOptions.imagePullPolicy":  "Always IfNotPresent Never",
	"kubeadm.v1beta4.NodeRegistrationOptions.imagePullPolicy":  "Always IfNotPresent Never",
	"kubeadm.v1beta4.ClusterConfiguration.encryptionAlgorithm": "RSA-2048 RSA-3072 RSA-4096 ECDSA-P256",

	"kubeadm.v1beta4.UpgradeApplyConfiguration.imagePullPolicy": "Always IfNotPresent Never",
	"kubeadm.v1beta4.UpgradeNodeConfiguration.imagePullPolicy":  "Always IfNotPresent Never",
	"kubeadm.v1beta4.ResetConfiguration.unmountFlags":           "MNT_FORCE MNT_DETACH MNT_EXPIRE UMOUNT_NOFOLLOW",
	"audit.v1.Policy.omitStages":                                auditStages,
	"audit.v1.PolicyRule.omitStages":                            auditStages,
	"audit.v1.PolicyRule.level":                                 "None Metadata Request RequestResponse",
}

const auditStages = "RequestReceived ResponseStarted ResponseComplete Panic"

func addObserved(all *facts) {
	for typ, names := range demanded {
		for _, name := range strings.Fields(names) {
			all.field(typ + "." + name).demanded = true
		}
	}
	for path, values := range closedSets {
		if f := all.field(path); f.enum == nil {
			f.seeEnum(strings.Fields(values), f.from)
			f.seeEnum(strings.Fields(values), f.to)
		}
	}
	algorithm := all.field("kubeadm.v1beta4.ClusterConfiguration.encryptionAlgorithm")
	algorithm.enum["ECDSA-P384"] = &life{134, algorithm.to}
	// Before it was a field, kustomize rewrote this key as `images` in the text.
	all.field("kustomize.Kustomization.imageTags").from = kustomizePins[0].release
	// No pin lies between 1.15 and 1.21, and an alpha kind does not say when it goes.
	all.kinds["PodPreset settings.k8s.io/v1alpha1"].to = 119
	// The source of kubeadm outlives what the program accepts, and says nothing of deprecation.
	for key, k := range all.kinds {
		if strings.HasSuffix(key, "kubeadm.k8s.io/v1beta2") {
			k.deprecated, k.to = 125, 126
		} else if strings.HasSuffix(key, "kubeadm.k8s.io/v1beta3") {
			k.deprecated, k.to = 131, 136
		}
	}
}

func (f *facts) field(path string) *field {
	dot := strings.LastIndex(path, ".")
	if owner := f.objects[path[:dot]]; owner != nil && owner.fields[path[dot+1:]] != nil {
		return owner.fields[path[dot+1:]]
	}
	must(fmt.Errorf("no release has the field %s", path))
	return nil
}
