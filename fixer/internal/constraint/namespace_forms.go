package constraint

import (
	"slices"
	"strings"
)

// These are the forms of the labels by which a namespace asks for Pod Security Admission.
// They pass what is no label at all, which has a rule of its own.

const securityPrefix = "pod-security.kubernetes.io/"

var (
	securityModes  = []string{"enforce", "audit", "warn"}
	securityLevels = []string{"privileged", "baseline", "restricted"}
	securityKeys   = append(slices.Clone(securityModes), "enforce-version", "audit-version", "warn-version")

	securityLabel = &Form{
		Is: "`enforce`, `audit` or `warn` after its prefix, with or without `-version`",
		Fault: unless(func(key string) bool {
			name, isOwn := strings.CutPrefix(key, securityPrefix)
			return !isOwn || slices.Contains(securityKeys, name) || qualifiedName.Fault(key) != ""
		}, "unknown label"),
		Mend: func(key string) string {
			return securityPrefix + nearestOf(strings.TrimPrefix(key, securityPrefix), securityKeys)
		},
	}
	securityLevel = &Form{
		Is: "`privileged`, `baseline` or `restricted`",
		Fault: beyond(labelValue, unless(func(text string) bool { return slices.Contains(securityLevels, text) },
			"must be one of privileged, baseline, restricted")),
		Mend: spellingOf(securityLevels),
	}
	securityVersion = &Form{
		Is:    policyVersion.Is,
		Fault: beyond(labelValue, policyVersion.Fault),
		Mend:  policyVersion.Mend,
	}
)
