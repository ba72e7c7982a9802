package kubeadm

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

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

// parseIP reads an address as kubeadm does, which takes no zone. It returns the zero address for a bad one.
func parseIP(text string) netip.Addr {
	address, isIPv4 := parsePaddedIPv4(text)
	if isIPv4 {
		return address
	}
	address, err := netip.ParseAddr(text)
	if err != nil || address.Zone() != "" {
		return netip.Addr{}
	}
	return address.Unmap()
}

// parsePaddedIPv4 reads an address that may have leading zeros, which kubeadm lets pass.
func parsePaddedIPv4(text string) (netip.Addr, bool) {
	var octets [4]byte
	parts := strings.Split(text, ".")
	if len(parts) != len(octets) {
		return netip.Addr{}, false
	}
	for i, part := range parts {
		octet, err := strconv.ParseUint(part, 10, 8)
		if err != nil {
			return netip.Addr{}, false
		}
		octets[i] = byte(octet)
	}
	return netip.AddrFrom4(octets), true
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
		written, bits, _ := strings.Cut(part, "/")
		address, isIPv4 := parsePaddedIPv4(written)
		if isIPv4 {
			written = address.String()
		}
		length, err := strconv.ParseUint(bits, 10, 8)
		if err != nil {
			return nil
		}
		prefix, err := netip.ParsePrefix(written + "/" + strconv.FormatUint(length, 10))
		if err != nil {
			return nil
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes
}

// ipFamilies is how many ranges a setting can hold: one of IPv4, and one of IPv6.
const ipFamilies = 2

func isSameFamily(a, b netip.Prefix) bool { return a.Addr().Is4() == b.Addr().Is4() }
