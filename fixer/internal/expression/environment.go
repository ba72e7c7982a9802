// Package expression checks and runs CEL expressions, with the functions that Kubernetes adds to CEL.
package expression

import (
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/ext"
	"k8s.io/apiserver/pkg/cel/library"
)

// The variables of a CRD's rule.
const (
	self    = "self"
	oldSelf = "oldSelf"
)

// base has the functions of the newest release, as pkg/cel/environment of k8s.io/apiserver lists them.
// That package itself is not linked, since it brings the server's metrics and feature gates with it.
var base = sync.OnceValues(func() (*cel.Env, error) {
	const (
		stringsVersion = 2
		listsVersion   = 3
	)
	return cel.NewEnv(
		cel.DefaultUTCTimeZone(true),
		cel.CrossTypeNumericComparisons(true),
		cel.OptionalTypes(),
		cel.CostEstimatorOptions(checker.PresenceTestHasCost(false)),
		ext.Strings(ext.StringsVersion(stringsVersion)),
		ext.Sets(),
		ext.TwoVarComprehensions(),
		ext.Lists(ext.ListsVersion(listsVersion)),
		library.URLs(),
		library.Regex(),
		library.Lists(library.ListsVersion(1)),
		library.Quantity(),
		library.IP(),
		library.CIDR(),
		library.Format(),
		library.SemverLib(library.SemverVersion(1)),
		library.Authz(),
		library.AuthzSelectors(),
	)
})

// extended returns the base with some more declarations.
func extended(options ...cel.EnvOption) (*cel.Env, error) {
	env, err := base()
	if err != nil {
		return nil, err
	}
	return env.Extend(options...)
}

func usesOldSelf(ast *cel.Ast) bool {
	for _, reference := range ast.NativeRep().ReferenceMap() {
		if reference.Name == oldSelf {
			return true
		}
	}
	return false
}
