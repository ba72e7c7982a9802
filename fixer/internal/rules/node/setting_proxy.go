package node

import (
	"cmp"
	"fmt"
	"math"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	netutils "k8s.io/utils/net"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// The releases in which kube-proxy changed what it takes.
const (
	anySchedulerSince   model.Release = 127
	primaryAddressSince model.Release = 131
	noPortRangeSince    model.Release = 131
	moreKeywordsSince   model.Release = 137
)

func checkProxyAddresses(c configuration) {
	for _, n := range c.texts("bindAddress") {
		if isAddress(n.Value) {
			continue
		}
		var better []string
		host, _, _ := net.SplitHostPort(n.Value)
		if isAddress(host) {
			better = []string{host}
		}
		const says = "not a valid textual representation of an IP address"
		c.refuse(n, "`bindAddress` takes an IP address, with no port", says, better...)
	}
	for _, n := range slices.Concat(c.texts("healthzBindAddress"), c.texts("metricsBindAddress")) {
		checkListener(c, n)
	}
}

// checkListener allows an address alone, since kube-proxy adds its usual port to that.
func checkListener(c configuration, n *tree.Node) {
	if isAddress(n.Value) {
		return
	}
	message := rule.Show(n.Name()) + " takes an IP address, with or without a port"
	host, port, err := net.SplitHostPort(n.Value)
	switch {
	case err != nil:
		c.refuse(n, message, "must be IP:port")
	case host == "":
		c.refuse(n, message, "must be a valid IP", "0.0.0.0:"+port)
	case host == "localhost":
		c.refuse(n, message, "must be a valid IP", "127.0.0.1:"+port)
	case !isAddress(host):
		c.refuse(n, message, "must be a valid IP")
	case !isPort(port):
		c.refuse(n, rule.Show(port)+" is not a port from 1 to 65535", "must be a valid port")
	}
}

func isPort(text string) bool {
	port, err := strconv.Atoi(text)
	return err == nil && port > 0 && port <= math.MaxUint16
}

// isAddress takes leading zeros, as Kubernetes does and Go does not. So does isCIDR.
func isAddress(text string) bool { return netutils.ParseIPSloppy(text) != nil }

func isCIDR(text string) bool {
	_, _, err := netutils.ParseCIDRSloppy(text)
	return err == nil
}

// addressKeywords holds the words that `nodePortAddresses` takes, with the first release of each.
var addressKeywords = map[string]model.Release{
	"primary":   primaryAddressSince,
	"localhost": moreKeywordsSince,
	"all":       moreKeywordsSince,
}

const notACIDR = "must be a valid CIDR"

func checkProxyRanges(c configuration) {
	for _, n := range c.texts("nodePortAddresses") {
		since, isKeyword := addressKeywords[n.Value]
		tooOld := c.releasesBefore(since)
		if !isKeyword {
			checkCIDR(c, n)
		} else if len(tooOld) > 0 {
			message := fmt.Sprintf("kube-proxy takes %s only from Kubernetes %s on", rule.Show(n.Value), since)
			c.reportValue(exitsIn(c.target, tooOld, notACIDR), n, message)
		}
	}
	if proxyMode(c) == "ipvs" {
		for _, n := range c.texts("ipvs.excludeCIDRs") {
			checkCIDR(c, n)
		}
	}
	// Newer releases do not read the pod range where they know local traffic by other means.
	localMode := c.root.Get("detectLocalMode").Text()
	for _, n := range c.texts("clusterCIDR") {
		if (localMode == "" || localMode == "ClusterCIDR") && !isPodRange(n.Value) {
			const message = "`clusterCIDR` takes one range, or one of each IP family with a comma between"
			c.refuse(n, message, "ClusterCIDR…: Invalid value")
		}
	}
	reading := c.releasesBefore(noPortRangeSince)
	for _, n := range c.texts("portRange") {
		if len(reading) > 0 && !portRange.MatchString(strings.TrimSpace(n.Value)) {
			problem := exitsIn(c.target, reading, "must be a valid port range (e.g. 300-2000)")
			c.reportValue(problem, n, "`portRange` takes a range such as `300-2000`")
		}
	}
}

var portRange = regexp.MustCompile(`^(\d+([-+]\d+)?)?$`)

func checkCIDR(c configuration, n *tree.Node) {
	if isCIDR(n.Value) {
		return
	}
	var better []string
	address, err := netip.ParseAddr(n.Value)
	if err == nil {
		better = []string{netip.PrefixFrom(address, address.BitLen()).String()}
	}
	c.refuse(n, rule.Show(n.Value)+" is not a range such as `10.0.0.0/24`", notACIDR, better...)
}

func isPodRange(text string) bool {
	first, second, isPair := strings.Cut(text, ",")
	if !isPair {
		return isCIDR(text)
	}
	return isCIDR(first) && isCIDR(second) && strings.Contains(first, ":") != strings.Contains(second, ":")
}

// proxyMode returns the mode, which is also the name of the section that holds its settings.
func proxyMode(c configuration) string {
	return cmp.Or(c.root.Get("mode").Text(), "iptables")
}

func checkProxyPeriods(c configuration) {
	mode := proxyMode(c)
	paths := []string{
		"configSyncPeriod",
		"conntrack.tcpCloseWaitTimeout",
		"conntrack.tcpEstablishedTimeout",
		"conntrack.udpStreamTimeout",
		"conntrack.udpTimeout",
		mode + ".minSyncPeriod",
		mode + ".syncPeriod",
	}
	if mode == "ipvs" {
		paths = append(paths, "ipvs.tcpFinTimeout", "ipvs.tcpTimeout", "ipvs.udpTimeout")
	}
	for _, path := range paths {
		for _, n := range c.texts(path) {
			period, err := time.ParseDuration(n.Value)
			if err == nil && period < 0 {
				c.refuse(n, rule.Show(path)+" cannot be negative", "must be greater than")
			}
		}
	}
}

// kube-proxy once had a list of its own. It now asks the kernel, which has a few more.
var (
	listedSchedulers = []string{"rr", "wrr", "lc", "wlc", "lblc", "lblcr", "sh", "dh", "sed", "nq"}
	kernelSchedulers = slices.Concat(listedSchedulers, []string{"mh", "fo", "ovf", "twos"})
)

func checkScheduler(c configuration) {
	if proxyMode(c) != "ipvs" {
		return
	}
	setting := closedSetting{values: kernelSchedulers, says: "can't use the IPVS proxier"}
	if c.target.To < anySchedulerSince {
		setting = closedSetting{values: listedSchedulers, says: "Scheduler: Invalid value"}
	}
	for _, n := range c.texts("ipvs.scheduler") {
		checkClosedSetting(c, n, setting)
	}
}
