package kubeadm

import (
	"net/netip"
	"slices"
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
	Explanation: "`advertiseAddress` is a bare IP. `controlPlaneEndpoint` is a lower-case name or an IP, with an optional port and no scheme, and `apiServerEndpoint` needs its port. " +
		"`certSANs` take no port, and `imageRepository` no scheme. The fix strips what does not belong.",
	Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "must be a valid IP address or a valid RFC-1123 DNS subdomain", "must be ipv4 or ipv6 address", "missing port in address",
		"too many colons in address", "altname is not a valid", "a lowercase RFC 1123 subdomain", "invalid image repository format", "port must be a valid number")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Cluster + "controlPlaneEndpoint: https://api.example.com:6443\n", Was: "https://"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidEndpoint}},
}

func findInvalidEndpoint(d *rule.Document, _ *tree.Node) {
	for _, endpoint := range d.Typed("APIEndpoint") {
		for n := range d.Strings(endpoint, "advertiseAddress") {
			checkAddress(d, n)
		}
	}
	for n := range at(d, clusterKind, "controlPlaneEndpoint") {
		checkEndpoint(d, n, false)
	}
	for n := range at(d, joinKind, "discovery.bootstrapToken.apiServerEndpoint") {
		checkEndpoint(d, n, true)
	}
	for _, path := range []string{"apiServer.certSANs", "etcd.local.serverCertSANs", "etcd.local.peerCertSANs"} {
		for n := range at(d, clusterKind, path) {
			checkSAN(d, n, strings.HasPrefix(path, "apiServer"))
		}
	}
	for _, n := range root(d, clusterKind).Own("apiServer").Own("certSANs").Items() {
		if n.Kind == tree.Scalar && n.IsEmpty() {
			// The item may have lost a name that the certificate needs.
			d.Report(rule.Problem{Span: tree.LineSpan(d.Text, n.Start), Message: "this item of `certSANs` is empty",
				Fixes: rule.Review("remove it", d.Remove(n))})
		}
	}
	for n := range at(d, clusterKind, "networking.dnsDomain") {
		checkDomain(d, n, n.Value)
	}
	for _, node := range d.Typed("NodeRegistrationOptions") {
		for n := range d.Strings(node, "name") {
			checkDomain(d, n, strings.ToLower(n.Value))
		}
	}
	for n := range at(d, clusterKind, "imageRepository") {
		if better := bare(n.Value); better != n.Value {
			// A final slash may be where the path was cut short.
			safe := !strings.HasSuffix(n.Value, "/") && !strings.Contains(better, "://")
			d.Report(value(d, n, "`imageRepository` takes no scheme and no final `/`", better, safe))
		}
	}
}

// bare strips a scheme and a final slash.
func bare(text string) string {
	scheme, rest, found := strings.Cut(text, "://")
	if found && !strings.ContainsAny(scheme, " ,;./:") {
		text = rest
	}
	return strings.TrimRight(strings.TrimSpace(text), "/")
}

func isIP(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil || isPaddedIPv4(text)
}

// isPaddedIPv4 reports whether an address has leading zeros, which kubeadm lets pass.
func isPaddedIPv4(text string) bool {
	parts := strings.Split(text, ".")
	return len(parts) == 4 && !slices.ContainsFunc(parts, func(part string) bool {
		_, err := strconv.ParseUint(part, 10, 8)
		return err != nil
	})
}

// splitPort cuts a port off, where there is one.
func splitPort(text string) (host, port string) {
	colon := strings.LastIndexByte(text, ':')
	if colon < 0 || isIP(text) {
		return text, ""
	}
	return strings.Trim(text[:colon], "[]"), text[colon+1:]
}

func checkAddress(d *rule.Document, n *tree.Node) {
	if isIP(n.Value) {
		if address, _ := netip.ParseAddr(n.Value); address.IsLoopback() {
			d.Report(accepted(value(d, n, "no other node can reach a loopback address", "", false)))
		}
		return
	}
	better, _, _ := strings.Cut(bare(n.Value), "/")
	if better, _ = splitPort(better); !isIP(better) {
		better = ""
	}
	d.Report(value(d, n, "`advertiseAddress` must be a bare IP address", better, false))
}

func isEndpoint(text string, needsPort bool) bool {
	host, port := splitPort(text)
	number, err := strconv.ParseUint(port, 10, 16)
	if port == "" && !strings.HasSuffix(text, ":") {
		return !needsPort && (isIP(host) || names.Subdomain.Allows(host))
	}
	// Discovery only splits host from port, and leaves the name to the resolver.
	return err == nil && number > 0 && (isIP(host) || names.Subdomain.Allows(host) || needsPort && !strings.ContainsAny(host, ":/"))
}

func checkEndpoint(d *rule.Document, n *tree.Node, needsPort bool) {
	if isEndpoint(n.Value, needsPort) {
		return
	}
	better, message, safe := strings.ToLower(bare(n.Value)), rule.Show(n.Name())+" must be an IP address or a lower-case DNS name, and a port, with no scheme", true
	if _, port := splitPort(better); port == "" && needsPort {
		if strings.Contains(better, ":") {
			better = "[" + better + "]"
		}
		better, message, safe = better+":6443", rule.Show(n.Name())+" needs a port", false
	} else if port == "" && strings.Contains(n.Value, "://") {
		safe = false // the scheme implied another port than the default
	}
	if !isEndpoint(better, needsPort) {
		better = ""
	}
	d.Report(value(d, n, message, better, safe))
}

func checkSAN(d *rule.Document, n *tree.Node, anyCase bool) {
	allowed := func(name string) bool { return isIP(name) || names.Subdomain.Allows(strings.TrimPrefix(name, "*.")) }
	if allowed(n.Value) || anyCase && allowed(strings.ToLower(n.Value)) {
		return
	}
	better, port := splitPort(strings.ToLower(bare(n.Value)))
	_, err := strconv.ParseUint(port, 10, 16)
	safe := err == nil || port == "" && !strings.HasSuffix(n.Value, ":")
	if better == "dns" || better == "ip" {
		better, safe = port, false // this is how OpenSSL writes a name
	} else if port != "" && !safe {
		better = ""
	}
	if !allowed(better) {
		better = ""
	}
	d.Report(value(d, n, "a certificate name must be an IP address or a DNS name, with no port or scheme", better, safe))
}

func checkDomain(d *rule.Document, n *tree.Node, name string) {
	if !names.Subdomain.Allows(name) {
		better := names.Subdomain.Nearest(name)
		// A final dot makes a whole name absolute. After a single word, it is more likely where the name was cut.
		safe := strings.EqualFold(better, name) || strings.EqualFold(better+".", name) && strings.Contains(better, ".")
		d.Report(value(d, n, rule.Show(n.Value)+" "+names.Subdomain.Fault(name), better, safe))
	}
}
