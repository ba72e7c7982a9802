package node

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// mount is a place in a program's container that shows something from outside it.
type mount struct {
	writable bool
	// readOnly is the entry that keeps it from being written, where the file has one.
	readOnly *tree.Node
}

// mounts are those of one container, by path.
type mounts map[string]mount

// over returns the innermost mount that holds a path.
func (m mounts) over(name string) (mount, bool) {
	for name = path.Clean(name); ; name = path.Dir(name) {
		found, isMounted := m[name]
		if isMounted || name == "/" {
			return found, isMounted
		}
	}
}

// add records a mount, given its map in the file. It fails where the path is not known yet.
func (m mounts) add(d *rule.Document, written *tree.Node) bool {
	at := d.Need(written, "mountPath").Text()
	readOnly := d.Need(written, "readOnly")
	m[path.Clean(at)] = mount{writable: !readOnly.True(), readOnly: written.Own("readOnly")}
	return !isFilledInLater(at)
}

// mountsOf returns the mounts of a command line's container. It fails where they cannot all be known.
func mountsOf(d *rule.Document, line *commandLine) (mounts, bool) {
	all := mounts{}
	holder, key := line.container, "volumeMounts"
	if line.container == nil {
		holder, key = line.section, "extraVolumes"
		areKnown := all.addKubeadmsOwn(d, line.target.Consumer)
		if !areKnown {
			return nil, false
		}
	}
	for _, each := range d.Need(holder, key).Items() {
		if !all.add(d, each) {
			return nil, false
		}
	}
	return all, true
}

// caFolders are mounted into the API server and the controller manager, on a host that has them.
// Newer releases of kubeadm mount only two parts of /etc/pki.
var caFolders = []string{
	"/etc/ssl/certs",
	"/etc/pki",
	"/etc/ca-certificates",
	"/usr/share/ca-certificates",
	"/usr/local/share/ca-certificates",
}

// addKubeadmsOwn adds what kubeadm mounts by itself. It fails where one of those paths is not known yet.
func (m mounts) addKubeadmsOwn(d *rule.Document, program model.Consumer) bool {
	if program == model.Scheduler {
		m["/etc/kubernetes/scheduler.conf"] = mount{}
		return true
	}
	own := append([]string{cmp.Or(d.Need(d.Root, "certificatesDir").Text(), "/etc/kubernetes/pki")}, caFolders...)
	if program == model.ControllerManager {
		own = append(own, "/etc/kubernetes/controller-manager.conf")
	} else {
		for _, field := range []string{"caFile", "certFile", "keyFile"} {
			own = append(own, path.Dir(d.Need(d.Root, "etcd", "external", field).Text()))
		}
	}
	for _, name := range own {
		m[path.Clean(name)] = mount{}
	}
	return !isFilledInLater(strings.Join(own, " "))
}

// hostPath is something of the host that is to be mounted at the same path.
type hostPath struct {
	path             string
	isFile, writable bool
}

// addMount returns the change that mounts a path of the host into a command line's container.
func addMount(d *rule.Document, line *commandLine, wanted hostPath) tree.Change {
	at := tree.Spell(wanted.path)
	typ := "DirectoryOrCreate"
	if wanted.isFile {
		typ = "File"
	}
	var readOnly []tree.Draft
	if !wanted.writable {
		readOnly = []tree.Draft{tree.Pair("readOnly", "true")}
	}
	if line.container == nil {
		name := tree.Pair("name", volumeName(wanted.path, line.section.Get("extraVolumes")))
		entries := append([]tree.Draft{name, tree.Pair("hostPath", at), tree.Pair("mountPath", at)}, readOnly...)
		return addItem(d, line.section, "extraVolumes", append(entries, tree.Pair("pathType", typ)))
	}
	pod := line.container.Parent.Parent
	name := tree.Pair("name", volumeName(wanted.path, pod.Get("volumes")))
	source := tree.Nest("hostPath", tree.Pair("path", at), tree.Pair("type", typ))
	return tree.Join(
		addItem(d, line.container, "volumeMounts", append([]tree.Draft{name, tree.Pair("mountPath", at)}, readOnly...)),
		addItem(d, pod, "volumes", []tree.Draft{name, source}),
	)
}

// addItem appends a map to the list under a key, and writes the key if it is absent.
func addItem(d *rule.Document, parent *tree.Node, key string, entries []tree.Draft) tree.Change {
	item := tree.Nest("", entries...)
	list := parent.Own(key)
	if list == nil {
		return d.Append(parent, tree.Sequence(key, item))
	}
	return d.Append(list, item)
}

// volumeName makes a name of a path that none of some volumes has.
func volumeName(from string, volumes *tree.Node) string {
	const longest = 50
	words := strings.FieldsFunc(strings.ToLower(from), func(char rune) bool {
		return (char < 'a' || char > 'z') && (char < '0' || char > '9')
	})
	base := strings.Join(words, "-")
	base = cmp.Or(strings.TrimLeft(base[max(0, len(base)-longest):], "-"), "host")
	taken := map[string]bool{}
	for _, volume := range volumes.Items() {
		taken[volume.Get("name").Text()] = true
	}
	name := base
	for number := 2; taken[name]; number++ {
		name = base + "-" + strconv.Itoa(number)
	}
	return tree.Spell(name)
}
