package constraint

import (
	"net"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/names"
)

// These are the forms of a pod's paths and names.

var (
	pathWithoutBacksteps = &Form{Is: "a path with no `..` in it", Fault: backstepFault}
	descendingPath       = &Form{
		Is:    "a relative path with no `..` in it",
		Fault: descentFault,
		Mend:  withoutLeadingSlash,
	}
	projectedPath = &Form{
		Is:    "a relative path that has no `..` in it, and does not start with two dots",
		Fault: projectedPathFault,
		Mend:  withoutLeadingSlash,
	}
	trimmed = &Form{
		Is:    "free of spaces and line ends at its start and end",
		Fault: unless(isTrimmed, "must not have leading or trailing whitespace"),
		Mend:  strings.TrimSpace,
	}
	// namePrefix is how the server checks a name in `envFrom`, which lets it end in a dash.
	namePrefix       = &Form{Is: dnsSubdomain.Is, Fault: namePrefixFault, Mend: dnsSubdomain.Mend}
	inlineDriverName = &Form{
		Is:    "a DNS name, in either case",
		Fault: inLowerCase(dnsSubdomain.Fault),
		Mend:  dnsSubdomain.Mend,
	}
	headerName = &Form{
		Is:    "the name of an HTTP header: letters, digits and `-`",
		Fault: upstream(validation.IsHTTPHeaderName),
		Mend:  func(text string) string { return strings.ReplaceAll(strings.Trim(text, ": "), "_", "-") },
	}
	variableName = &Form{
		Is:    "printable ASCII with no `=`",
		Fault: upstream(validation.IsRelaxedEnvVarName),
	}
	olderVariableName = &Form{
		Is:    "letters, digits, `_`, `-` and `.`, with no digit first",
		Fault: beyond(variableName, upstream(validation.IsEnvVarName)),
	}
	searchDomain      = &Form{Is: "a lower-case DNS name", Fault: searchDomainFault, Mend: names.Subdomain.Nearest}
	olderSearchDomain = &Form{
		Is: "a DNS name with no `_`",
		Fault: beyond(searchDomain, func(text string) string {
			return dnsSubdomain.Fault(strings.TrimSuffix(text, "."))
		}),
	}
	iscsiName = &Form{
		Is: "an iSCSI name, such as `iqn.2001-04.com.example:disk1`",
		Fault: matching(`^eui.[[:alnum:]]{16}$|^naa.[[:alnum:]]{32}$|`+
			`^(iqn.*)?iqn\.\d{4}-\d\d\.[[:alnum:].-]+:[^,;*&$|\s]+$`,
			"must be valid format"),
	}
	hostsWithPorts = &Form{
		Is:    "`host:port`, or several of them with commas between",
		Fault: unless(areHostsWithPorts, "must be a host:port pair or multiple pairs separated by commas"),
	}
	withoutSlash = &Form{
		Is:    "a name with no `/`",
		Fault: unless(func(text string) bool { return !strings.Contains(text, "/") }, "must not contain '/'"),
	}
	unreservedOption = &Form{
		Is:    "outside the domains `kubernetes.io` and `k8s.io`",
		Fault: unless(isUnreservedOption, "kubernetes.io and k8s.io namespaces are reserved"),
	}
)

func startingWith(prefix string) *Form {
	hasPrefix := func(text string) bool { return strings.HasPrefix(text, prefix) }
	return &Form{Is: "a URI that starts with `" + prefix + "`", Fault: unless(hasPrefix, "Unsupported value")}
}

func backstepFault(text string) string {
	if strings.Contains(text, "..") && slices.Contains(strings.Split(text, "/"), "..") {
		return "must not contain '..'"
	}
	return ""
}

func descentFault(text string) string {
	if path.IsAbs(text) {
		return "must be a relative path"
	}
	return backstepFault(text)
}

func projectedPathFault(text string) string {
	fault := descentFault(text)
	if fault == "" && strings.HasPrefix(text, "..") {
		return "must not start with '..'"
	}
	return fault
}

func withoutLeadingSlash(text string) string { return strings.TrimLeft(text, "/") }

func isTrimmed(text string) bool { return text == strings.TrimSpace(text) }

// namePrefixFault puts a letter in the place of a last dash and the character before it, as the server does.
func namePrefixFault(text string) string {
	if len(text) > 1 && strings.HasSuffix(text, "-") {
		text = text[:len(text)-2] + "a"
	}
	return dnsSubdomain.Fault(text)
}

func searchDomainFault(text string) string {
	if text == "." {
		return ""
	}
	return names.Words(validation.IsDNS1123SubdomainWithUnderscore(strings.TrimSuffix(text, ".")))
}

func areHostsWithPorts(text string) bool {
	for address := range strings.SplitSeq(text, ",") {
		_, _, err := net.SplitHostPort(address)
		if err != nil {
			return false
		}
	}
	return true
}

func isUnreservedOption(key string) bool {
	domain, _, _ := strings.Cut(strings.ToLower(key), "/")
	return !isOfKubernetes(domain)
}

const longestSysctl = 253

var (
	sysctlName = &Form{
		Is:    "the name of a kernel setting, such as `net.core.somaxconn`",
		Fault: unless(isSysctlName, "must have at most 253 characters and match regex"),
		Mend:  func(text string) string { return strings.ToLower(strings.Trim(text, "./ ")) },
	}
	sysctlOutsideNetwork = sysctlOutside("the network", "hostNetwork", "net.")
	sysctlOutsideIPC     = sysctlOutside("IPC", "hostIPC", "fs.mqueue.", "kernel.sem.", "kernel.shm.", "kernel.msg.",
		"kernel.shmall.", "kernel.shmmax.", "kernel.shmmni.", "kernel.shm_rmid_forced.",
		"kernel.msgmax.", "kernel.msgmnb.", "kernel.msgmni.")
)

func isSysctlName(text string) bool {
	isForeign := func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' && c != '_' }
	for word := range strings.SplitSeq(strings.ReplaceAll(text, "/", "."), ".") {
		if word == "" || word != strings.Trim(word, "-_") || strings.ContainsFunc(word, isForeign) {
			return false
		}
	}
	return len(text) <= longestSysctl
}

// sysctlOutside makes the form of the settings that a pod may have while it shares a namespace with its node.
func sysctlOutside(namespace, field string, prefixes ...string) *Form {
	isOutside := func(text string) bool {
		dotted := strings.ReplaceAll(text, "/", ".") + "."
		isPrefix := func(prefix string) bool { return strings.HasPrefix(dotted, prefix) }
		return !isSysctlName(text) || !slices.ContainsFunc(prefixes, isPrefix)
	}
	return &Form{
		Is:    "a setting of something other than " + namespace,
		Fault: unless(isOutside, "may not be specified when '"+field+"' is true"),
	}
}

const (
	longestWindowsUser = 104
	longestNetBIOSName = 15
)

var windowsUser = &Form{
	Is:    "a Windows user, as `USER` or `DOMAIN\\USER`",
	Fault: unless(isWindowsUser, "runAsUserName"),
}

func isWindowsUser(text string) bool {
	domain, user, hasDomain := strings.Cut(text, `\`)
	if !hasDomain {
		user = text
	}
	isUser := strings.Trim(user, ". ") != "" && len(user) <= longestWindowsUser &&
		!strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`)
	isNetBIOS := domain != "" && utf8.RuneCountInString(domain) <= longestNetBIOSName && domain[0] != '.' &&
		!strings.ContainsAny(domain, `/:*?"<>|`)
	isDNS := dnsSubdomain.Fault(strings.ToLower(domain)) == ""
	hasControl := strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c == unicode.MaxASCII })
	return isUser && !hasControl && (!hasDomain || isNetBIOS || isDNS)
}
