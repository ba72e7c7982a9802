package kubeadm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file checks the lists of what a command is to leave out: `skipPhases` and `ignorePreflightErrors`.
// `kubeadm config validate` reads neither, but the command stops at a wrong one before it does anything.

const (
	badPhase       = "invalid phase name"
	allAmongOthers = "don't specify individual checks if 'all' is used"
	allInFile      = "'all' cannot be used in configuration file"

	lastToRefuseAll = 127
)

// command is one of kubeadm's commands that run in phases, from cmd/kubeadm/app/cmd.
type command struct {
	name string
	// since is the first release in which it reads `skipPhases`, where the field is older.
	since model.Release
	// phases are in the order in which they run. Of the sub-phases, only the add-ons are listed.
	phases []string
	// later gives the first release of each phase that the command did not always have.
	later map[string]model.Release
}

var (
	initCommand = command{
		name: "kubeadm init",
		phases: []string{
			"preflight", "certs", "kubeconfig", "etcd", "control-plane", "kubelet-start", "wait-control-plane",
			"upload-config", "upload-certs", "mark-control-plane", "bootstrap-token", "kubelet-finalize",
			"addon", "addon/all", "addon/coredns", "addon/kube-proxy", "show-join-command",
		},
		later: map[string]model.Release{"show-join-command": 126},
	}
	joinCommand = command{
		name: "kubeadm join",
		phases: []string{
			"preflight", "control-plane-prepare", "check-etcd", "kubelet-start", "etcd-join",
			"kubelet-wait-bootstrap", "control-plane-join", "wait-control-plane",
		},
		later: map[string]model.Release{"wait-control-plane": 130, "etcd-join": 131, "kubelet-wait-bootstrap": 131},
	}
	resetCommand = command{
		name:   "kubeadm reset",
		phases: []string{"preflight", "remove-etcd-member", "cleanup-node"},
	}
	upgradeApplyCommand = command{
		name:  "kubeadm upgrade apply",
		since: 132,
		phases: []string{
			"preflight", "control-plane", "upload-config", "kubeconfig", "kubelet-config", "bootstrap-token",
			"addon", "addon/all", "addon/coredns", "addon/kube-proxy", "post-upgrade",
		},
	}
	upgradeNodeCommand = command{
		name: "kubeadm upgrade node",
		phases: []string{
			"preflight", "control-plane", "kubeconfig", "kubelet-config",
			"addon", "addon/all", "addon/coredns", "addon/kube-proxy", "post-upgrade",
		},
		later: map[string]model.Release{"addon": 132, "post-upgrade": 132},
	}
)

func phaseCheck(kind, path string, c command) rule.ValueCheck {
	return stringCheck(kind, c.checkPhase, path)
}

// checkPhase leaves the sub-phases of all but the add-ons alone, since those change between releases.
func (c command) checkPhase(d *rule.Document, n *tree.Node) {
	phase, _, _ := strings.Cut(n.Value, "/")
	name := phase
	if phase == "addon" {
		name = n.Value
	}
	if !slices.Contains(c.phases, name) {
		c.reportUnknownPhase(d, n)
		return
	}
	first := c.later[phase]
	if first > 0 {
		problem := badValue(d, n, fmt.Sprintf("`%s` has the phase `%s` only from %s on", c.name, phase, first))
		problem.Effects = []rule.Effect{rule.Rejects(model.Kubeadm, badPhase).Between(0, first-1)}
		d.Report(problem)
	}
}

// reportUnknownPhase offers no safe fix: a phase that is named rightly is skipped, and that changes the cluster.
func (c command) reportUnknownPhase(d *rule.Document, n *tree.Node) {
	var problem rule.Problem
	asAddon := "addon/" + n.Value
	if slices.Contains(c.phases, asAddon) {
		problem = betterValue(d, n, rule.Show(n.Value)+" is a part of the phase `addon`", asAddon, false)
	} else {
		near := cmp.Or(spell.Near(n.Value, c.phases)...)
		problem = betterValue(d, n, rule.Show(n.Value)+" is not a phase of "+rule.Show(c.name), near, false)
		problem.Help = "use " + rule.OneOf(c.phases)
	}
	if c.since > 0 {
		d.Report(refusedFrom(c.since, badPhase, problem))
		return
	}
	d.Report(refused(badPhase, problem))
}

func checkIgnoredErrors(d *rule.Document, list *tree.Node) {
	var all *tree.Node
	hasOthers := false
	for n := range d.Strings(list) {
		if strings.EqualFold(n.Value, "all") {
			all = n
		} else {
			hasOthers = true
		}
	}
	if all == nil {
		return
	}
	if hasOthers {
		d.Report(refused(allAmongOthers, rule.Problem{
			Span:    d.Place(all),
			Message: "`all` cannot stand beside the names of checks",
			Help:    "keep either `all` or the others",
		}))
		return
	}
	d.Report(rule.Problem{
		Span:    d.Place(all),
		Message: "kubeadm takes `all` in a file only from 1.28 on",
		Help:    "pass `--ignore-preflight-errors=all` instead",
		Effects: []rule.Effect{rule.Rejects(model.Kubeadm, allInFile).Between(0, lastToRefuseAll)},
	})
}
