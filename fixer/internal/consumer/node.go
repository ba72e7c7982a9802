package consumer

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

// NodePrograms are those that an installer or a pod starts, and hands settings to.
var NodePrograms = []model.Consumer{
	model.APIServer, model.ControllerManager, model.Scheduler, model.Kubelet, model.KubeProxy,
}

// waiting holds what an installer says when it gives up waiting for them. It never says why they did not start.
var waiting = []string{
	"is not healthy after",
	"initialize a Kubernetes cluster",
	"failed while waiting for",
	"The kubelet is not running",
	"error execution phase wait-control-plane",
}

// GaveUpWaiting reports whether a message says that one of the node's programs did not come up.
func GaveUpWaiting(message string) bool {
	return slices.ContainsFunc(waiting, func(words string) bool { return strings.Contains(message, words) })
}
