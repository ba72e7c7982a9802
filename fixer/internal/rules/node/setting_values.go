package node

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// SettingChecks find the single settings on which the kubelet or kube-proxy exits. They belong to the rule
// invalid-component-value, and follow each program's apis/config/validation in Kubernetes 1.25 to 1.37.
var SettingChecks = []rule.Check{
	onConfiguration(kubeletConfig, checkClosedSettings),
	onConfiguration(kubeletConfig, checkBoundedSettings),
	onConfiguration(kubeletConfig, checkAmounts),
	onConfiguration(kubeletConfig, checkDatedValues),
	onConfiguration(proxyConfig, checkDatedValues),
	onConfiguration(proxyConfig, checkClosedSettings),
	onConfiguration(proxyConfig, checkBoundedSettings),
	onConfiguration(proxyConfig, checkProxyAddresses),
	onConfiguration(proxyConfig, checkProxyRanges),
	onConfiguration(proxyConfig, checkProxyPeriods),
	onConfiguration(proxyConfig, checkScheduler),
}

// closedSetting is a field that takes only some values, which are those of all releases together.
type closedSetting struct {
	path   string
	values []string
	says   string
}

var closedSettings = map[model.Consumer][]closedSetting{
	model.Kubelet: {
		{"authorization.mode", choicesOf(model.Kubelet, "authorization-mode"), "unknown authorization mode"},
		{"cpuManagerPolicy", choicesOf(model.Kubelet, "cpu-manager-policy"), "unknown policy"},
		{"hairpinMode", choicesOf(model.Kubelet, "hairpin-mode"), "… specified for hairpinMode (--hairpin-mode)"},
		{"logging.format", choicesOf(model.Kubelet, "logging-format"), "Unsupported log format"},
		{"memoryManagerPolicy", choicesOf(model.Kubelet, "memory-manager-policy"), "unknown policy"},
		{"tlsCipherSuites", cipherSuites(), "Cipher suite … not supported or doesn't exist"},
		{"tlsMinVersion", choicesOf(model.Kubelet, "tls-min-version"), "unknown tls version"},
		{
			"configMapAndSecretChangeDetectionStrategy",
			[]string{"Get", "Cache", "Watch"},
			"unknown configmap and secret manager mode",
		},
		{
			"enforceNodeAllocatable",
			[]string{
				"pods", "system-reserved", "kube-reserved", "none",
				"system-reserved-compressible", "kube-reserved-compressible",
			},
			"… specified for enforceNodeAllocatable (--enforce-node-allocatable)",
		},
		{
			"memorySwap.swapBehavior",
			[]string{"NoSwap", "LimitedSwap", "UnlimitedSwap"},
			badSwapBehavior,
		},
		{
			"topologyManagerPolicy",
			choicesOf(model.Kubelet, "topology-manager-policy"),
			"invalid configuration: topologyManagerPolicy",
		},
		{
			"topologyManagerScope",
			choicesOf(model.Kubelet, "topology-manager-scope"),
			"invalid configuration: topologyManagerScope",
		},
	},
	model.KubeProxy: {
		{"mode", choicesOf(model.KubeProxy, "proxy-mode"), badProxyMode},
		{"logging.format", choicesOf(model.KubeProxy, "logging-format"), "Unsupported log format"},
		{
			"detectLocalMode",
			[]string{"ClusterCIDR", "NodeCIDR", "BridgeInterface", "InterfaceNamePrefix"},
			"DetectLocalMode: Unsupported value",
		},
	},
}

func checkClosedSettings(c configuration) {
	for _, setting := range closedSettings[c.target.Consumer] {
		for _, n := range c.texts(setting.path) {
			checkClosedSetting(c, n, setting)
		}
	}
}

func checkClosedSetting(c configuration, n *tree.Node, setting closedSetting) {
	if slices.Contains(setting.values, n.Value) {
		return
	}
	problem := exits(c.target, setting.says)
	problem.Help = "use " + rule.OneOf(setting.values)
	near := cmp.Or(nearChoices(n.Value, setting.values)...)
	if near != "" {
		differsInCase := strings.EqualFold(near, n.Value)
		problem.Fixes = rule.Offer(differsInCase, "write "+rule.Show(near), c.SetString(n, near))
	}
	c.reportValue(problem, n, rule.Show(n.Value)+" is not a value of "+rule.Show(n.Label()))
}

// boundedSetting is a number with its least and greatest value. Where 0 stands for the default, it is in range.
type boundedSetting struct {
	path      string
	low, high int64
	says      string
}

const (
	unbounded      = math.MaxInt64
	hundredPercent = 100
	highestBit     = 31
	highestOOM     = 1000

	notNegative = "must not be a negative number"
	atLeastZero = "must be greater than or equal to 0"
)

var boundedSettings = map[model.Consumer][]boundedSetting{
	model.Kubelet: {
		{"containerLogMaxFiles", 2, unbounded, "invalid MaxFiles …, must be > 1"},
		{"containerLogMaxWorkers", 1, unbounded, "must be greater than or equal to 1"},
		{"eventBurst", 0, unbounded, notNegative},
		{"eventRecordQPS", 0, unbounded, notNegative},
		{"healthzPort", 0, math.MaxUint16, "must be between 1 and 65535, inclusive"},
		{"imageGCHighThresholdPercent", 0, hundredPercent, "must be between 0 and 100, inclusive"},
		{"imageGCLowThresholdPercent", 0, hundredPercent, "must be between 0 and 100, inclusive"},
		{"iptablesDropBit", 0, highestBit, "must be between 0 and 31, inclusive"},
		{"iptablesMasqueradeBit", 0, highestBit, "must be between 0 and 31, inclusive"},
		{"kubeAPIBurst", 0, unbounded, notNegative},
		{"kubeAPIQPS", 0, unbounded, notNegative},
		{"maxOpenFiles", 0, unbounded, notNegative},
		{"maxParallelImagePulls", 1, unbounded, "must be a positive number"},
		{"maxPods", 0, unbounded, notNegative},
		{"nodeLeaseDurationSeconds", 0, unbounded, "nodeLeaseDurationSeconds must be greater than 0"},
		{"nodeStatusMaxImages", -1, unbounded, "must be -1 or greater"},
		{"oomScoreAdj", -highestOOM, highestOOM, "must be between -1000 and 1000, inclusive"},
		{"podsPerCore", 0, unbounded, notNegative},
		{"port", 0, math.MaxUint16, "must be between 1 and 65535, inclusive"},
		{"readOnlyPort", 0, math.MaxUint16, "must be between 0 and 65535, inclusive"},
		{"registryBurst", 0, unbounded, notNegative},
		{"registryPullQPS", 0, unbounded, notNegative},
	},
	model.KubeProxy: {
		{"clientConnection.burst", 0, unbounded, atLeastZero},
		{"conntrack.maxPerCore", 0, unbounded, atLeastZero},
		{"conntrack.min", 0, unbounded, atLeastZero},
		{"iptables.masqueradeBit", 0, highestBit, "must be within the range [0, 31]"},
		{"oomScoreAdj", -highestOOM, highestOOM, "must be within the range [-1000, 1000]"},
	},
}

func checkBoundedSettings(c configuration) {
	for _, setting := range boundedSettings[c.target.Consumer] {
		n := c.at(setting.path)
		if n == nil {
			continue
		}
		number, isNumber := n.Int()
		if !isNumber || number >= setting.low && number <= setting.high {
			continue
		}
		allowed := fmt.Sprintf("%d to %d", setting.low, setting.high)
		if setting.high == unbounded {
			allowed = fmt.Sprintf("%d or more", setting.low)
		}
		c.refuse(n, rule.Show(setting.path)+" is out of range: it takes "+allowed, setting.says)
	}
}
