package values

import (
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file holds the checks of invalid-name on an object's own metadata, in Kubernetes 1.25 to 1.37.

const (
	// A Job's name becomes the value of a label, and a CronJob adds a suffix to its own to name its Jobs.
	longestJobName     = 63
	longestCronJobName = 52
	// The server cuts a `generateName` to this length, and adds five characters.
	longestPrefix = 58
	randomSuffix  = "xxxxx"
	// firstWithoutDots is the first release in which a StatefulSet's name cannot have a dot.
	firstWithoutDots = 127
)

// freelyNamed holds the kinds whose names need only fit into a URL's path.
var freelyNamed = []string{
	"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "CertificateSigningRequest",
	"PodDisruptionBudget", "Event", "LeaseCandidate", "StorageVersion",
}

// clusterScoped holds the built-in kinds that have no namespace. The server drops any that they name.
var clusterScoped = []string{
	"APIService", "CSIDriver", "CSINode", "CertificateSigningRequest", "ClusterCIDR", "ClusterRole",
	"ClusterRoleBinding", "ClusterTrustBundle", "CustomResourceDefinition", "DeviceClass", "DeviceTaintRule",
	"FlowSchema", "IPAddress", "IngressClass", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	"MutatingWebhookConfiguration", "Namespace", "Node", "PersistentVolume", "PriorityClass",
	"PriorityLevelConfiguration", "ResourceClass", "ResourceSlice", "RuntimeClass", "ServiceCIDR", "StorageClass",
	"StorageVersion", "StorageVersionMigration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
	"ValidatingWebhookConfiguration", "VolumeAttachment", "VolumeAttributesClass",
}

// strictGroups holds the groups whose kinds want a domain in a finalizer of their own.
var strictGroups = []string{
	"", "apps", "autoscaling", "batch", "certificates.k8s.io", "discovery.k8s.io", "flowcontrol.apiserver.k8s.io",
	"networking.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io", "scheduling.k8s.io", "storage.k8s.io",
}

func checkMetadataNames(d *rule.Document, root *tree.Node) {
	o := d.ObjectAt(root.Start)
	if o.Type == schema.Foreign() {
		return
	}
	if !o.Is(clusterScoped...) {
		checkNames(d, names.Label, root, "metadata", "namespace")
	}
	isOtherProgramsFile := !o.IsBuiltIn() && !o.IsCustom() && !strings.Contains(schema.Group(o.APIVersion), ".")
	if isOtherProgramsFile {
		return
	}
	for name := range d.Strings(root, "metadata", "name") {
		checkObjectName(d, o, name)
	}
	for prefix := range d.Strings(root, "metadata", "generateName") {
		checkNamePrefix(d, o, prefix)
	}
	for finalizer := range d.Strings(root, "metadata", "finalizers") {
		checkFinalizer(d, o, finalizer)
	}
}

func checkObjectName(d *rule.Document, o *rule.Object, name *tree.Node) {
	form := formOfName(o)
	switch {
	case o.Is(freelyNamed...):
		checkPathSegment(d, name, content.IsPathSegmentName)
	case o.Is("CustomResourceDefinition") && !d.Partial:
		// Its name must be its plural and its group, and those have their own forms.
	case o.Is("APIService"):
		checkServedName(d, o, name)
	case o.Is("IPAddress"):
		checkAddressName(d, name)
	case o.Is("ClusterTrustBundle"):
		checkBundleName(d, o, name)
	case !form.Allows(name.Value):
		problem := nameProblem(d, name, form, nil)
		// Kinds with no schema may be served by something other than a CRD, with rules of its own.
		problem.Tentative = !o.Checked()
		if o.Is("Service") {
			problem.Effects = refusedWith(constraint.ServiceNameComplaint(name.Value))
		}
		// Older releases take such a StatefulSet, and then refuse each of its pods.
		if o.Is("StatefulSet") && names.Subdomain.Allows(name.Value) && d.Range(model.Kubectl).To < firstWithoutDots {
			problem.Effects = []rule.Effect{rule.Tolerates(model.Kubectl)}
		}
		d.Report(problem)
	case o.Is("Service"):
		checkLetterFirst(d, name)
	}
}

func formOfName(o *rule.Object) names.Form {
	form := names.Subdomain
	switch {
	case o.Is("Namespace", "Service", "StatefulSet"):
		form = names.Label
	case o.Is("Job") && !o.Root.Get("spec", "manualSelector").True():
		form.Longest = longestJobName
	case o.Is("CronJob"):
		form.Longest = longestCronJobName
	}
	return form
}

func checkLetterFirst(d *rule.Document, name *tree.Node) {
	if unicode.IsDigit(rune(name.Value[0])) {
		refusal := rule.Rejects(model.Kubectl, "a DNS-1035 label must consist of")
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "a Service's name must start with a letter",
			Askable: true,
			Effects: []rule.Effect{refusal.Between(0, constraint.LastWithLetterFirst)},
		})
	}
}

func checkPathSegment(d *rule.Document, name *tree.Node, validate func(string) []string) {
	complaint := names.Words(validate(name.Value))
	if complaint != "" {
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "the name " + rule.Show(name.Value) + " " + complaint,
			Help:    "a name is a part of the object's URL",
			Effects: refusedWith(complaint),
			Askable: true,
		})
	}
}

// checkServedName leaves a version or a group that is itself at fault to the rows for those.
func checkServedName(d *rule.Document, o *rule.Object, name *tree.Node) {
	version, group := d.Need(o.Root, "spec", "version").Text(), d.Need(o.Root, "spec", "group").Text()
	isCore := group == "" && version == "v1" && !d.Partial
	wanted := version + "." + group
	if name.Value != wanted && (isCore || names.Label.Allows(version) && names.Subdomain.Allows(wanted)) {
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "an APIService's name must be its version and its group",
			Effects: refusedWith("must be `spec.version+\".\"+spec.group`"),
			Askable: true,
			Fixes:   rule.OfferValues(d, name, wanted),
		})
	}
}

func checkAddressName(d *rule.Document, name *tree.Node) {
	complaints := validation.IsValidIP(nil, name.Value)
	if len(complaints) > 0 {
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "an IPAddress is named by its address, in the shortest form",
			Effects: refusedWith(names.Words([]string{complaints[0].Detail})),
			Askable: true,
		})
	}
}

func checkBundleName(d *rule.Document, o *rule.Object, name *tree.Node) {
	signer := d.Need(o.Root, "spec", "signerName").Text()
	prefix := strings.ReplaceAll(signer, "/", ":") + ":"
	rest, hasPrefix := strings.CutPrefix(name.Value, prefix)
	switch {
	case signer != "" && !hasPrefix:
		d.Report(rule.Problem{
			Span:    d.Place(name),
			Message: "the name of this signer's bundle must start with " + rule.Show(prefix),
			Effects: refusedWith("must be named with prefix"),
			Askable: true,
			Fixes:   rule.OfferValues(d, name, prefix+name.Value[strings.LastIndexByte(name.Value, ':')+1:]),
		})
	case !names.Subdomain.Allows(rest) && !d.Partial:
		d.Report(nameProblem(d, name, names.Subdomain, nil))
	}
}

// checkNamePrefix checks a `generateName`, and the name that the server makes of it where there is no other.
func checkNamePrefix(d *rule.Document, o *rule.Object, prefix *tree.Node) {
	if o.Is(freelyNamed...) || o.Is("APIService", "IPAddress", "ClusterTrustBundle") {
		checkPathSegment(d, prefix, content.IsPathSegmentPrefix)
		return
	}
	form := formOfName(o)
	made := prefix.Value[:min(len(prefix.Value), longestPrefix)] + randomSuffix
	if form.Allows(made) || !o.Root.Get("metadata", "name").IsEmpty() {
		made = prefix.Value
		// The server puts a letter in the place of a last dash and the character before it.
		if len(made) > 1 && strings.HasSuffix(made, "-") {
			made = made[:len(made)-2] + "a"
		}
		if o.Is("Job", "CronJob") {
			form = names.Subdomain
		}
	}
	if form.Allows(made) {
		return
	}
	problem := rule.Problem{
		Span:      d.Place(prefix),
		Message:   "a name that starts with " + rule.Show(prefix.Value) + " " + form.Fault(made),
		Effects:   refusedWith(form.Complaint(made)),
		Askable:   true,
		Tentative: !o.Checked(),
	}
	if o.Is("Service") {
		problem.Effects = refusedWith(constraint.ServiceNameComplaint(made))
	}
	if nearest := form.Nearest(prefix.Value); nearest != "" {
		problem.Fixes = rule.OfferValues(d, prefix, nearest+"-")
	}
	d.Report(problem)
}

// checkFinalizer leaves a name that is not even qualified to the row for that.
func checkFinalizer(d *rule.Document, o *rule.Object, finalizer *tree.Node) {
	isStrict := o.IsBuiltIn() && slices.Contains(strictGroups, schema.Group(o.APIVersion))
	complaint := constraint.Finalizer.Fault(finalizer.Value)
	if isStrict && complaint != "" && names.IsQualified(finalizer.Value) {
		d.Report(rule.Problem{
			Span:    d.Place(finalizer),
			Message: "the finalizer " + rule.Show(finalizer.Value) + " must be " + constraint.Finalizer.Is,
			Effects: refusedWith(complaint),
			Askable: true,
		})
	}
}
