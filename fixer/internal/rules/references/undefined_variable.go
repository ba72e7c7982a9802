package references

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UndefinedVariable finds a `$(NAME)` that the kubelet leaves as it is.
var UndefinedVariable = &rule.Rule{
	Name:    "undefined-variable",
	Summary: "A `$(NAME)` in a container misspells a variable, or stands above the one that it means.",
	Explanation: "The kubelet expands only the variables that are set above a value, and passes any other on as text. " +
		"One may also come from `envFrom` or from a Service, or be a shell's command, so a name alone is no finding.",
	Effects: accepted(),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    env:
    - {name: DB_HOST, value: db}
    - {name: DB_URL, value: "postgres://$(DB_HSOT)"}
`,
		Was:     "DB_HSOT",
		Becomes: "DB_HOST",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.MapsOf("Container").ReadBy(model.Kubectl), Visit: checkVariables}},
}

// variableUse matches `$(NAME)`, and also `$$`, which keeps the dollar after it from starting one.
var variableUse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\$|\$\(([A-Za-z_][\w.-]*)\)`) })

// scope is the variables of one container.
type scope struct {
	*rule.Document
	container *tree.Node
	names     []string
	// places holds the index of the first variable of each name.
	places map[string]int
}

func checkVariables(d *rule.Document, container *tree.Node) {
	variables := container.Get("env").Items()
	if d.Partial || len(variables) == 0 || !strings.Contains(d.Raw(container), "$(") {
		return
	}
	s := scope{Document: d, container: container, places: map[string]int{}}
	for i, variable := range variables {
		name := d.Need(variable, "name").Text()
		s.names = append(s.names, name)
		if _, isKnown := s.places[name]; !isKnown {
			s.places[name] = i
		}
	}
	for i, variable := range variables {
		if variable.Parent.Parent == container {
			for value := range d.Strings(variable, "value") {
				s.checkUses(value, i)
			}
		}
	}
	for _, key := range []string{"command", "args"} {
		for word := range d.Strings(container, key) {
			s.checkUses(word, len(variables))
		}
	}
}

// checkUses checks a text that sees the variables above some index.
func (s scope) checkUses(n *tree.Node, above int) {
	for _, match := range variableUse().FindAllStringSubmatch(n.Value, -1) {
		name := match[1]
		place, isSet := s.places[name]
		switch {
		case name == "" || isSet && place <= above:
		case isSet && s.container.Get("envFrom") == nil:
			s.reportLater(n, name, above, place)
			return
		case !isSet && s.reportMisspelt(n, name, s.names[:above]):
			return
		}
	}
}

func (s scope) reportLater(n *tree.Node, name string, own, place int) {
	problem := rule.Problem{
		Span:    s.Place(n),
		Message: rule.Show(name) + " is set only below this, so " + rule.Show("$("+name+")") + " stays as it is",
		Help:    "move it above",
	}
	variables := s.container.Get("env").Items()
	if !variables[own].InFlow() {
		user, used := s.Lines(variables[own]), s.Lines(variables[place])
		insertion := tree.Splice(user.Start, user.Start, s.Text[used.Start:used.End])
		moved := tree.Join(insertion, tree.Splice(used.Start, used.End, ""))
		problem.Fixes = rule.Review("move "+rule.Show(name)+" above", moved.Touching(variables[place]))
	}
	s.Report(problem)
}

func (s scope) reportMisspelt(n *tree.Node, name string, above []string) bool {
	// Among very many variables, one is near by chance.
	const mostVariables = 300
	if len(above) > mostVariables {
		return false
	}
	isSlip := func(known string) bool {
		isSameButForNumber := strings.Trim(name, "0123456789") == strings.Trim(known, "0123456789")
		return !isSameButForNumber && spell.Distance(name, known, 1) <= 1
	}
	index := slices.IndexFunc(above, isSlip)
	// A word in lower case is a shell's command, and `envFrom` may give any name.
	if index < 0 || name == strings.ToLower(name) || s.container.Get("envFrom") != nil {
		return false
	}
	meant := above[index]
	problem := rule.Problem{
		Span:    s.Place(n),
		Message: "no variable " + rule.Show(name) + " is set above this; the nearest is " + rule.Show(meant),
	}
	if at := strings.Index(s.Raw(n), "$("+name+")"); at >= 0 {
		start := s.Span(n).Start + at + len("$(")
		problem.Span = model.Span{Start: start, End: start + len(name)}
		problem.Fixes = rule.Review("write "+rule.Show(meant), tree.Splice(problem.Start, problem.End, meant).Touching(n))
	}
	s.Report(problem)
	return true
}
