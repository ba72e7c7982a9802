package constraint

import (
	"math"
	"slices"
)

const longestProfileName = 4095

func podSecurity() table {
	const (
		noEscalation = "cannot set `allowPrivilegeEscalation` to false and "
		sharesUsers  = "when `hostUsers` is false"
	)
	forbidsEscalation := is("allowPrivilegeEscalation", "false")
	hasOwnUsers := is("hostUsers", "false")
	return table{
		"core.PodSpec": {
			never("shareProcessNamespace", "true").When(is("hostPID", "true")).
				Saying("ShareProcessNamespace and HostPID cannot both be enabled"),
			forbidden("hostNetwork", "hostPID", "hostIPC").When(hasOwnUsers).Since(133).Saying(sharesUsers),
			forbidden("containers.volumeDevices", "initContainers.volumeDevices").When(hasOwnUsers).Since(134).
				Saying(sharesUsers),
		},
		"core.PodSecurityContext": {
			between(0, math.MaxInt32, "runAsUser", "runAsGroup", "fsGroup", "supplementalGroups"),
			among("fsGroupChangePolicy", "OnRootMismatch", "Always").EvenIfEmpty(),
			among("supplementalGroupsPolicy", "Merge", "Strict").EvenIfEmpty(),
			among("seLinuxChangePolicy", "Recursive", "MountOption").EvenIfEmpty(),
			never("seLinuxChangePolicy", "MountOption").Until(136).
				Saying(`supported values: "Recursive"`).Helping("it needs the feature gate SELinuxMount"),
			unique("sysctls", "name"),
			formed(sysctlOutsideNetwork, "sysctls.name").When(is("../hostNetwork", "true")).RefusedSince(129),
			formed(sysctlOutsideIPC, "sysctls.name").When(is("../hostIPC", "true")).RefusedSince(129),
		},
		"core.Sysctl": {
			required("name"),
			formed(sysctlName, "name"),
		},
		"core.SecurityContext": {
			between(0, math.MaxInt32, "runAsUser", "runAsGroup"),
			never("privileged", "true").When(forbidsEscalation).Saying(noEscalation + "`privileged` to true"),
			never("capabilities.add", "CAP_SYS_ADMIN").When(forbidsEscalation).
				Saying(noEscalation + "`capabilities.Add` CAP_SYS_ADMIN"),
			among("procMount", "Default", "Unmasked").EvenIfEmpty(),
			never("procMount", "Unmasked").When(isNot("../../hostUsers", "false")).
				Saying("`hostUsers` must be false to use `Unmasked`"),
		},
		"core.SeccompProfile": append(profile("seccomp"), formed(descendingPath, "localhostProfile")),
		"core.AppArmorProfile": append(profile("AppArmor"),
			formed(trimmed, "localhostProfile").Saying("must not be padded with whitespace"),
			On(Length{Least: 1, Most: longestProfileName}, "localhostProfile").When(unsaid(is("type", "Localhost"))),
		),
		"core.WindowsSecurityContextOptions": {
			formed(dnsSubdomain, "gmsaCredentialSpecName").EvenIfEmpty(),
			notEmpty("gmsaCredentialSpec").Saying("gmsaCredentialSpec cannot be an empty string"),
			formed(windowsUser, "runAsUserName").EvenIfEmpty(),
		},
	}
}

// profile holds what a profile of seccomp and one of AppArmor have in common.
func profile(sort string) []*Constraint {
	whenLocal := "when " + sort + " type is Localhost"
	return []*Constraint{
		required("type").Saying("type is required when"),
		written("localhostProfile").When(is("type", "Localhost")).Saying("must be set " + whenLocal),
		unwritten("localhostProfile").When(is("type", "RuntimeDefault", "Unconfined")).
			Saying("can only be set " + whenLocal),
	}
}

func operatingSystems() table {
	const (
		notOnWindows = "cannot be set for a windows pod"
		notOnLinux   = "windows options cannot be set for a linux pod"
	)
	linuxOnly := []string{"appArmorProfile", "seLinuxOptions", "seccompProfile", "runAsUser", "runAsGroup"}
	linuxOnlyInPod := slices.Concat(linuxOnly, []string{
		"fsGroup", "fsGroupChangePolicy", "supplementalGroups", "supplementalGroupsPolicy", "seLinuxChangePolicy",
	})
	linuxOnlyInContainer := slices.Concat(linuxOnly, []string{
		"capabilities", "readOnlyRootFilesystem", "privileged", "allowPrivilegeEscalation", "procMount",
	})
	return table{
		"core.PodOS": {
			required("name"),
			among("name", "linux", "windows"),
		},
		"core.PodSpec": {
			unwritten("hostUsers", "shareProcessNamespace").When(is("os.name", "windows")).Saying(notOnWindows),
			forbidden("hostPID", "hostIPC").When(is("os.name", "windows")).Saying(notOnWindows),
			unwritten("resources").When(is("os.name", "windows")).Saying("may not be set for a windows pod"),
		},
		"core.PodSecurityContext": {
			unwritten(linuxOnlyInPod...).When(is("../os.name", "windows")).Saying(notOnWindows),
			forbidden("sysctls").When(is("../os.name", "windows")).Saying(notOnWindows),
			unwritten("windowsOptions").When(is("../os.name", "linux")).Saying(notOnLinux),
		},
		"core.SecurityContext": {
			unwritten(linuxOnlyInContainer...).When(is("../../os.name", "windows")).Saying(notOnWindows),
			unwritten("windowsOptions").When(is("../../os.name", "linux")).Saying(notOnLinux),
		},
	}
}
