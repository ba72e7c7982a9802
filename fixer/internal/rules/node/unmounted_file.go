package node

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

const (
	noSuchFile = "no such file or directory"
	isReadOnly = "read-only file system"
)

// UnmountedFile finds a file that a program is told to use, and cannot reach.
var UnmountedFile = &rule.Rule{
	Name:    "unmounted-file",
	Summary: "A flag names a file that is not mounted into the program's container, or a log under a read-only mount.",
	Explanation: "The control plane runs in containers, and kubeadm mounts little more than its certificates. " +
		"A file that is there on the host is then missing for the program. The fix adds the mount.",
	Effects: []rule.Effect{
		rule.Refuses(model.APIServer, "open …: "+noSuchFile, isReadOnly),
		rule.Refuses(model.ControllerManager, "open …: "+noSuchFile),
		rule.Refuses(model.Scheduler, "open …: "+noSuchFile),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: audit-policy-file
    value: /etc/kubernetes/audit/policy.yaml
`,
		Was: "policy.yaml\n",
		Becomes: `policy.yaml
  extraVolumes:
  - name: etc-kubernetes-audit
    hostPath: /etc/kubernetes/audit
    mountPath: /etc/kubernetes/audit
    readOnly: true
    pathType: DirectoryOrCreate
`,
	},
	Checks: onCommandLines(findUnmountedFiles),
}

// fileEndings tell the flags that name a file to read.
var fileEndings = []string{"-file", "config", "file", "-certificate", "-key", "-authority"}

func namesFile(each *argument) bool {
	endsSo := func(ending string) bool { return strings.HasSuffix(each.name, ending) }
	return each.flag.In != nil && each.flag.Type != component.Bool && slices.ContainsFunc(fileEndings, endsSo)
}

func namesLog(each *argument) bool { return each.name == "audit-log-path" || each.name == "log-file" }

func findUnmountedFiles(d *rule.Document, line *commandLine) {
	// The kubelet runs on the host itself. A part of a pod may get its mounts from elsewhere.
	if line.target.Consumer == model.Kubelet || d.Partial {
		return
	}
	mounted, areKnown := mountsOf(d, line)
	if !areKnown {
		return
	}
	c := mountChecker{Document: d, line: line, mounted: mounted, fixes: map[hostPath][]*rule.Fix{}}
	for _, each := range line.arguments {
		if !path.IsAbs(each.value) || isAlwaysThere(each.value) || !each.flag.In.Has(line.target.To) {
			continue
		}
		if namesLog(each) {
			c.checkLog(each)
		} else if namesFile(each) {
			c.checkInput(each)
		}
	}
}

// isAlwaysThere reports whether the runtime or the kubelet provides a path, or the image: it has the public roots.
func isAlwaysThere(name string) bool {
	provided := []string{"/dev/", "/proc/", "/var/run/secrets/", "/run/secrets/", "/etc/ssl/certs/ca-certificates.crt"}
	return slices.ContainsFunc(provided, func(folder string) bool { return strings.HasPrefix(name, folder) })
}

type mountChecker struct {
	*rule.Document
	line    *commandLine
	mounted mounts
	// fixes holds the fix for each path, so that two files in one folder share it.
	fixes map[hostPath][]*rule.Fix
}

func (c mountChecker) checkInput(each *argument) {
	_, isMounted := c.mounted.over(each.value)
	if isMounted {
		return
	}
	// A folder near the root, such as /etc/kubernetes, holds much that the program must not see.
	const fewestLevels = 3
	wanted := hostPath{path: path.Dir(each.value)}
	if strings.Count(wanted.path, "/") < fewestLevels {
		wanted = hostPath{path: path.Clean(each.value), isFile: true}
	}
	problem := exits(c.line.target, "open "+each.value+": "+noSuchFile)
	problem.Message = rule.Show(each.value) + " is not mounted into the container of " + string(c.line.target.Consumer)
	c.report(problem, each, wanted)
}

func (c mountChecker) checkLog(each *argument) {
	over, isMounted := c.mounted.over(each.value)
	if over.writable {
		return
	}
	wanted := hostPath{path: path.Dir(each.value), writable: true}
	if !isMounted && each.name == "audit-log-path" && c.line.last("audit-policy-file") == nil {
		return // with no policy no event is recorded, so none is lost
	}
	if !isMounted {
		problem := runsOn(c.line.target)
		problem.Message = rule.Show(each.value) +
			" is not mounted, so the log stays in the container and is lost with it"
		c.report(problem, each, wanted)
		return
	}
	problem := exits(c.line.target, "open "+each.value+": "+isReadOnly)
	problem.Message = rule.Show(each.value) + " lies under a read-only mount"
	if over.readOnly != nil {
		problem.Fixes = rule.Review("make that mount writable", c.SetRaw(over.readOnly, "false"))
	}
	c.report(problem, each, wanted)
}

// report offers to mount a path, unless the problem has a fix already.
func (c mountChecker) report(problem rule.Problem, each *argument, wanted hostPath) {
	problem.Span = each.wholeValue(c.Document)
	// A patch may add the mount, and some other image may hold the file.
	problem.Unconfirmed = c.PatchesPods || c.line.container != nil && !c.runsOwnImage()
	_, isTaken := c.mounted[wanted.path]
	// A workload may run on any node, so a path of the host is no likely source.
	isOnOneNode := c.line.container == nil || c.ObjectAt(each.valueNode.Start).Is("Pod")
	switch {
	case problem.Fixes != nil:
		c.Report(problem)
		return
	case isTaken || !isOnOneNode || wanted.path == "/":
		problem.Help = "mount it, or name a path that is mounted"
	case c.fixes[wanted] == nil:
		c.fixes[wanted] = rule.Review("mount "+rule.Show(wanted.path), addMount(c.Document, c.line, wanted))
	}
	problem.Fixes = c.fixes[wanted]
	c.Report(problem)
}

// runsOwnImage reports whether the container's image is named as Kubernetes names it, and so holds no configuration.
func (c mountChecker) runsOwnImage() bool {
	return strings.HasPrefix(path.Base(c.line.container.Get("image").Text()), string(c.line.target.Consumer))
}
