package kubeadm

import (
	"cmp"
	"net"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidEndpoint finds addresses and host names that kubeadm refuses.
var InvalidEndpoint = &rule.Rule{
	Name:    "invalid-endpoint",
	Summary: "An address, endpoint or host name has the wrong form.",
	Explanation: "`advertiseAddress` is a bare IP that other nodes can reach. " +
		"`controlPlaneEndpoint` is a lower-case name or an IP, with an optional port and no scheme, " +
		"and `apiServerEndpoint` needs its port. " +
		"`certSANs` take no port, and `imageRepository` no scheme or tag, which kubeadm checks from 1.26 on. " +
		"The fix strips what does not belong.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"must be a valid IP address or a valid RFC-1123 DNS subdomain",
			"must be ipv4 or ipv6 address",
			"missing port in address",
			"too many colons in address",
			"altname is not a valid",
			"a lowercase RFC 1123 subdomain",
			badRepository,
			noLoopbackAddress,
			badBindAddress,
			"port must be a valid number",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Cluster + "controlPlaneEndpoint: https://api.example.com:6443\n",
		Was: "https://",
	},
	Checks: []rule.Check{
		valueCheck(rule.MapsOf("APIEndpoint"), checkAdvertiseAddress),
		stringCheck(clusterKind, checkEndpoint, "controlPlaneEndpoint"),
		stringCheck(joinKind, checkEndpoint, "discovery.bootstrapToken.apiServerEndpoint"),
		stringCheck(clusterKind, checkAPIServerSAN, "apiServer.certSANs"),
		stringCheck(clusterKind, checkSAN, "etcd.local.serverCertSANs", "etcd.local.peerCertSANs"),
		emptyItemCheck("APIServer", "certSANs"),
		emptyItemCheck("LocalEtcd", "serverCertSANs", "peerCertSANs"),
		stringCheck(clusterKind, checkDNSDomain, "networking.dnsDomain"),
		valueCheck(rule.MapsOf("NodeRegistrationOptions"), checkNodeName),
		stringCheck(clusterKind, checkImageRepository,
			"imageRepository",
			"dns.imageRepository",
			"etcd.local.imageRepository",
		),
	},
}

const (
	defaultAPIPort    = "6443"
	noLoopbackAddress = "unable to select an IP from lo network interface"
	badBindAddress    = "as the bind address for the API Server"
)

func checkAdvertiseAddress(d *rule.Document, endpoint *tree.Node) {
	for n := range d.Strings(endpoint, "advertiseAddress") {
		address := parseIP(n.Value)
		switch {
		case !address.IsValid():
			d.Report(betterValue(d, n, "`advertiseAddress` must be a bare IP address", addressIn(n.Value), false))
		case address.IsLoopback():
			problem := badValue(d, n, "no other node can reach a loopback address")
			problem.Help = "write the node's own address; kubeadm takes this only if `lo` has a routable one too"
			// A few networks do route to an address on `lo`, and the file does not show that.
			problem.Tentative = true
			d.Report(refused(noLoopbackAddress, problem))
		case !address.IsGlobalUnicast() && !address.IsUnspecified():
			// `config validate` lets this pass, but `init` and `join` do not.
			problem := badValue(d, n, "`advertiseAddress` cannot be a link-local, multicast or broadcast address")
			d.Report(refused(badBindAddress, problem))
		}
	}
}

// addressIn returns the IP address in a URL, an endpoint or a CIDR, or "".
func addressIn(text string) string {
	endpoint, _, _ := strings.Cut(withoutScheme(text), "/")
	host, _ := splitPort(endpoint)
	if !isIP(host) {
		return ""
	}
	return host
}

func checkEndpoint(d *rule.Document, n *tree.Node) {
	needsPort := n.Label() == "apiServerEndpoint"
	if isEndpoint(n.Value, needsPort) {
		return
	}
	if hasEmptyPort(n.Value) {
		reportEmptyPort(d, n)
		return
	}
	message := rule.Show(n.Name()) + " must be an IP address or a lower-case DNS name, and a port, with no scheme"
	better := strings.ToLower(withoutScheme(n.Value))
	_, port := splitPort(better)
	// A scheme with no port implied another port than the default.
	safe := port != "" || !strings.Contains(n.Value, "://")
	if port == "" && needsPort {
		message = rule.Show(n.Name()) + " needs a port"
		better = net.JoinHostPort(better, defaultAPIPort)
		safe = false
	}
	if !isEndpoint(better, needsPort) {
		better = ""
	}
	problem := betterValue(d, n, message, better, safe)
	// Of a join's endpoint, kubeadm only checks that it splits in two. The join then finds no server.
	_, _, err := net.SplitHostPort(n.Value)
	if needsPort && err == nil {
		problem = tolerated(problem)
	}
	d.Report(problem)
}

// hasEmptyPort reports whether a text is a valid host and a colon. kubeadm accepts that.
func hasEmptyPort(text string) bool {
	return strings.HasSuffix(text, ":") && isEndpoint(text+defaultAPIPort, false)
}

func reportEmptyPort(d *rule.Document, n *tree.Node) {
	message := rule.Show(n.Name()) + " ends in a colon, so its port may have been lost"
	d.Report(tolerated(betterValue(d, n, message, n.Value+defaultAPIPort, false)))
}

// checkAPIServerSAN allows capitals, as kubeadm does for the API server alone.
func checkAPIServerSAN(d *rule.Document, n *tree.Node) {
	if !isSAN(strings.ToLower(n.Value)) {
		checkSAN(d, n)
	}
}

func checkSAN(d *rule.Document, n *tree.Node) {
	if isSAN(n.Value) {
		return
	}
	better, port := splitPort(strings.ToLower(withoutScheme(n.Value)))
	_, err := strconv.ParseUint(port, 10, 16)
	hasPort := err == nil
	safe := hasPort || port == "" && !strings.HasSuffix(n.Value, ":")
	if better == "dns" || better == "ip" {
		// OpenSSL writes a name as `DNS:name`, so the name is what looked like a port.
		better, safe = port, false
	} else if port != "" && !hasPort {
		better = ""
	}
	if !isSAN(better) {
		better = ""
	}
	const message = "a certificate name must be an IP address or a DNS name, with no port or scheme"
	d.Report(betterValue(d, n, message, better, safe))
}

func isSAN(name string) bool {
	return isIP(name) || names.Subdomain.Allows(strings.TrimPrefix(name, "*."))
}

func checkDNSDomain(d *rule.Document, n *tree.Node) {
	checkDomain(d, n, n.Value)
}

func checkNodeName(d *rule.Document, node *tree.Node) {
	for n := range d.Strings(node, "name") {
		// kubeadm trims the name and puts it in lower case. It refuses one that is only spaces.
		name := cmp.Or(strings.TrimSpace(n.Value), n.Value)
		checkDomain(d, n, strings.ToLower(name))
	}
}

// checkDomain checks the name that kubeadm makes of a value.
func checkDomain(d *rule.Document, n *tree.Node, name string) {
	if names.Subdomain.Allows(name) {
		return
	}
	better := names.Subdomain.Nearest(name)
	// A final dot makes a whole name absolute. After a single word, it is more likely where the name was cut.
	isAbsolute := strings.EqualFold(better+".", name) && strings.Contains(better, ".")
	safe := strings.EqualFold(better, name) || isAbsolute
	d.Report(betterValue(d, n, rule.Show(n.Value)+" "+names.Subdomain.Fault(name), better, safe))
}
