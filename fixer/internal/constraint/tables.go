package constraint

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/model"
)

// table holds constraints by the family of their type: its group and name, in whatever version.
type table map[string][]*Constraint

// shelf is some tables with the API groups that they have rows for. They are made when a type of one of those groups
// is first used, since making all of them would take a tenth of a short run.
type shelf struct {
	groups []string
	rows   func() table
}

var shelves = []shelf{
	shelve(model.Kubectl, "core", pods, podDNS, containers, environment, probes, podSecurity, operatingSystems),
	shelve(model.Kubectl, "core", volumes, projections, driverVolumes, placement),
	shelve(model.Kubectl, "apps core meta policy", selectors, controllers, rollouts, objectMetadata),
	shelve(model.Kubectl, "batch", jobs, jobPolicies),
	shelve(model.Kubectl, "autoscaling", autoscalers, metrics),
	shelve(model.Kubectl, "coordination core node scheduling", nodes, quotas, priorities),
	shelve(model.Kubectl, "core discovery", services, endpoints),
	shelve(model.Kubectl, "networking", ingresses, networkPolicies),
	shelve(model.Kubectl, "core storage", persistentVolumes, persistentSources, claims, storageClasses),
	shelve(model.Kubectl, "certificates rbac", roles, signingRequests),
	shelve(model.Kubectl, "flowcontrol", flowSchemas, priorityLevels),
	shelve(model.Kubectl, "admissionregistration", webhooks, admissionPolicies),
	shelve(model.Kubectl, "apiextensions apiregistration", definitions, apiServices),
	shelve(model.Kubectl, "resource", deviceClaims, deviceSlices),
	shelve(model.APIServer, "apiserver audit", auditPolicy, encryption, authentication, authorization),
	shelve(model.APIServer, "eventratelimit podsecurity resourcequota webhookadmission", admission),
	shelve(model.Scheduler, "core kubescheduler", scheduler),
	shelve(model.Kubelet, "kubelet", credentialProviders),
	shelve(model.Client, "clientcmd", kubeconfig),
}

func shelve(reader model.Consumer, groups string, parts ...func() table) shelf {
	return shelf{strings.Fields(groups), sync.OnceValue(func() table {
		all := table{}
		for _, part := range parts {
			for family, constraints := range part() {
				for _, each := range constraints {
					each.Reader = reader
				}
				all[family] = append(all[family], constraints...)
			}
		}
		return all
	})}
}

// Of returns the constraints of a built-in type, by its family.
func Of(family string) []*Constraint {
	group, _, _ := strings.Cut(family, ".")
	var found []*Constraint
	for _, each := range shelves {
		if slices.Contains(each.groups, group) {
			found = append(found, each.rows()[family]...)
		}
	}
	return found
}

// Families lists the types that have constraints.
func Families() []string {
	var families []string
	for _, each := range shelves {
		families = slices.AppendSeq(families, maps.Keys(each.rows()))
	}
	slices.Sort(families)
	return slices.Compact(families)
}
