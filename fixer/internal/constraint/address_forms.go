package constraint

import (
	"net/netip"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	// ipAddress is what the older fields take, which includes leading zeros.
	ipAddress = &Form{
		Is: "an IP address",
		Fault: upstreamField(func(path *field.Path, text string) field.ErrorList {
			return validation.IsValidIPForLegacyField(path, text, false, nil)
		}),
		Mend: bareAddress,
	}
	// cidr is what the older fields take, which includes bits beyond the prefix.
	cidr = &Form{
		Is: "a range of addresses such as `10.0.0.0/16`",
		Fault: upstreamField(func(path *field.Path, text string) field.ErrorList {
			return validation.IsValidCIDRForLegacyField(path, text, false, nil)
		}),
		Mend: withPrefixLength,
	}
)

// bareAddress takes a scheme, a port or a prefix length from an address.
func bareAddress(text string) string {
	host := bareHost(text)
	withPort, err := netip.ParseAddrPort(host)
	if err == nil {
		return withPort.Addr().String()
	}
	return host
}

// bareHost takes the scheme and the path from a URL.
func bareHost(text string) string {
	_, rest, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		rest = text
	}
	host, _, _ := strings.Cut(rest, "/")
	return strings.Trim(host, ". ")
}

// withPrefixLength makes a range of a single address.
func withPrefixLength(text string) string {
	text = strings.TrimSpace(text)
	address, err := netip.ParseAddr(text)
	if err != nil {
		return text
	}
	return text + "/" + strconv.Itoa(address.BitLen())
}
