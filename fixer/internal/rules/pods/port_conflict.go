package pods

import (
	"cmp"
	"math"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// PortConflict finds two ports of a pod that get in each other's way.
var PortConflict = &rule.Rule{
	Name:    "port-conflict",
	Summary: "A pod takes a port twice, or maps one although it is on its node's network.",
	Explanation: "Two containers cannot have the same `hostPort`, and with `hostNetwork` a `hostPort` must be the " +
		"`containerPort`. A port or a port's name that is only declared twice is a warning: " +
		"`kubectl apply` merges ports by their number, and a Service finds only the first of a name.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "hostPort: Duplicate value", mustMatch),
		rule.Tolerates(model.Kubectl, repeatedPort, repeatedPortName),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    ports:
    - {containerPort: 8080, hostPort: 80}
  hostNetwork: true
`,
		Was:     "hostPort: 80",
		Becomes: "hostPort: 8080",
	},
	Checks: []rule.Check{onMapsOf(checkPorts, "PodSpec")},
}

const (
	mustMatch        = "must match `…Port` when `hostNetwork` is true"
	repeatedPort     = "duplicate port definition"
	repeatedPortName = "duplicate port name"
)

// portBook records the ports of the containers that run together.
type portBook struct {
	*rule.Document
	spec *tree.Node
	// taken holds the node's ports, and declared the pod's.
	taken, declared map[portKey]bool
	// named holds the container that first has each name.
	named map[string]*tree.Node
}

type portKey struct {
	protocol, hostIP string
	inPod, onNode    int64
}

func checkPorts(d *rule.Document, spec *tree.Node) {
	// Init containers run one after another, so each is held only against itself.
	for _, container := range spec.Get("initContainers").Items() {
		checkTogether(d, spec, container)
	}
	checkTogether(d, spec, spec.Get("containers").Items()...)
}

func checkTogether(d *rule.Document, spec *tree.Node, containers ...*tree.Node) {
	book := portBook{d, spec, map[portKey]bool{}, map[portKey]bool{}, map[string]*tree.Node{}}
	for _, container := range containers {
		for _, port := range container.Get("ports").Items() {
			d.Separately(func() { book.enter(container, port) })
		}
	}
}

func (b portBook) enter(container, port *tree.Node) {
	inPod, hostPort := b.Need(port, "containerPort"), b.Need(port, "hostPort")
	key := portKey{protocol: cmp.Or(b.Need(port, "protocol").Text(), "TCP"), hostIP: port.Get("hostIP").Text()}
	key.inPod, _ = inPod.Int()
	key.onNode, _ = hostPort.Int()
	// A number that is no port is a fault of its own.
	if key.inPod <= 0 || key.onNode < 0 || max(key.inPod, key.onNode) > math.MaxUint16 {
		return
	}
	isOnNodesNetwork := b.spec.Get("hostNetwork").True()
	onNode := portKey{protocol: key.protocol, hostIP: key.hostIP, onNode: key.onNode}
	effects := refused("hostPort: Duplicate value")
	if isOnNodesNetwork && key.onNode == 0 {
		onNode.onNode = key.inPod
		effects = refusedInPod(b.spec, "hostPort: Duplicate value")
	}
	name := port.Get("name")
	switch {
	case isOnNodesNetwork && onNode.onNode != key.inPod && !container.Within("initContainers"):
		b.reportMapping(hostPort, key.inPod)
	case onNode.onNode != 0 && b.taken[onNode]:
		b.Report(rule.Problem{
			Span:    b.Place(cmp.Or(hostPort, inPod)),
			Message: "the pod already takes port " + strconv.FormatInt(onNode.onNode, 10) + " of its node",
			Effects: effects,
			Askable: true,
		})
	case b.declared[key]:
		b.Report(rule.Problem{
			Span:    b.Place(inPod),
			Message: "the pod already has port " + inPod.Text() + " for " + key.protocol,
			Help:    "`kubectl apply` merges ports by their number, so keep one and use its name throughout",
			Effects: tolerated(repeatedPort),
		})
	case b.named[name.Text()] != nil && b.named[name.Text()] != container:
		b.Report(rule.Problem{
			Span:    b.Place(name),
			Message: "an earlier container also has a port " + rule.Show(name.Text()),
			Help:    "a Service finds only the first port of a name",
			Effects: tolerated(repeatedPortName),
			Askable: true,
		})
	}
	b.taken[onNode] = true
	b.declared[key] = true
	if name.Text() != "" && b.named[name.Text()] == nil {
		b.named[name.Text()] = container
	}
}

func (b portBook) reportMapping(hostPort *tree.Node, inPod int64) {
	number := strconv.FormatInt(inPod, 10)
	b.Report(rule.Problem{
		Span:    b.Place(hostPort),
		Message: "`hostPort` must be the same as `containerPort`, since `hostNetwork` is `true`",
		Help:    "on the node's network no port is mapped",
		Effects: refused(mustMatch),
		Fixes:   rule.Review("write "+rule.Show(number), b.SetRaw(hostPort, number)),
		Askable: true,
	})
}
