package node

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// commandLine is what one program will be started with, wherever that is written.
type commandLine struct {
	// target is the program, in the releases that count.
	target    model.Target
	arguments []*argument
	// strays are the items of a container's command that are no flag, and no flag's value.
	strays []*tree.Node
	// container is the one that runs the program. It is nil in a kubeadm file.
	container *tree.Node
	// section is the map that holds kubeadm's extra arguments, such as `apiServer`. It is nil in a pod.
	section *tree.Node
}

// onCommandLines makes the checks that hand each command line of a document to a function.
func onCommandLines(visit func(*rule.Document, *commandLine)) []rule.Check {
	from := func(read func(*rule.Document, *tree.Node) *commandLine) func(*rule.Document, *tree.Node) {
		return func(d *rule.Document, n *tree.Node) {
			line := read(d, n)
			if line != nil {
				visit(d, line)
			}
		}
	}
	extraArgs := rule.Fields("extraArgs", "kubeletExtraArgs").ReadBy(model.Kubeadm)
	return []rule.Check{
		rule.ValueCheck{Of: extraArgs, Visit: from(readExtraArgs)},
		rule.ValueCheck{Of: rule.MapsOf("Container"), Visit: from(readContainer)},
	}
}

// last returns the argument that decides a flag's value, or nil.
func (c *commandLine) last(name string) *argument {
	for _, each := range slices.Backward(c.arguments) {
		if each.name == name {
			return each
		}
	}
	return nil
}

// lists reports whether one of some flags has an item, or gives it a value as in `Name=true`.
func (c *commandLine) lists(item string, flags ...string) bool {
	isItem := func(each part) bool { return each.text == item || strings.HasPrefix(each.text, item+"=") }
	return slices.ContainsFunc(c.arguments, func(each *argument) bool {
		return slices.Contains(flags, each.name) && slices.ContainsFunc(each.parts(), isItem)
	})
}

// readExtraArgs reads kubeadm's extra arguments, be they a map or a list of names and values.
func readExtraArgs(d *rule.Document, list *tree.Node) *commandLine {
	if len(list.Children) == 0 {
		return nil
	}
	program := component.OfSection[list.Parent.Name()]
	if program == "" {
		if list.Within("etcd") {
			d.LeaveOut("the flags of etcd")
		}
		return nil
	}
	target, isKnown := installed(d, program)
	if !isKnown {
		return nil
	}
	line := &commandLine{target: target, section: list.Parent}
	for entry := range d.Children(list) {
		name, value := entry.Key, entry
		if entry.Key == nil {
			name, value = entry.Own("name"), entry.Own("value")
		}
		// Another rule reports a name that is missing, or has dashes of its own.
		if entry.IsMerge() || name.Text() == "" || name.Kind != tree.Scalar || name.Value[0] == '-' {
			continue
		}
		each := &argument{name: name.Value, nameNode: name, entries: []*tree.Node{entry}}
		for text := range d.Strings(value) {
			each.value, each.valueNode = text.Value, text
		}
		line.add(each)
	}
	return line
}

// readContainer reads the command of a container that runs one of the programs.
func readContainer(d *rule.Document, container *tree.Node) *commandLine {
	command := container.Own("command").Items()
	if len(command) == 0 {
		return nil
	}
	program := model.Consumer(path.Base(command[0].Text()))
	if !slices.Contains(component.Programs, program) {
		return nil
	}
	target, isKnown := releaseOfImage(d, program, container.Get("image").Text())
	if !isKnown {
		return nil
	}
	line := &commandLine{target: target, container: container}
	items := slices.Concat(command[1:], container.Own("args").Items())
	for len(items) > 0 {
		items = items[line.takeItems(items):]
	}
	return line
}

// releaseOfImage goes by an image's tag, and otherwise by the releases of the cluster.
// It fails for a tag or a name of some other scheme: such a build may have flags of its own.
func releaseOfImage(d *rule.Document, program model.Consumer, image string) (model.Target, bool) {
	name, _, _ := strings.Cut(path.Base(image), "@")
	_, tag, _ := strings.Cut(name, ":")
	release, isRelease := model.ParseRelease(tag)
	switch {
	case isRelease && release/100 == 1:
		return inRelease(d, program, release)
	case isRelease || strings.HasPrefix(tag, "v0."):
		d.LeaveOut("the flags of " + rule.Show(image) + ", whose tag is no Kubernetes release")
		return model.Target{}, false
	}
	if image != "" && !isFilledInLater(image) && !strings.Contains(name, "kube") {
		d.LeaveOut("the flags of " + rule.Show(image) + ", which is not named as an image of Kubernetes")
		return model.Target{}, false
	}
	cluster := d.Range(model.Kubectl)
	return model.Target{Consumer: program, From: cluster.From, To: cluster.To}, true
}

// takeItems reads the next flag of a command as the programs do, and returns how many items that took.
func (c *commandLine) takeItems(items []*tree.Node) int {
	item := items[0]
	text := item.Text()
	if item.Kind != tree.Scalar || !item.IsString() || isFilledInLater(text[:min(len(text), 2)]) {
		return 1
	}
	written, value, hasValue := strings.Cut(text, "=")
	name, hasTwoDashes := strings.CutPrefix(written, "--")
	if written == "-v" {
		name, hasTwoDashes = "v", true
	}
	if !hasTwoDashes || name == "" || strings.ContainsAny(name, " \t") {
		c.strays = append(c.strays, item)
		return 1
	}
	each := &argument{name: name, nameNode: item, entries: items[:1]}
	each.beforeName = len(written) - len(name)
	takesNext := !hasValue && len(items) > 1 && !isSwitch(c.target.Consumer, name, items[1].Text())
	switch {
	case hasValue:
		each.value, each.valueNode, each.beforeValue = value, item, len(written)+1
	case takesNext:
		each.entries = items[:2]
		if items[1].Kind == tree.Scalar && items[1].IsString() {
			each.value, each.valueNode = items[1].Value, items[1]
		}
	}
	c.add(each)
	return len(each.entries)
}

// isSwitch reports whether a flag leaves the next item alone. Of an unknown flag, only that item can tell.
func isSwitch(program model.Consumer, name, next string) bool {
	flag := component.FlagOf(program, name)
	if flag.In == nil {
		return strings.HasPrefix(next, "-")
	}
	return flag.Type == component.Bool
}

func (c *commandLine) add(each *argument) {
	if isFilledInLater(each.name) {
		return
	}
	each.flag = component.FlagOf(c.target.Consumer, each.name)
	if isFilledInLater(each.value) {
		each.value, each.valueNode = "", nil
	}
	c.arguments = append(c.arguments, each)
}

// isFilledInLater reports whether a text holds a variable or a placeholder.
func isFilledInLater(text string) bool {
	return strings.Contains(text, "$") || strings.Contains(text, "{{") || opensPlaceholder(text)
}

// opensPlaceholder tells `<size>` from a threshold such as `<100Mi`.
func opensPlaceholder(text string) bool {
	rest, hasSign := strings.CutPrefix(text, "<")
	startsWithDigit := rest != "" && rest[0] >= '0' && rest[0] <= '9'
	return hasSign && (!startsWithDigit || strings.Contains(rest, ">"))
}
