package constraint

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
)

// These tables follow the validation packages of k8s.io/apiserver and k8s.io/pod-security-admission, 1.25 to 1.37.

func auditPolicy() table {
	const bothSorts = "rules cannot apply to both regular resources and non-resource URLs"
	return table{
		"audit.Policy": {
			required("rules").Saying("loaded illegal policy with 0 rules"),
		},
		"audit.PolicyRule": {
			required("level"),
			formed(auditedURL, "nonResourceURLs"),
			atMostOne("resources", "nonResourceURLs").Saying(bothSorts),
			atMostOne("namespaces", "nonResourceURLs").Saying(bothSorts),
		},
		"audit.GroupResources": {
			formed(auditedGroup, "group").Until(135),
			formed(orWildcard(auditedGroup), "group").Since(136),
			required("resources").When(has("resourceNames")).Saying("using resourceNames requires at least one resource"),
		},
	}
}

var (
	auditedURL = &Form{
		Is: "`*`, or a path that starts with `/` and has a `*` only at its end",
		Fault: unless(func(text string) bool {
			return text == "*" || strings.HasPrefix(text, "/") && !strings.Contains(text[:len(text)-1], "*")
		}, "non-resource URL"),
		Mend: withLeadingSlash,
	}
	auditedGroup = &Form{
		Is:    "an API group with no version, or `\"\"` for the core group",
		Fault: dnsSubdomain.Fault,
		Mend:  withoutVersion,
	}
)

func withoutVersion(apiVersion string) string {
	group, _, _ := strings.Cut(apiVersion, "/")
	return strings.ToLower(group)
}

func encryption() table {
	isSecondVersion := is("apiVersion", "v2")
	return table{
		"apiserver.EncryptionConfiguration": {
			required("resources"),
		},
		"apiserver.ResourceConfiguration": {
			required("resources", "providers"),
			formed(encryptedResource, "resources").Since(127),
			unique("resources").Since(127).Saying("the same resource cannot be specified multiple times"),
		},
		"apiserver.ProviderConfiguration": {
			atLeastOne(providers...).Saying("provider does not contain any of the expected providers"),
			atMostOne(providers...).
				Saying("more than one provider specified in a single element").
				Helping("give each provider an item of its own"),
		},
		"apiserver.AESConfiguration": {
			required("keys"),
			formed(keyOf("16, 24 or 32", 16, 24, 32), "keys.secret").Helping(newKey),
		},
		"apiserver.SecretboxConfiguration": {
			required("keys"),
			formed(keyOf("32", 32), "keys.secret").Helping(newKey),
		},
		"apiserver.Key": {
			required("name", "secret"),
		},
		"apiserver.KMSConfiguration": {
			required("name", "endpoint").Saying("is a mandatory field"),
			among("apiVersion", "v1", "v2").Saying("only v1 and v2 are supported"),
			formed(urlWith("only unix is supported", "unix"), "endpoint"),
			positive("timeout").Saying("timeout should be a positive value"),
			unwritten("cachesize").When(isSecondVersion).Since(127).Saying("cachesize is not supported in v2"),
		},
	}
}

const newKey = "`head -c 32 /dev/urandom | base64` makes a new key; keep one that has encrypted any data"

var providers = []string{"aescbc", "aesgcm", "secretbox", "kms", "identity"}

func keyOf(inWords string, sizes ...int) *Form {
	fault := func(text string) string {
		key, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return "secrets must be base64 encoded"
		}
		if !slices.Contains(sizes, len(key)) {
			return "secret is not of the expected length, got " + strconv.Itoa(len(key))
		}
		return ""
	}
	return &Form{Is: inWords + " bytes in base64", Fault: fault}
}

var encryptedResource = &Form{
	Is:    "a lower-case resource such as `secrets` or `deployments.apps`, or `*.`, `*.GROUP` or `*.*`",
	Fault: encryptedResourceFault,
	Mend:  strings.ToLower,
}

func encryptedResourceFault(text string) string {
	resource, group, _ := strings.Cut(text, ".")
	switch {
	case text != strings.ToLower(text):
		return "resource name should not contain capital letters"
	case text == "*":
		return "use '*.' to encrypt all the resources from core API group"
	case group == "events.k8s.io":
		return "Use 'events' instead in the config file"
	case group == "extensions":
		return "'extensions' group has been removed"
	case group == "*" && resource != "*":
		return "encrypting the same resource across groups is not supported"
	}
	return ""
}

func admission() table {
	const badLevel = "must be one of privileged, baseline, restricted"
	return table{
		"podsecurity.PodSecurityDefaults": {
			among("enforce", securityLevels...).Saying(badLevel),
			among("audit", securityLevels...).Saying(badLevel),
			among("warn", securityLevels...).Saying(badLevel),
			formed(policyVersion, "enforce-version", "audit-version", "warn-version"),
		},
		"podsecurity.PodSecurityExemptions": {
			formed(dnsLabel, "namespaces"),
			formed(dnsSubdomain, "runtimeClasses"),
			unique("namespaces"),
			unique("runtimeClasses"),
			unique("usernames"),
		},
		"eventratelimit.Configuration": {
			required("limits").Saying("must not be empty"),
		},
		"eventratelimit.Limit": {
			required("type", "qps", "burst"),
			among("type", "Server", "Namespace", "User", "SourceAndObject"),
			positive("qps", "burst").Saying("must be positive"),
			atLeast(0, "cacheSize").When(isNot("type", "Server")).Saying("must not be negative"),
		},
		"resourcequota.LimitedResource": {
			required("resource"),
		},
		"webhookadmission.WebhookAdmission": {
			formed(absolutePath, "kubeConfigFile").Saying("must be an absolute file path"),
		},
	}
}

var policyVersion = &Form{
	Is:    "`latest`, or a minor release such as `v1.34`",
	Fault: unless(isPolicyVersion, `must be "latest" or "v1.x"`),
	Mend: func(text string) string {
		major, rest, _ := strings.Cut(strings.TrimPrefix(text, "v"), ".")
		minor, _, _ := strings.Cut(rest, ".")
		return "v" + major + "." + minor
	},
}

func isPolicyVersion(text string) bool {
	minor, isRelease := strings.CutPrefix(text, "v1.")
	number, err := strconv.Atoi(minor)
	return text == "latest" || isRelease && err == nil && number >= 0 && strconv.Itoa(number) == minor
}
