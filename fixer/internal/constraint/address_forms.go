package constraint

import (
	"net/netip"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"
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
	paddedCIDR = &Form{
		Is:    cidr.Is,
		Fault: func(text string) string { return cidr.Fault(strings.TrimSpace(text)) },
		Mend:  withPrefixLength,
	}
	cidrList = &Form{
		Is:    "ranges of addresses such as `10.0.0.0/16`, with commas between them",
		Fault: cidrListFault,
	}
	addressOrNone = &Form{
		Is:    "an IP address, or `None` for a headless Service",
		Fault: except("None", ipAddress.Fault),
		Mend: func(text string) string {
			if strings.EqualFold(text, "None") {
				return "None"
			}
			return bareAddress(text)
		},
	}
	routableAddress = &Form{
		Is:    "an IP address, and neither a loopback nor a link-local one",
		Fault: firstFault(ipAddress.Fault, specialAddressFault),
		Mend:  bareAddress,
	}
	routableIPv4 = &Form{
		Is:    "an IPv4 address, and neither a loopback nor a link-local one",
		Fault: firstFault(routableAddress.Fault, unless(netutils.IsIPv4String, "must be an IPv4 address")),
		Mend:  bareAddress,
	}
	routableIPv6 = &Form{
		Is:    "an IPv6 address, and neither a loopback nor a link-local one",
		Fault: firstFault(routableAddress.Fault, unless(netutils.IsIPv6String, "must be an IPv6 address")),
		Mend:  bareAddress,
	}
	canonicalCIDR = &Form{
		Is:    "a range of addresses such as `10.0.0.0/16`, in its shortest form and with no bits beyond the prefix",
		Fault: upstreamField(validation.IsValidCIDR),
		Mend:  plainCIDR,
	}
)

// These forms judge only what is an address or a range at all, and so go with one of those above.
var (
	strictAddress = &Form{
		Is: "written with no leading zero, and IPv4 not as IPv6",
		Fault: beyond(ipAddress, upstreamField(func(path *field.Path, text string) field.ErrorList {
			return validation.IsValidIPForLegacyField(path, text, true, nil)
		})),
		Mend: plainAddress,
	}
	canonicalAddress = &Form{
		Is:    "written in its shortest form, in lower case",
		Fault: beyond(routableIPv6, upstreamField(validation.IsValidIP)),
		Mend:  plainAddress,
	}
	strictCIDR = &Form{
		Is: "the first address of its range, with no leading zero",
		Fault: beyond(cidr, upstreamField(func(path *field.Path, text string) field.ErrorList {
			return validation.IsValidCIDRForLegacyField(path, text, true, nil)
		})),
		Mend: plainCIDR,
	}
)

func specialAddressFault(text string) string {
	address := netutils.ParseIPSloppy(text)
	switch {
	case address.IsUnspecified():
		return "may not be unspecified"
	case address.IsLoopback():
		return "may not be in the loopback range"
	case address.IsLinkLocalUnicast():
		return "may not be in the link-local range"
	case address.IsLinkLocalMulticast():
		return "may not be in the link-local multicast range"
	}
	return ""
}

func cidrListFault(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return eachPart(",", paddedCIDR.Fault)(text)
}

func plainAddress(text string) string { return netutils.ParseIPSloppy(text).String() }

func plainCIDR(text string) string {
	_, network, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		return withPrefixLength(text)
	}
	return network.String()
}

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
	host, _, _ := strings.Cut(withoutScheme(text), "/")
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
