package describe

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// mention is a node that names a flag of one of a node's programs, or gives its value.
type mention struct {
	program model.Consumer
	name    string
	// isValue is true where the node holds the value alone, and dashes are what stands before a name there.
	isValue bool
	dashes  string
}

// flagAt finds the flag that a node is about: in a container's command, or among kubeadm's extra arguments.
func flagAt(n *tree.Node) (mention, bool) {
	list := n.Parent
	if n.Key == nil && (list.Name() == "command" || list.Name() == "args") {
		command := list.Parent.Own("command").Items()
		name, hasDashes := strings.CutPrefix(n.Text(), "--")
		if len(command) == 0 || !hasDashes {
			return mention{}, false
		}
		name, _, _ = strings.Cut(name, "=")
		program := model.Consumer(path.Base(command[0].Text()))
		return mention{program: program, name: name, dashes: "--"}, slices.Contains(component.Programs, program)
	}
	found := mention{name: n.Name(), isValue: true}
	if list.Parent.Is(tree.List) {
		found.name, found.isValue = list.Own("name").Text(), n.Name() != "name"
		list = list.Parent
	}
	if list.Name() != "extraArgs" && list.Name() != "kubeletExtraArgs" {
		return mention{}, false
	}
	found.program = component.OfSection[list.Parent.Name()]
	return found, found.program != ""
}

var flagTypes = map[component.Type]string{
	component.Bool:     "true or false",
	component.Int:      "an integer",
	component.Number:   "a number",
	component.Duration: "a duration",
	component.IP:       "an IP address",
	component.String:   "a string",
	component.Strings:  "a list, parted by commas",
}

// describeFlag adds what is known of the flag that a node is about, if it is about one.
func describeFlag(n *tree.Node, described *Field) {
	found, isFlag := flagAt(n)
	if !isFlag {
		return
	}
	all := found.program.Releases()
	flag := component.FlagOf(found.program, found.name)
	switch {
	case !found.isValue:
		described.Suggestions = nil
		for _, name := range component.FlagNames(found.program, all[len(all)-1]) {
			described.Suggestions = append(described.Suggestions, found.dashes+name)
		}
	case flag.Type == component.Bool:
		described.Suggestions = []string{`"true"`, `"false"`}
	}
	if flag.In == nil {
		return
	}
	takes, isKnown := flagTypes[flag.Type]
	if !isKnown {
		takes = "a value in a form of its own"
	}
	described.Flag = fmt.Sprintf("--%s of %s takes %s; in %s", found.name, found.program, takes, model.Ranges(flag.In, all))
}
