package node

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// ConflictingSettings follows each program's apis/config/validation, and its defaults, in Kubernetes 1.25 to 1.37.
var ConflictingSettings = &rule.Rule{
	Name:    "conflicting-settings",
	Summary: "Two settings of the kubelet or of kube-proxy disagree, or one disagrees with the other's default.",
	Explanation: "The program exits. A setting that is left out still counts: `imageGCHighThresholdPercent: 70` " +
		"is refused, since the low threshold is 80 by default. Where both are written, the fix swaps them.",
	Effects: []rule.Effect{
		rule.Refuses(model.Kubelet,
			"must be less than imageGCHighThresholdPercent",
			"must be <= shutdownGracePeriod",
			"must be greater than imageMinimumGCAge",
			"ReservedCgroup (…) must be specified when",
		),
		rule.Refuses(model.KubeProxy, "must be greater than or equal to …MinSyncPeriod"),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "---\n" + sample.Kubelet + `imageGCHighThresholdPercent: 60
imageGCLowThresholdPercent: 75
`,
		Was:     "60\nimageGCLowThresholdPercent: 75",
		Becomes: "75\nimageGCLowThresholdPercent: 60",
	},
	Checks: []rule.Check{
		onConfiguration(kubeletConfig, findKubeletConflicts),
		onConfiguration(proxyConfig, findProxyConflicts),
	},
}

// orderedPair is two settings of which one must not exceed the other.
type orderedPair struct {
	low, high               string
	lowDefault, highDefault string
	mayBeEqual              bool
	// read returns what a text stands for. It fails where the pair is not compared, or another rule speaks.
	read func(text string) (int64, bool)
	says string
	// flags are those of the kubelet that override either setting.
	flags []string
}

var kubeletPairs = []orderedPair{
	{
		low:         "imageGCLowThresholdPercent",
		high:        "imageGCHighThresholdPercent",
		lowDefault:  "80",
		highDefault: "85",
		read:        readPercent,
		says:        "must be less than imageGCHighThresholdPercent",
		flags:       []string{"image-gc-low-threshold", "image-gc-high-threshold"},
	},
	{
		low:         "shutdownGracePeriodCriticalPods",
		high:        "shutdownGracePeriod",
		lowDefault:  "0s",
		highDefault: "0s",
		mayBeEqual:  true,
		read:        readPeriod,
		says:        "must be <= shutdownGracePeriod",
	},
	{
		// By default there is no greatest age, and so nothing to compare.
		low:        "imageMinimumGCAge",
		high:       "imageMaximumGCAge",
		lowDefault: "2m",
		read:       readPeriod,
		says:       "must be greater than imageMinimumGCAge",
		flags:      []string{"minimum-image-ttl-duration"},
	},
}

func findKubeletConflicts(c configuration) {
	for _, pair := range kubeletPairs {
		c.Separately(func() { comparePair(c, pair) })
	}
	checks := []func(configuration){
		findMissingCgroups,
		findMissingCgroupRoot,
		findEnforcementWithoutCgroups,
		findUnreservedCPUs,
		findReservedCPUsWithCgroup,
		findTwoShutdownPlans,
		compareImagePulls,
	}
	for _, check := range checks {
		c.Separately(func() { check(c) })
	}
	findWordAmongOthers(c, "enforceNodeAllocatable", "none", "may not contain additional enforcements")
}

func findProxyConflicts(c configuration) {
	c.Separately(func() { findMissingInterface(c) })
	c.Separately(func() { compareSyncPeriods(c) })
	findWordAmongOthers(c, "nodePortAddresses", "primary", "can't use both 'primary' and CIDRs")
}

func compareSyncPeriods(c configuration) {
	// For IPVS, only some releases have a least period by default.
	leastPeriod := "1s"
	if proxyMode(c) == "ipvs" {
		leastPeriod = "0s"
	}
	comparePair(c, orderedPair{
		low:         proxyMode(c) + ".minSyncPeriod",
		high:        proxyMode(c) + ".syncPeriod",
		lowDefault:  leastPeriod,
		highDefault: "30s",
		mayBeEqual:  true,
		read:        readPeriod,
		says:        "must be greater than or equal to …MinSyncPeriod",
	})
}

func comparePair(c configuration, pair orderedPair) {
	lowNode, lowText := valueOrDefault(c, pair.low, pair.lowDefault)
	highNode, highText := valueOrDefault(c, pair.high, pair.highDefault)
	low, hasLow := pair.read(lowText)
	high, hasHigh := pair.read(highText)
	isInOrder := low < high || low == high && pair.mayBeEqual
	restsOnDefault := lowNode == nil || highNode == nil
	if !hasLow || !hasHigh || isInOrder || c.hasFlag(pair.flags...) || restsOnDefault && c.Partial {
		return
	}
	relation := " must be less than "
	if pair.mayBeEqual {
		relation = " must not exceed "
	}
	problem := exits(c.target, pair.says)
	if lowNode != nil && highNode != nil && low != high {
		swap := tree.Join(c.SetRaw(lowNode, c.Raw(highNode)), c.SetRaw(highNode, c.Raw(lowNode)))
		problem.Fixes = rule.Review("swap the two values", swap)
	}
	message := describe(pair.low, lowNode, lowText) + relation + describe(pair.high, highNode, highText)
	c.reportValue(problem, cmp.Or(lowNode, highNode), message)
}

// valueOrDefault returns no node where the default holds. A zero duration, as kubeadm prints it, asks for that.
func valueOrDefault(c configuration, path, fallback string) (*tree.Node, string) {
	n := c.Need(c.root, strings.Split(path, ".")...)
	if n.IsNull() {
		return nil, fallback
	}
	period, isPeriod := readPeriod(n.Resolve().Value)
	if n.IsString() && isPeriod && period == 0 {
		return nil, fallback
	}
	return n, n.Resolve().Value
}

func describe(path string, n *tree.Node, text string) string {
	if n == nil {
		return fmt.Sprintf("`%s` (%s by default)", path, text)
	}
	return fmt.Sprintf("`%s` (%s)", path, text)
}

func readPercent(text string) (int64, bool) {
	percent, err := strconv.ParseInt(text, 0, 64)
	return percent, err == nil && percent >= 0 && percent <= hundredPercent
}

func readPeriod(text string) (int64, bool) {
	period, err := time.ParseDuration(text)
	return int64(period), err == nil && period >= 0
}

// compareImagePulls needs both settings written, since the default of one follows the other.
func compareImagePulls(c configuration) {
	limit := c.at("maxParallelImagePulls")
	serial := c.at("serializeImagePulls")
	if limit == nil || serial == nil || !serial.True() {
		return
	}
	count, isNumber := limit.Int()
	if isNumber && count > 1 {
		problem := exits(c.target, "maxParallelImagePulls cannot be larger than 1 unless SerializeImagePulls")
		problem.Fixes = rule.Review("write `false`", c.SetRaw(serial, "false"))
		c.reportValue(problem, serial, "images cannot be pulled one at a time with `maxParallelImagePulls` above 1")
	}
}
