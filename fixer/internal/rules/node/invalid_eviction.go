package node

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/component"
	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidEviction follows ParseThresholdConfig, in the kubelet's eviction/helpers.go, in Kubernetes 1.25 to 1.37.
var InvalidEviction = &rule.Rule{
	Name:    "invalid-eviction",
	Summary: "An eviction setting has an unknown signal, an amount that the kubelet cannot use, or no grace period.",
	Explanation: "The kubelet exits on these, and `kubeadm init` waits for it. " +
		"A number with no unit is a warning: `10` is ten bytes, so the node runs out before anything is evicted.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubelet,
			"unsupported eviction signal",
			"grace period must be specified for the soft eviction threshold",
			"eviction percentage threshold",
			"eviction threshold … must be positive",
		),
	},
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "---\n" + sample.Kubelet + `evictionHard:
  memory.availble: 500Mi
`,
		Was:     "availble",
		Becomes: "available",
	},
	Checks: []rule.Check{onConfiguration(kubeletConfig, findInvalidEvictions)},
}

const (
	gracePeriods = "evictionSoftGracePeriod"
	// usualGracePeriod is the one in the kubelet's manual.
	usualGracePeriod = "1m30s"
	// leastUsefulBytes is far below any room that a node needs in order to go on working.
	leastUsefulBytes = 1 << 20

	containerFSSince model.Release = 129
)

var signals = []string{
	"memory.available", "allocatableMemory.available", "pid.available",
	"nodefs.available", "nodefs.inodesFree",
	"imagefs.available", "imagefs.inodesFree",
	"containerfs.available", "containerfs.inodesFree",
}

func findInvalidEvictions(c configuration) {
	checkSignals(c, "evictionHard", checkThreshold)
	checkSignals(c, "evictionSoft", checkThreshold)
	checkSignals(c, gracePeriods, checkGracePeriod)
	checkSignals(c, "evictionMinimumReclaim", checkReclaim)
	c.Separately(func() { findMissingGracePeriods(c) })
}

// checkSignals checks the keys of one map, and hands each value to a check.
func checkSignals(c configuration, field string, checkValue func(configuration, *tree.Node)) {
	tooOld := c.releasesBefore(containerFSSince)
	for _, entry := range c.entries(field) {
		says := "unsupported eviction signal " + entry.Name()
		switch {
		case !slices.Contains(signals, entry.Name()):
			c.refuseKey(entry, rule.Show(entry.Name())+" is not an eviction signal", says, signals)
		case strings.HasPrefix(entry.Name(), "containerfs.") && len(tooOld) > 0:
			problem := exitsIn(c.target, tooOld, says)
			problem.Span = c.Span(entry.Key)
			problem.Message = fmt.Sprintf("this signal exists only from Kubernetes %s on", containerFSSince)
			problem.Fixes = rule.Review("remove it", c.Remove(entry))
			c.Report(problem)
		case isSettled(entry):
			checkValue(c, entry)
		}
	}
}

func checkThreshold(c configuration, n *tree.Node) {
	if strings.HasSuffix(n.Value, "%") {
		percent, isValid := readPercentage(c, n)
		if isValid && (percent < 0 || percent > hundredPercent) {
			c.refuse(n, "a threshold lies between 0% and 100%", "eviction percentage threshold "+n.Name()+" must be")
		}
		return
	}
	amount, isValid := readAmount(c, n, notAQuantity)
	if !isValid {
		return
	}
	says := "eviction threshold " + n.Name() + " must be positive"
	countsBytes := strings.HasSuffix(n.Name(), ".available") && n.Name() != "pid.available"
	switch {
	case amount == 0:
		c.refuse(n, "a threshold is switched off with `0%`, and not with "+rule.Show(n.Value), says, "0%")
	case amount < 0:
		c.refuse(n, "a threshold cannot be negative", says)
	case countsBytes && amount < leastUsefulBytes:
		checkTinyThreshold(c, n, amount)
	}
}

// readPercentage returns the number before the percent sign. It reports a string that has none.
func readPercentage(c configuration, n *tree.Node) (float64, bool) {
	number := strings.TrimRight(n.Value, "%")
	percent, err := strconv.ParseFloat(number, 32)
	if err == nil {
		return percent, true
	}
	var better []string
	tidied := strings.NewReplacer(" ", "", ",", ".").Replace(number)
	_, tidiedErr := strconv.ParseFloat(tidied, 32)
	if tidiedErr == nil {
		better = []string{tidied + "%"}
	}
	c.refuse(n, rule.Show(n.Value)+" is not a percentage", err.Error(), better...)
	return 0, false
}

// checkTinyThreshold leaves a small amount alone where its unit shows that it was meant.
func checkTinyThreshold(c configuration, n *tree.Node, bytes float64) {
	number, unit := quantity.Split(n.Value)
	if !isBytesBySlip(unit) {
		return
	}
	better := []string{number + "Mi"}
	if unit == "" && bytes <= hundredPercent {
		better = []string{number + "%", number + "Mi"}
	}
	const format = "%s means %g bytes, so the node runs out before a pod is evicted"
	c.reportValue(runsOn(c.target), n, fmt.Sprintf(format, rule.Show(n.Value), bytes), better...)
}

func checkGracePeriod(c configuration, n *tree.Node) {
	period, err := time.ParseDuration(n.Value)
	if err != nil {
		message := rule.Show(n.Value) + " is not a duration such as `90s`"
		c.refuse(n, message, err.Error(), respellings(component.Duration, n.Value)...)
	} else if period < 0 {
		c.refuse(n, "a grace period cannot be negative", "invalid eviction grace period specified")
	}
}

func checkReclaim(c configuration, n *tree.Node) {
	if strings.HasSuffix(n.Value, "%") {
		percent, isValid := readPercentage(c, n)
		if isValid && percent <= 0 {
			says := "eviction percentage minimum reclaim " + n.Name() + " must be positive"
			c.refuse(n, "a percentage to reclaim must be above 0; for none, write `0` with no sign", says, "0")
		}
		return
	}
	amount, isValid := readAmount(c, n, notAQuantity)
	if isValid && amount < 0 {
		c.refuse(n, "an amount to reclaim cannot be negative", "negative eviction minimum reclaim specified")
	}
}

func findMissingGracePeriods(c configuration) {
	if c.mayGetElsewhere("eviction-soft") {
		return
	}
	periods := c.Need(c.root, gracePeriods)
	// A misspelt signal among the periods may be the one that is sought.
	isUnknown := func(entry *tree.Node) bool { return !slices.Contains(signals, entry.Name()) }
	if periods != nil && slices.ContainsFunc(periods.Entries(), isUnknown) {
		return
	}
	for _, entry := range c.entries("evictionSoft") {
		isOff := entry.Text() == "0%" || entry.Text() == "100%"
		if isOff || isUnknown(entry) || periods.Get(entry.Name()) != nil {
			continue
		}
		problem := exits(c.target, "grace period must be specified for the soft eviction threshold "+entry.Name())
		problem.Span = c.Span(entry.Key)
		problem.Message = "the soft threshold " + rule.Show(entry.Name()) + " has no period in `" + gracePeriods + "`"
		addition := c.Put(c.root, []string{gracePeriods}, tree.Pair(entry.Name(), usualGracePeriod))
		problem.Fixes = rule.Review("give it "+rule.Show(usualGracePeriod), addition)
		c.Report(problem)
	}
}
