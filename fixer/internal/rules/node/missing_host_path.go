package node

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const typeCheckFailed = "hostPath type check failed"

// MissingHostPath finds a path that this machine does not have as the file says.
var MissingHostPath = &rule.Rule{
	Name:    "missing-host-path",
	Summary: "With `--on-node`: a mounted path, or a file that a flag names, is missing here or has another type.",
	Explanation: "The kubelet does not start a pod whose host path has the wrong type, and a program exits on a file " +
		"that is not there. Each flag is followed through the mounts to the file on this machine.",
	Effects: []rule.Effect{rule.Refuses(model.Kubelet, typeCheckFailed)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraVolumes:
  - {name: tokens, hostPath: /etc/tokens.csv, mountPath: /etc/tokens.csv, pathType: Directory}
`,
		Was:     "Directory",
		Becomes: "File",
		Beside:  map[string]string{"etc/tokens.csv": ""},
		OnNode:  true,
	},
	Checks: onThisNode(findMissingHostPaths),
}

func findMissingHostPaths(h here) {
	for _, n := range h.Nodes {
		switch n.TypeName() {
		case "HostPathMount":
			checkHostPath(h, n.Own("hostPath"), n.Own("pathType"))
		case "HostPathVolumeSource":
			checkHostPath(h, n.Own("path"), n.Own("type"))
		}
	}
	for _, line := range h.commandLines() {
		sources := sourcesOf(h, line)
		for _, each := range line.arguments {
			followFile(h, line, each, sources)
		}
	}
}

// hostTypes maps each type that a volume may demand to the mode of such a file.
var hostTypes = map[string]fs.FileMode{
	"File":        0,
	"Directory":   fs.ModeDir,
	"Socket":      fs.ModeSocket,
	"CharDevice":  fs.ModeDevice | fs.ModeCharDevice,
	"BlockDevice": fs.ModeDevice,
}

func typeOf(info fs.FileInfo) string {
	for name, mode := range hostTypes {
		if info.Mode().Type() == mode {
			return name
		}
	}
	return "pipe"
}

func checkHostPath(h here, at, typ *tree.Node) {
	wanted, mayCreate := strings.CutSuffix(typ.Text(), "OrCreate")
	_, isDemanded := hostTypes[wanted]
	if !isDemanded || !isHostPath(at.Text()) {
		return
	}
	info, known := h.look(at.Text(), h.Place(at))
	problem := exits(h.kubelet(), typeCheckFailed)
	switch {
	case known && info == nil && !mayCreate:
		problem.Span = h.Place(at)
		problem.Message = rule.Show(at.Text()) + " does not exist on this machine"
		problem.Help = "create it before the pod starts"
		problem.Askable = true
		h.report(problem)
	case info != nil && typeOf(info) != wanted:
		problem.Span = h.Place(typ)
		problem.Message = rule.Show(at.Text()) + " is a " + typeOf(info) + " on this machine, and no " + wanted
		problem.Fixes = rule.OfferValues(h.Document, typ, typeOf(info))
		h.report(problem)
	}
}

// sourcesOf maps each path in a program's container to the path of the host that is mounted there.
// The source is "" for any other kind of volume.
func sourcesOf(h here, line *commandLine) map[string]string {
	sources := map[string]string{}
	switch {
	case line.container != nil:
		volumes := map[string]string{}
		for _, volume := range line.container.Parent.Parent.Get("volumes").Items() {
			volumes[volume.Get("name").Text()] = volume.Get("hostPath", "path").Text()
		}
		for _, each := range line.container.Get("volumeMounts").Items() {
			source := volumes[each.Get("name").Text()]
			if source != "" {
				source = path.Join(source, each.Get("subPath").Text())
			}
			sources[path.Clean(each.Get("mountPath").Text())] = source
		}
	case line.target.Consumer == model.Kubelet:
		sources["/"] = "/"
	default:
		own := mounts{}
		own.addKubeadmsOwn(h.Document, line.target.Consumer)
		for at := range own {
			sources[at] = at
		}
		for _, each := range line.section.Get("extraVolumes").Items() {
			sources[path.Clean(each.Get("mountPath").Text())] = each.Get("hostPath").Text()
		}
	}
	return sources
}

// onHost returns the path on the host of a file in a container, or "".
func onHost(name string, sources map[string]string) string {
	name = path.Clean(name)
	for above := name; ; above = path.Dir(above) {
		source, isMounted := sources[above]
		if isMounted && isHostPath(source) {
			return path.Join(source, strings.TrimPrefix(name, above))
		}
		if isMounted || above == "/" {
			return ""
		}
	}
}

// followFile looks for the file that a flag names, and has it checked too if it is configuration.
func followFile(h here, line *commandLine, each *argument, sources map[string]string) {
	if !namesFile(each) || !isHostPath(each.value) {
		return
	}
	name := onHost(each.value, sources)
	if name == "" {
		return
	}
	info, known := h.look(name, each.wholeValue(h.Document))
	isFile := info != nil && !info.IsDir()
	if isFile && slices.Contains([]string{".yaml", ".yml", ".json", ".conf"}, path.Ext(name)) {
		h.file.Follow(name)
	}
	if isFile || !known || line.section != nil && isWrittenByKubeadm(name) {
		return
	}
	problem := exits(line.target, "open "+each.value+": "+noSuchFile)
	problem.Message = each.shown() + " leads to " + rule.Show(name) + ", which does not exist on this machine"
	if info != nil {
		problem = exits(line.target, "read "+each.value+": is a directory")
		problem.Message = each.shown() + " leads to " + rule.Show(name) + ", which is a folder on this machine"
	}
	problem.Span = each.wholeValue(h.Document)
	problem.Help = "put the file there, or name the right one"
	h.report(problem)
}

// isWrittenByKubeadm reports whether a file is of a sort that kubeadm makes itself, and so need not be there yet.
func isWrittenByKubeadm(name string) bool {
	isCredential := slices.Contains([]string{".crt", ".key", ".pub", ".conf"}, path.Ext(name))
	return isCredential && strings.HasPrefix(name, "/etc/kubernetes/") || strings.HasPrefix(name, "/var/lib/kubelet/")
}
