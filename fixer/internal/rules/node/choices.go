package node

import (
	"crypto/tls"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// closedFlags holds the flags that take only some values, as the programs list those. A row with no program
// holds for all. The values are those of all releases together, and parted by spaces.
var closedFlags = []struct {
	program      model.Consumer
	name, values string
}{
	{"", "logging-format", "text json"},
	{"", "tls-min-version", "VersionTLS10 VersionTLS11 VersionTLS12 VersionTLS13"},

	{model.APIServer, "audit-log-format", "legacy json"},
	{model.APIServer, "audit-log-mode", "batch blocking blocking-strict"},
	{model.APIServer, "audit-webhook-mode", "batch blocking blocking-strict"},
	{model.APIServer, "authorization-mode", "Node RBAC Webhook ABAC AlwaysAllow AlwaysDeny"},
	{model.APIServer, "endpoint-reconciler-type", "lease master-count none"},
	{model.APIServer, "storage-backend", "etcd3"},

	{model.Kubelet, "authorization-mode", "Webhook AlwaysAllow"},
	{model.Kubelet, "cgroup-driver", "systemd cgroupfs"},
	{model.Kubelet, "cpu-manager-policy", "none static"},
	{model.Kubelet, "hairpin-mode", "promiscuous-bridge hairpin-veth none"},
	{model.Kubelet, "memory-manager-policy", "None Static"},
	{model.Kubelet, "topology-manager-policy", "none best-effort restricted single-numa-node"},
	{model.Kubelet, "topology-manager-scope", "container pod"},

	{model.KubeProxy, "proxy-mode", "iptables ipvs nftables kernelspace userspace"},
}

// choicesOf returns the values that a flag allows, or nil where it takes any.
func choicesOf(program model.Consumer, name string) []string {
	if name == "tls-cipher-suites" {
		return cipherSuites()
	}
	for _, row := range closedFlags {
		if row.name == name && (row.program == program || row.program == "") {
			return strings.Fields(row.values)
		}
	}
	return nil
}

// cipherSuites lists the names that the programs take: Go's own, and two older spellings.
func cipherSuites() []string {
	var names []string
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		names = append(names, suite.Name)
	}
	return append(names, "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305")
}
