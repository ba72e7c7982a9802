package kubeadm

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidVersion finds a `kubernetesVersion` that kubeadm cannot read, or cannot install.
var InvalidVersion = &rule.Rule{
	Name:    "invalid-kubernetes-version",
	Summary: "`kubernetesVersion` is malformed, or too far from kubeadm's own release.",
	Explanation: "It is three numbers, or a label such as `stable-1.34`, " +
		"and may be at most one minor release older than kubeadm. " +
		"A package version such as `1.34.1-1.1` is accepted, and becomes an image tag that does not exist. " +
		"One such as `1.28.2-00` is refused.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"doesn't match patterns for neither semantic version nor labels",
			versionTooOld,
			unparsedVersion,
			"kubernetesVersion of type string",
		),
	},
	Example: rule.Example{
		For:     "kubeadm@1.34",
		Bad:     sample.Cluster + "kubernetesVersion: v1.34\n",
		Was:     "v1.34",
		Becomes: "v1.34.0",
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Literals, Run: checkVersionForm},
		stringCheck(clusterKind, checkVersionSkew, "kubernetesVersion"),
	},
	SelfContained: true,
}

const (
	unparsedVersion = "couldn't parse Kubernetes version"
	versionTooOld   = "only supports deploying clusters with the control plane version >="
	versionTooNew   = "Kubernetes version is greater than kubeadm version"
)

// The forms of a version are compiled on first use, since most runs see no kubeadm file.
var (
	// fullVersion captures what follows the three numbers.
	fullVersion = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^v?\d+\.\d+\.\d+([-+][-0-9a-zA-Z_.+]*)?$`)
	})
	// semanticVersion is the stricter form that kubeadm then asks for: no number has a leading zero.
	semanticVersion = sync.OnceValue(func() *regexp.Regexp {
		const (
			number = `(0|[1-9]\d*)`
			word   = `(` + number + `|\d*[-a-zA-Z][-0-9a-zA-Z]*)`
			build  = `(\+[-0-9a-zA-Z]+(\.[-0-9a-zA-Z]+)*)?`
		)
		return regexp.MustCompile(`^v?[1-9]\d*(\.` + number + `){2}(-` + word + `(\.` + word + `)*)?` + build + `$`)
	})
	versionLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((ci|release)/.+|(latest|stable)+(-[1-9](\.[1-9](\d)?)?)?)$`)
	})
)

func checkVersionForm(d *rule.Shape) {
	n := rootOf(d.Document, clusterKind).Own("kubernetesVersion")
	if n.Text() == "" || n.Kind != tree.Scalar {
		return
	}
	if mayBePlaceholder(n.Value) || versionLabel().MatchString(n.Value) {
		return
	}
	match := fullVersion().FindStringSubmatch(n.Value)
	if match == nil {
		better, safe := versionMeant(n.Value)
		d.Claim(n)
		d.Report(betterValue(d.Document, n, "`kubernetesVersion` needs three numbers, as in `v1.34.0`", better, safe))
		return
	}
	suffix := match[1]
	isPackageRevision := len(suffix) > 1 && suffix[0] == '-' && unicode.IsDigit(rune(suffix[1]))
	isSemantic := semanticVersion().MatchString(n.Value)
	if isSemantic && !isPackageRevision {
		return
	}
	message := rule.Show(n.Value) + " is no version of Kubernetes"
	if isPackageRevision {
		message = rule.Show(suffix) + " is a package's revision, and no image has such a tag"
	}
	problem := betterValue(d.Document, n, message, strings.TrimSuffix(n.Value, suffix), false)
	if isSemantic {
		d.Report(tolerated(problem))
		return
	}
	d.Claim(n)
	d.Report(refused(unparsedVersion, problem))
}

// versionMeant returns the full version that a text may stand for, or "". It is sure where no number was added.
func versionMeant(text string) (version string, sure bool) {
	version = strings.ToLower(strings.TrimSpace(text))
	if fullVersion().MatchString(version) {
		return version, true
	}
	version = strings.TrimSuffix(version, ".x") + ".0"
	if fullVersion().MatchString(version) {
		return version, false
	}
	return "", false
}

func checkVersionSkew(d *rule.Document, n *tree.Node) {
	release, ok := model.ParseRelease(n.Value)
	if !ok || !d.Exact {
		return
	}
	next := release + 1
	problem := badValue(d, n, fmt.Sprintf("only kubeadm %s or %s can install Kubernetes %s", release, next, release))
	problem.Help = "use that kubeadm, or change the version"
	problem.Effects = []rule.Effect{
		rule.Rejects(model.Kubeadm, versionTooOld).Between(next+1, 0),
		rule.Tolerates(model.Kubeadm, versionTooNew).Between(0, release-1),
	}
	d.Report(problem)
}
