package constraint

import (
	"maps"
	"slices"
	"sync"

	"github.com/yamend/yamend/model"
)

// table holds constraints by the family of their type: its group and name, in whatever version.
type table map[string][]*Constraint

// builtIn is made on first use, so that a run which needs no schema does not pay for it.
var builtIn = sync.OnceValue(func() table {
	all := table{}
	all.add(model.Kubectl, workloadTables()...)
	all.add(model.Kubectl, clusterTables()...)
	all.add(model.APIServer, auditPolicy(), encryption(), admission(), authentication(), authorization())
	all.add(model.Scheduler, scheduler())
	all.add(model.Kubelet, credentialProviders())
	all.add(model.Client, kubeconfig())
	return all
})

func (t table) add(reader model.Consumer, parts ...table) {
	for _, part := range parts {
		for family, constraints := range part {
			for _, each := range constraints {
				each.Reader = reader
				t[family] = append(t[family], each)
			}
		}
	}
}

// Of returns the constraints of a built-in type, by its family.
func Of(family string) []*Constraint { return builtIn()[family] }

// Families lists the types that have constraints.
func Families() []string { return slices.Sorted(maps.Keys(builtIn())) }
