package node

import (
	"slices"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file holds the settings that need another one, or rule it out. They belong to conflicting-settings.

// cgroupSetting is the field, and the flag, that name the cgroup of a reservation.
type cgroupSetting struct{ field, flag string }

// reservedCgroups holds the setting that each kind of enforcement needs.
var reservedCgroups = map[string]cgroupSetting{
	"system-reserved": {"systemReservedCgroup", "system-reserved-cgroup"},
	"kube-reserved":   {"kubeReservedCgroup", "kube-reserved-cgroup"},
}

func findMissingCgroups(c configuration) {
	for _, n := range c.texts("enforceNodeAllocatable") {
		cgroup, isNeeded := reservedCgroups[strings.TrimSuffix(n.Value, "-compressible")]
		if !isNeeded || c.Need(c.root, cgroup.field).Text() != "" {
			continue
		}
		if c.mayGetElsewhere(cgroup.flag, "enforce-node-allocatable") {
			continue
		}
		problem := exits(c.target, cgroup.field+" (…) must be specified when")
		problem.Help = "name the cgroup there, or take this item out"
		c.reportValue(problem, n, "to enforce "+rule.Show(n.Value)+" the kubelet needs "+rule.Show(cgroup.field))
	}
}

func findMissingCgroupRoot(c configuration) {
	for _, n := range c.texts("systemCgroups") {
		if c.Need(c.root, "cgroupRoot").Text() == "" && !c.mayGetElsewhere("cgroup-root") {
			const says = "was specified and cgroupRoot (--cgroup-root) was not specified"
			c.refuse(n, "`systemCgroups` needs a `cgroupRoot`, such as `/`", says)
		}
	}
}

// findEnforcementWithoutCgroups reports `cgroupsPerQOS: false` beside any enforcement. By default that is `pods`.
func findEnforcementWithoutCgroups(c configuration) {
	perClass := c.at("cgroupsPerQOS")
	if perClass == nil || perClass.Class != tree.Bool || perClass.True() {
		return
	}
	enforced := c.Need(c.root, "enforceNodeAllocatable")
	isEnforcement := func(n *tree.Node) bool { return n.Text() != "none" }
	enforces := enforced.IsNull() || slices.ContainsFunc(enforced.Items(), isEnforcement)
	if enforces && !c.mayGetElsewhere("enforce-node-allocatable", "cgroups-per-qos") {
		const message = "`enforceNodeAllocatable`, which is `[pods]` by default, needs these cgroups"
		c.refuse(perClass, message, "cgroupsPerQOS (--cgroups-per-qos)")
	}
}

// findUnreservedCPUs is tentative, since a reservation that depends on the machine is often passed as a flag.
func findUnreservedCPUs(c configuration) {
	policy := c.at("cpuManagerPolicy")
	if policy.Text() != "static" || c.mayGetElsewhere("kube-reserved", "system-reserved", "reserved-cpus") {
		return
	}
	for _, path := range []string{"kubeReserved.cpu", "systemReserved.cpu", "reservedSystemCPUs"} {
		if !c.Need(c.root, strings.Split(path, ".")...).IsEmpty() {
			return
		}
	}
	problem := exits(c.target, "unable to determine reserved CPU resources for static policy")
	problem.Tentative = true
	problem.Help = "set `cpu` under `kubeReserved` or `systemReserved`, or set `reservedSystemCPUs`"
	c.reportValue(problem, policy, "the `static` policy needs some CPU to be reserved")
}

func findReservedCPUsWithCgroup(c configuration) {
	if len(c.texts("reservedSystemCPUs")) == 0 {
		return
	}
	for _, n := range slices.Concat(c.texts("systemReservedCgroup"), c.texts("kubeReservedCgroup")) {
		c.refuse(n, rule.Show(n.Name())+" cannot go with `reservedSystemCPUs`", "can't use reservedSystemCPUs")
	}
}

func findTwoShutdownPlans(c configuration) {
	if len(c.at("shutdownGracePeriodByPodPriority").Items()) == 0 {
		return
	}
	for _, n := range c.texts("shutdownGracePeriod") {
		period, err := time.ParseDuration(n.Value)
		if err == nil && period > 0 {
			const message = "`shutdownGracePeriod` cannot go with `shutdownGracePeriodByPodPriority`"
			c.refuse(n, message, "Cannot specify both shutdownGracePeriodByPodPriority")
		}
	}
}

// findWordAmongOthers reports a word that must be the only item of its list.
func findWordAmongOthers(c configuration, list, word, says string) {
	items := c.texts(list)
	for _, n := range items {
		if n.Value == word && len(items) > 1 {
			c.refuse(n, rule.Show(word)+" must be the only item of "+rule.Show(list), says)
		}
	}
}

// interfaceFields names the field of `detectLocal` that each way to know local traffic needs.
var interfaceFields = map[string]string{
	"BridgeInterface":     "bridgeInterface",
	"InterfaceNamePrefix": "interfaceNamePrefix",
}

func findMissingInterface(c configuration) {
	for _, n := range c.texts("detectLocalMode") {
		field := interfaceFields[n.Value]
		if field != "" && c.Need(c.root, "detectLocal", field).Text() == "" && !c.Partial {
			c.refuse(n, "this mode needs "+rule.Show("detectLocal."+field), `Invalid value: "": must not be empty`)
		}
	}
}
