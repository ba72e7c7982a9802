package kubeadm

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/yamend/yamend/fixer/internal/names"
)

// withoutScheme strips a scheme, any spaces around the rest, and a final slash.
func withoutScheme(text string) string {
	scheme, rest, found := strings.Cut(text, "://")
	if found && !strings.ContainsAny(scheme, " ,;./:") {
		text = rest
	}
	return strings.TrimRight(strings.TrimSpace(text), "/")
}

func isIP(text string) bool { return parseIP(text).IsValid() }

// parseIP reads an address as kubeadm does, with leading zeros and no zone. It returns the zero address for a bad one.
func parseIP(text string) netip.Addr {
	address, _ := netip.AddrFromSlice(netutils.ParseIPSloppy(text))
	return address.Unmap()
}

// splitPort cuts a port off, where there is one.
func splitPort(text string) (host, port string) {
	colon := strings.LastIndexByte(text, ':')
	if colon < 0 || isIP(text) {
		return text, ""
	}
	return strings.Trim(text[:colon], "[]"), text[colon+1:]
}

// isEndpoint reports whether a text is a host and a port. The port may be absent unless it is needed.
func isEndpoint(text string, needsPort bool) bool {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = text
	}
	isHost := isIP(host) || names.Subdomain.Allows(host)
	if port == "" && !strings.HasSuffix(text, ":") {
		return isHost && !needsPort
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return false
	}
	// Discovery only splits host from port, and leaves the name to the resolver.
	return isHost || needsPort && !strings.ContainsAny(host, ":/")
}

// parseSubnets reads a list of CIDRs as kubeadm does, leading zeros and all. It returns nil for a bad one.
func parseSubnets(text string) []netip.Prefix {
	var prefixes []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		ip, network, err := netutils.ParseCIDRSloppy(part)
		if err != nil {
			return nil
		}
		// The mask tells the family, since the address is in its long form either way.
		address, _ := netip.AddrFromSlice(ip[len(ip)-len(network.Mask):])
		length, _ := network.Mask.Size()
		prefixes = append(prefixes, netip.PrefixFrom(address, length))
	}
	return prefixes
}

// ipFamilies is how many ranges a setting can hold: one of IPv4, and one of IPv6.
const ipFamilies = 2

func isSameFamily(a, b netip.Prefix) bool { return a.Addr().Is4() == b.Addr().Is4() }
