package main

import (
	"cmp"
	"strings"
)

const (
	apiServerConfig = "apiserver.config.k8s.io"
	apiServerLegacy = "apiserver.k8s.io"
	admissionRoot   = "k8s.io/apiserver/pkg/admission/plugin/"
)

// readProgramFiles takes the kinds of the files that a node's programs read from the disk.
func readProgramFiles(source *goTypes, p pin) {
	source.modules["k8s.io/kube-scheduler"] = download("k8s.io/kube-scheduler@v0." + cmp.Or(p.scheduler, p.version))
	for _, module := range []string{"k8s.io/apiserver", "k8s.io/client-go", "k8s.io/pod-security-admission"} {
		source.modules[module] = download(module + "@v0." + p.version)
	}
	readAPIServerFiles(source)
	readAdmissionPluginFiles(source)
	for _, version := range []string{"v1beta2", "v1beta3", "v1"} {
		source.kinds("k8s.io/kube-scheduler/config/"+version, "kubescheduler.config.k8s.io/"+version,
			"KubeSchedulerConfiguration", "DefaultPreemptionArgs", "DynamicResourcesArgs", "InterPodAffinityArgs",
			"NodeAffinityArgs", "NodeResourcesBalancedAllocationArgs", "NodeResourcesFitArgs",
			"PodTopologySpreadArgs", "VolumeBindingArgs")
	}
	for _, version := range allVersions {
		source.kinds("k8s.io/kubelet/config/"+version, "kubelet.config.k8s.io/"+version, "CredentialProviderConfig")
	}
	source.kinds("k8s.io/client-go/tools/clientcmd/api/v1", "v1", "Config")
}

var allVersions = []string{"v1alpha1", "v1beta1", "v1"}

func readAPIServerFiles(source *goTypes) {
	const apis = "k8s.io/apiserver/pkg/apis/"
	source.kinds(apis+"audit/v1", "audit.k8s.io/v1", "Policy")
	for _, version := range allVersions {
		source.kinds(apis+"apiserver/"+version, apiServerConfig+"/"+version,
			"AuthenticationConfiguration", "AuthorizationConfiguration", "TracingConfiguration")
		source.kinds(apis+"apiserver/"+version, apiServerLegacy+"/"+version, "EgressSelectorConfiguration")
	}
	source.kinds(apis+"apiserver/v1alpha1", apiServerLegacy+"/v1alpha1", "AdmissionConfiguration")
	source.kinds(apis+"apiserver/v1", apiServerConfig+"/v1", "AdmissionConfiguration")
	// This type moved between packages in 1.30. Its first name still works.
	for _, importPath := range []string{apis + "config/v1", apis + "apiserver/v1"} {
		source.kinds(importPath, apiServerConfig+"/v1", "EncryptionConfiguration")
		source.kindNamed(importPath, "EncryptionConfiguration", "v1", "EncryptionConfig")
	}
}

// readAdmissionPluginFiles takes the kinds that an AdmissionConfiguration holds, or names by their path.
func readAdmissionPluginFiles(source *goTypes) {
	for _, version := range allVersions {
		source.kinds("k8s.io/pod-security-admission/admission/api/"+version,
			"pod-security.admission.config.k8s.io/"+version, "PodSecurityConfiguration")
	}
	const webhooks = admissionRoot + "webhook/config/apis/webhookadmission/"
	source.kinds(webhooks+"v1alpha1", apiServerConfig+"/v1alpha1", "WebhookAdmission")
	source.kindNamed(webhooks+"v1", "WebhookAdmission", apiServerConfig+"/v1", "WebhookAdmissionConfiguration")

	const quotas = admissionRoot + "resourcequota/apis/resourcequota/"
	source.kinds(quotas+"v1alpha1", "resourcequota.admission.k8s.io/v1alpha1", "Configuration")
	source.kinds(quotas+"v1beta1", "resourcequota.admission.k8s.io/v1beta1", "Configuration")
	source.kindNamed(quotas+"v1", "Configuration", apiServerConfig+"/v1", "ResourceQuotaConfiguration")

	source.kinds("k8s.io/kubernetes/plugin/pkg/admission/eventratelimit/apis/eventratelimit/v1alpha1",
		"eventratelimit.admission.k8s.io/v1alpha1", "Configuration")
}

// addRemovedAuditVersions records the two versions that 1.24 dropped. Their fields were those of v1.
func addRemovedAuditVersions(all *facts) {
	for _, version := range []string{"v1alpha1", "v1beta1"} {
		all.kinds["Policy audit.k8s.io/"+version] = &kind{life: life{0, 121}, typ: "audit.v1.Policy", removed: 124}
	}
}

// programGroup names the group of a type whose import path does not, or returns "".
func programGroup(importPath string) string {
	switch {
	case strings.Contains(importPath, "/clientcmd/"):
		return "clientcmd"
	case strings.Contains(importPath, "/pod-security-admission/"):
		return "podsecurity"
	case strings.HasPrefix(importPath, "k8s.io/apiserver/pkg/apis/config/"):
		return "apiserver"
	}
	return ""
}
