package rule

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// noRelease is later than every release.
const noRelease model.Release = 999

// firstToValidateStatefulPods is the first release that validates a StatefulSet's pod and its claim templates.
const firstToValidateStatefulPods = 134

// gatedFields holds the first release in which a field's feature gate is on by default.
// Before that, the server drops the field, and so never validates it.
var gatedFields = map[string]model.Release{
	"CSIDriverSpec.nodeAllocatableUpdatePeriodSeconds":     135,
	"Container.resizePolicy":                               133,
	"Container.restartPolicyRules":                         135,
	"CustomResourceDefinitionVersion.selectableFields":     131,
	"DeviceClassSpec.extendedResourceName":                 136,
	"DeviceConstraint.distinctAttribute":                   136,
	"EmptyDirVolumeSource.mode":                            noRelease,
	"EndpointHints.forNodes":                               134,
	"EnvVarSource.fileKeyRef":                              135,
	"GRPCAction.mode":                                      noRelease,
	"HPAScalingRules.tolerance":                            135,
	"HTTPGetAction.protocol":                               noRelease,
	"Lifecycle.stopSignal":                                 noRelease,
	"LifecycleHandler.sleep":                               130,
	"PersistentVolumeClaimSpec.volumeAttributesClassName":  134,
	"PersistentVolumeSpec.volumeAttributesClassName":       134,
	"PodAffinityTerm.matchLabelKeys":                       131,
	"PodAffinityTerm.mismatchLabelKeys":                    131,
	"PodDisruptionBudgetSpec.unhealthyPodEvictionPolicy":   127,
	"PodSecurityContext.seLinuxChangePolicy":               133,
	"PodSecurityContext.supplementalGroupsPolicy":          133,
	"PodSpec.hostUsers":                                    133,
	"PodSpec.hostnameOverride":                             135,
	"PodSpec.resourceClaims":                               134,
	"PodSpec.resources":                                    134,
	"PodSpec.schedulingGates":                              127,
	"ResourceRequirements.claims":                          134,
	"RollingUpdateStatefulSetStrategy.maxUnavailable":      137,
	"SecurityContext.procMount":                            133,
	"ServiceSpec.trafficDistribution":                      131,
	"StatefulSetSpec.ordinals":                             127,
	"StatefulSetSpec.persistentVolumeClaimRetentionPolicy": 127,
	"TopologySpreadConstraint.matchLabelKeys":              127,
	"TopologySpreadConstraint.minDomains":                  127,
	"TopologySpreadConstraint.nodeAffinityPolicy":          126,
	"TopologySpreadConstraint.nodeTaintsPolicy":            126,
	"VolumeMount.recursiveReadOnly":                        131,
	"VolumeProjection.clusterTrustBundle":                  137,
	"VolumeProjection.podCertificate":                      137,
}

// gatedInJobs is gatedFields for a Job's own spec. That of a CronJob's template is validated with every field.
var gatedInJobs = map[string]model.Release{
	"backoffLimitPerIndex": 129,
	"managedBy":            132,
	"maxFailedIndexes":     129,
	"podFailurePolicy":     126,
	"podReplacementPolicy": 129,
	"successPolicy":        131,
}

// firstWithImageVolumes is the first release that keeps a volume whose source is an image.
const firstWithImageVolumes = 135

// AsValidated narrows a problem to the releases in which the API server validates its place.
// The others take the object, and the fault shows later or never, so for them it is a warning.
func (d *Document) AsValidated(problem Problem) Problem {
	o := d.ObjectAt(problem.Start)
	if o == nil || !o.IsBuiltIn() || d.Reader() != model.Kubectl {
		return problem
	}
	var first model.Release
	for n := d.LastBegunBy(problem.Start); n != nil; n = n.Parent {
		first = max(first, d.firstToValidate(o, n))
	}
	if first == 0 {
		return problem
	}
	var effects []Effect
	for _, effect := range problem.Effects {
		if effect.Consumer == model.Kubectl && effect.Severity == model.Error {
			effects = append(effects, Tolerates(model.Kubectl).Between(effect.From, effect.To))
			effect.From = max(effect.From, first)
		}
		effects = append(effects, effect)
	}
	problem.Effects = effects
	return problem
}

// firstToValidate returns the first release that validates a node, as far as the node itself decides that.
func (d *Document) firstToValidate(o *Object, n *tree.Node) model.Release {
	switch {
	case n.TypeName() == "Volume" && n.Get("image").Is(tree.Map):
		return firstWithImageVolumes
	case n.In("MetricIdentifier") && n.Name() == "selector":
		return noRelease
	case n.In("JobSpec") && o.Is("Job"):
		return gatedInJobs[n.Field.Name]
	case isUnreadMetadata(n) || o.Is("StatefulSet") && d.isReplacedByStatefulSet(o, n):
		return noRelease
	case o.Is("StatefulSet") && isValidatedLater(n):
		// Older releases refuse each pod or claim instead, so the fault is no lesser one unless they alone count.
		if d.Range(model.Kubectl).To < firstToValidateStatefulPods {
			return firstToValidateStatefulPods
		}
	}
	if n.Field == nil || n.Parent.Type == nil {
		return 0
	}
	return gatedFields[n.Parent.Type.Name+"."+n.Field.Name]
}

// isUnreadMetadata reports whether a node is a part of a template's metadata that the server passes over.
func isUnreadMetadata(n *tree.Node) bool {
	if !n.In("ObjectMeta") {
		return false
	}
	metadata := n.Parent
	switch {
	case metadata.In("PodTemplateSpec"):
		return n.Name() != "labels" && n.Name() != "annotations"
	case metadata.In("PersistentVolumeClaim") && metadata.Within("volumeClaimTemplates"):
		return n.Name() != "name"
	}
	return metadata.In("JobTemplateSpec")
}

// isValidatedLater reports whether older releases pass over a field of a StatefulSet.
func isValidatedLater(n *tree.Node) bool {
	if n.In("PodSpec") {
		return n.Name() != "restartPolicy" && n.Name() != "activeDeadlineSeconds"
	}
	return n.Name() == "volumeClaimTemplates"
}

// isReplacedByStatefulSet reports whether the controller writes over a part of its pod: the pod's own name in DNS,
// and each volume that is named as a claim template.
func (d *Document) isReplacedByStatefulSet(o *Object, n *tree.Node) bool {
	if n.In("PodSpec") {
		return slices.Contains([]string{"hostname", "subdomain"}, n.Name())
	}
	if n.TypeName() != "Volume" {
		return false
	}
	if d.claimTemplates[o] == nil {
		d.rememberClaimTemplates(o)
	}
	return d.claimTemplates[o][n.Get("name").Text()]
}

func (d *Document) rememberClaimTemplates(o *Object) {
	names := map[string]bool{}
	for _, claim := range o.Root.Get("spec", "volumeClaimTemplates").Items() {
		names[claim.Get("metadata", "name").Text()] = true
	}
	delete(names, "")
	d.claimTemplates = map[*Object]map[string]bool{o: names}
}
