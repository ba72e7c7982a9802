package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// retired says what became of flags that old guides still name. Some went before the oldest release with facts.
type retired struct {
	programs []model.Consumer
	// names are parted by spaces.
	names string
	// renamed is the flag that takes the same value. Otherwise instead says what to do.
	renamed, instead string
}

var (
	apiServer   = []model.Consumer{model.APIServer}
	manager     = []model.Consumer{model.ControllerManager}
	scheduler   = []model.Consumer{model.Scheduler}
	kubelet     = []model.Consumer{model.Kubelet}
	controllers = []model.Consumer{model.ControllerManager, model.Scheduler}
	servers     = []model.Consumer{model.APIServer, model.ControllerManager, model.Scheduler}
	everyOne    = slices.Concat(servers, kubelet, []model.Consumer{model.KubeProxy})
)

var retiredFlags = []retired{
	{programs: servers, names: "port insecure-port", instead: "only `--secure-port` is served"},
	{programs: apiServer, names: "address insecure-bind-address", instead: "only `--bind-address` is served"},
	{programs: controllers, names: "address", renamed: "bind-address"},
	{
		programs: everyOne,
		names: "add-dir-header alsologtostderr log-backtrace-at log-dir log-file log-file-max-size logtostderr " +
			"one-output skip-headers skip-log-headers stderrthreshold",
		instead: "logs go to standard error",
	},

	{programs: apiServer, names: "experimental-encryption-provider-config", renamed: "encryption-provider-config"},
	{programs: apiServer, names: "service-account-api-audiences", renamed: "api-audiences"},
	{programs: apiServer, names: "basic-auth-file", instead: "use tokens or certificates"},
	{programs: apiServer, names: "kubelet-https", instead: "the kubelet is always called by HTTPS"},
	{programs: apiServer, names: "cloud-provider cloud-config", instead: "run a cloud-controller-manager"},
	{programs: apiServer, names: "enable-swagger-ui"},

	{programs: manager, names: "experimental-cluster-signing-duration", renamed: "cluster-signing-duration"},
	{programs: manager, names: "pod-eviction-timeout", instead: "a pod's tolerations decide that"},
	{programs: manager, names: "horizontal-pod-autoscaler-use-rest-clients", instead: "that is always so"},
	{
		programs: scheduler,
		names:    "policy-config-file policy-configmap policy-configmap-namespace use-legacy-policy-config",
		instead:  "give a KubeSchedulerConfiguration with `--config`",
	},

	{programs: kubelet, names: "container-runtime", instead: "`criSocket` alone names the runtime"},
	{
		programs: kubelet,
		names:    "network-plugin network-plugin-mtu cni-bin-dir cni-cache-dir cni-conf-dir",
		instead:  "the container runtime sets up the network",
	},
	{
		programs: kubelet,
		names:    "docker-endpoint image-pull-progress-deadline pod-infra-container-image",
		instead:  "set that in the container runtime",
	},
	{programs: kubelet, names: "allow-privileged", instead: "the API server's flag of that name decides"},
	{programs: kubelet, names: "dynamic-config-dir"},
}

func retiredFlag(program model.Consumer, name string) (retired, bool) {
	for _, row := range retiredFlags {
		if slices.Contains(row.programs, program) && slices.Contains(strings.Fields(row.names), name) {
			return row, true
		}
	}
	return retired{}, false
}
