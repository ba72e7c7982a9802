package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Consumer is a program that reads manifests, in the way that it reads them.
type Consumer string

// The consumers that yamend models.
const (
	Kubeadm   Consumer = "kubeadm"
	Kubectl   Consumer = "kubectl"
	Kustomize Consumer = "kustomize"
	// Terraform is one yamldecode of the whole file.
	Terraform Consumer = "terraform"
	// TerraformSplit is a module that cuts the file at "\n---" and decodes each trimmed piece.
	TerraformSplit Consumer = "terraform-split"
	Helm           Consumer = "helm"
)

// The programs of a node. A finding may concern one of them, where another consumer passes something on to it.
const (
	APIServer         Consumer = "kube-apiserver"
	ControllerManager Consumer = "kube-controller-manager"
	Scheduler         Consumer = "kube-scheduler"
	Kubelet           Consumer = "kubelet"
	KubeProxy         Consumer = "kube-proxy"
	// Client is the library through which kubectl and every other program reads a kubeconfig.
	Client Consumer = "client-go"
)

// Programs lists the programs of a node, and the reader of kubeconfigs. As a target, each names only a release:
// a file's own kinds decide who reads it.
func Programs() []Consumer {
	return []Consumer{APIServer, ControllerManager, Scheduler, Kubelet, KubeProxy, Client}
}

// Consumers lists every consumer that a file can be checked for.
func Consumers() []Consumer {
	return []Consumer{Kubeadm, Kubectl, Kustomize, Terraform, TerraformSplit, Helm}
}

// Release is a minor release, as 100*major + minor: 1.34 is 134 and 1.5 is 105.
type Release int

func (r Release) String() string { return fmt.Sprintf("%d.%d", r/100, r%100) }

// ParseRelease reads "1.34", "v1.34.2" or "3".
func ParseRelease(text string) (Release, bool) {
	parts := strings.SplitN(strings.TrimPrefix(text, "v"), ".", 3)
	major, err := strconv.ParseUint(parts[0], 10, 8)
	var minor uint64
	if err == nil && len(parts) > 1 {
		minor, err = strconv.ParseUint(parts[1], 10, 8)
	}
	return Release(100*major + minor), err == nil && minor < 100 && major > 0
}

// Releases lists the supported releases of a consumer, oldest first.
func (c Consumer) Releases() []Release {
	switch c {
	case Kubeadm, Kubectl, APIServer, ControllerManager, Scheduler, Kubelet, KubeProxy, Client:
		return releasesBetween(125, 137)
	case Kustomize:
		return append(releasesBetween(400, 405), releasesBetween(500, 508)...)
	case Terraform, TerraformSplit:
		return releasesBetween(105, 114)
	case Helm:
		return []Release{Helm3, Helm4}
	}
	return nil
}

func releasesBetween(from, to Release) []Release {
	releases := make([]Release, 0, to-from+1)
	for r := from; r <= to; r++ {
		releases = append(releases, r)
	}
	return releases
}

// Ranges names some of a consumer's releases, given all of them: "1.25 to 1.30, 1.36".
func Ranges(some, all []Release) string {
	var ranges []string
	for start := 0; start < len(all); start++ {
		if !slices.Contains(some, all[start]) {
			continue
		}
		words := all[start].String()
		end := start
		for end+1 < len(all) && slices.Contains(some, all[end+1]) {
			end++
		}
		if end > start {
			words += " to " + all[end].String()
		}
		ranges, start = append(ranges, words), end
	}
	return strings.Join(ranges, ", ")
}

// The releases of Helm. Within each, all versions count as one.
const (
	Helm3 Release = 300
	Helm4 Release = 400
)

// Target is a consumer and the range of its releases that a file is checked for.
// The zero Target leaves the choice to yamend, and so does a zero range.
type Target struct {
	Consumer Consumer
	From, To Release
}

// ParseTarget reads "kubeadm" or "kubeadm@1.34". A release newer than the
// supported ones is read as the newest, and the notice says so.
func ParseTarget(text string) (target Target, notice string, err error) {
	name, version, versioned := strings.Cut(text, "@")
	target.Consumer = Consumer(name)
	releases := target.Consumer.Releases()
	if releases == nil {
		const choices = "kubeadm, kubectl, kustomize, terraform, terraform-split or helm"
		return Target{}, "", fmt.Errorf("unknown consumer %q: use %s", name, choices)
	}
	if !versioned {
		return target, "", nil
	}
	oldest, newest := releases[0], releases[len(releases)-1]
	release, ok := ParseRelease(version)
	if !ok {
		return Target{}, "", fmt.Errorf("%q is not a release: write MAJOR.MINOR, as in %s@%s", version, name, newest)
	}
	if target.Consumer == Helm {
		release -= release % 100
	}
	if release > newest {
		latest := Target{target.Consumer, newest, newest}
		notice = fmt.Sprintf("%s is newer than yamend knows; reading it as %s", text, latest)
		release = newest
	}
	if !slices.Contains(releases, release) {
		known := Target{target.Consumer, oldest, newest}
		return Target{}, "", fmt.Errorf("%s is not supported: yamend knows %s", text, known)
	}
	target.From, target.To = release, release
	return target, notice, nil
}

// Releases lists the supported releases within the target's range.
func (t Target) Releases() []Release {
	return slices.DeleteFunc(t.Consumer.Releases(), func(r Release) bool {
		return r < t.From || t.To != 0 && r > t.To
	})
}

// String names the target for people: "kubeadm 1.34", "kustomize 4.0 to 5.8".
func (t Target) String() string {
	switch {
	case t.To == 0:
		return string(t.Consumer)
	case t.Consumer == Helm && t.From == t.To:
		return fmt.Sprintf("helm %d", t.To/100)
	case t.Consumer == Helm:
		return "helm 3 and 4"
	case t.From == t.To:
		return fmt.Sprintf("%s %s", t.Consumer, t.To)
	}
	return fmt.Sprintf("%s %s to %s", t.Consumer, t.From, t.To)
}

// Flag spells the target as --for takes it, naming the newest release of a range.
func (t Target) Flag() string {
	if t.To == 0 || len(t.Releases()) == len(t.Consumer.Releases()) {
		return string(t.Consumer)
	}
	return fmt.Sprintf("%s@%s", t.Consumer, t.To)
}
