package node

import (
	"strconv"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ProbePort finds a probe that asks at another port than the program serves.
var ProbePort = &rule.Rule{
	Name:    "probe-port-mismatch",
	Summary: "A probe of a control-plane pod asks at another port than `--secure-port`.",
	Explanation: "The program starts, the probe never gets an answer, and the kubelet restarts it again and again. " +
		"The fix makes the probe follow the flag.",
	Effects: []rule.Effect{
		rule.Misreads(model.APIServer),
		rule.Misreads(model.ControllerManager),
		rule.Misreads(model.Scheduler),
	},
	Example: rule.Example{
		For: "kubectl@1.34",
		Bad: sample.Scheduler + `    - --secure-port=10261
    livenessProbe:
      httpGet: {path: /livez, port: 10259, scheme: HTTPS}
`,
		Was:     "port: 10259",
		Becomes: "port: 10261",
	},
	Checks: onCommandLines(findProbesAtOtherPorts),
}

func findProbesAtOtherPorts(d *rule.Document, line *commandLine) {
	secure := line.last("secure-port")
	// Another container of the pod may answer for the program.
	if secure == nil || line.container == nil || len(line.container.Parent.Children) > 1 {
		return
	}
	served, err := strconv.ParseInt(secure.value, 10, 32)
	if err != nil || served == 0 {
		return
	}
	reported := map[*tree.Node]bool{}
	for _, probe := range []string{"startupProbe", "livenessProbe", "readinessProbe"} {
		port := numberOf(line.container, line.container.Own(probe).Own("httpGet").Own("port"))
		asked, isNumber := port.Int()
		if !isNumber || asked == served || reported[port] {
			continue
		}
		reported[port] = true
		problem := runsOn(line.target)
		problem.Span = d.Place(port)
		problem.Message = "the probe asks at port " + port.Text() + ", but `--secure-port` is " + secure.value
		problem.Fixes = rule.Review("write "+rule.Show(secure.value), d.SetRaw(port, secure.value))
		d.Report(problem)
	}
}

// numberOf returns the node that gives a probe's port its number, which may be one of the container's named ports.
func numberOf(container, port *tree.Node) *tree.Node {
	if !port.IsString() {
		return port
	}
	for _, named := range container.Get("ports").Items() {
		if named.Get("name").Text() == port.Text() {
			return named.Own("containerPort")
		}
	}
	return nil
}
