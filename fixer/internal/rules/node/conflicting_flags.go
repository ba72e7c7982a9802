package node

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/model"
)

const bothAuthorizations = "--authorization-config can not be specified when --authorization-mode or"

// ConflictingFlags finds flags that the API server does not take together.
var ConflictingFlags = &rule.Rule{
	Name:    "conflicting-flags",
	Summary: "`--authorization-config` stands beside a flag that it replaces.",
	Explanation: "The file holds the whole chain of authorizers, so the API server exits if `--authorization-mode` " +
		"or an `--authorization-webhook-` flag is set too. The fix removes that flag.",
	Effects: []rule.Effect{rule.Refuses(model.APIServer, bothAuthorizations)},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + `apiServer:
  extraArgs:
  - name: authorization-mode
    value: Node,RBAC
  - name: authorization-config
    value: /etc/kubernetes/pki/authorization.yaml
`,
		Was: "  - name: authorization-mode\n    value: Node,RBAC\n",
	},
	Checks:        onCommandLines(findConflictingFlags),
	SelfContained: true,
}

func findConflictingFlags(d *rule.Document, line *commandLine) {
	file := line.last("authorization-config")
	if file == nil || file.value == "" || !file.flag.In.Has(line.target.To) {
		return
	}
	for _, each := range line.arguments {
		isReplaced := each.name == "authorization-mode" || strings.HasPrefix(each.name, "authorization-webhook-")
		if isReplaced && each.flag.In != nil {
			problem := exits(line.target, bothAuthorizations)
			problem.Span = each.namePlace(d)
			problem.Message = each.shown() + " cannot stand beside `--authorization-config`"
			problem.Fixes = rule.Review("remove it", each.remove(d))
			d.Report(problem)
		}
	}
}
