package constraint

import "slices"

// These tables follow pkg/apis/core/validation and pkg/apis/storage/validation in Kubernetes 1.25 to 1.37.

var volumeBackends = []string{
	"csi", "nfs", "hostPath", "local", "iscsi", "fc", "awsElasticBlockStore", "azureDisk", "azureFile", "cephfs",
	"cinder", "flexVolume", "flocker", "gcePersistentDisk", "glusterfs", "photonPersistentDisk", "portworxVolume",
	"quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume",
}

// iscsiTarget lists what an iSCSI source needs, in a pod and in a PersistentVolume.
func iscsiTarget() []*Constraint {
	return []*Constraint{
		required("targetPortal", "iqn"),
		formed(iscsiName, "iqn"),
		formed(iscsiName, "initiatorName").EvenIfEmpty(),
		between(0, highestUnitNumber, "lun"),
		required("secretRef").When(is("chapAuthDiscovery", "true")),
		required("secretRef").When(is("chapAuthSession", "true"), unsaid(isNot("chapAuthDiscovery", "true"))),
	}
}

// accessToVolume lists what a volume and a claim have in common.
func accessToVolume() []*Constraint {
	return []*Constraint{
		apart("accessModes", "ReadWriteOncePod", "ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany").
			Saying("may not use ReadWriteOncePod with other access modes"),
		chosen("volumeMode", "Filesystem", "Block"),
		formed(dnsSubdomain, "storageClassName"),
	}
}

func persistentVolumes() table {
	const inInline = "in the context of inline volumes"
	isInline := under("inlineVolumeSpec")
	// The server counts a flexVolume only against the sources that it looks at later.
	exclusive := slices.DeleteFunc(slices.Clone(volumeBackends), func(name string) bool { return name == "flexVolume" })
	return table{
		"core.PersistentVolumeSpec": append(accessToVolume(),
			required("capacity").When(unsaid(not(isInline))),
			positive("capacity.storage").Saying(notPositive),
			filledIn("capacity.storage").Saying(notPositive),
			atLeastOne(volumeBackends...).Saying("must specify a volume type"),
			atMostOne(exclusive...).Saying("may not specify more than 1 volume type"),
			atMostOne("flexVolume", "csi", "local", "azureFile", "azureDisk", "vsphereVolume", "portworxVolume").
				When(unsaid(has("flexVolume"))).Saying("may not specify more than 1 volume type"),
			required("nodeAffinity").When(has("local")).Saying("Local volume requires node affinity").
				Helping("say in `nodeAffinity` which node has the disk"),
			never("persistentVolumeReclaimPolicy", "Recycle").instead("Retain").When(is("hostPath.path", "/")).
				Saying("may not be 'recycle' for a hostPath mount of '/'"),
			formed(dnsSubdomain, "volumeAttributesClassName").EvenIfEmpty(),
			forbidden("volumeAttributesClassName").When(lacks("csi")).
				Saying("has to be specified when using volumeAttributesClassName"),
			forbidden("claimRef", "capacity", "nodeAffinity", "storageClassName").When(isInline).Saying(inInline),
			never("persistentVolumeReclaimPolicy", "Delete", "Recycle").instead("Retain").When(isInline).
				Saying(inInline),
			never("volumeMode", "Block").When(isInline).Saying(inInline),
			forbidden("photonPersistentDisk", "scaleIO", "storageos").Warning().Saying(nonFunctional).Helping(useCSI),
			forbidden("glusterfs").Since(126).Warning().Saying(nonFunctional).Helping(useCSI),
			forbidden("cephfs", "rbd").Since(131).Warning().Saying(nonFunctional).Helping(useCSI),
		),
		"core.VolumeNodeAffinity": {
			required("required").Saying("must specify required node constraints"),
		},
	}
}

const (
	notPositive   = "must be greater than zero"
	nonFunctional = "non-functional in"
	useCSI        = "Kubernetes no longer has this driver, so no pod can mount the volume; use a CSI driver"
)

// persistentSources has the sources whose type only a PersistentVolume uses. The others are those of a pod.
func persistentSources() table {
	wholeSecret := required("secretRef.name", "secretRef.namespace").When(unsaid(has("secretRef")))
	// The server does not look at `nodeStageSecretRef`.
	isValidated := unsaid(under(
		"controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef",
	))
	return table{
		"core.CSIPersistentVolumeSource": {
			required("driver", "volumeHandle"),
			formed(storageDriver, "driver"),
		},
		"core.SecretReference": {
			required("name", "namespace").When(isValidated),
			formed(dnsSubdomain, "name").When(isValidated),
			formed(dnsLabel, "namespace").When(isValidated),
		},
		"core.LocalVolumeSource": {
			required("path"),
			formed(pathWithoutBacksteps, "path"),
		},
		"core.ISCSIPersistentVolumeSource": append(iscsiTarget(),
			required("secretRef.name").When(unsaid(has("secretRef"))),
		),
		"core.AzureFilePersistentVolumeSource": {
			required("secretName", "shareName"),
			notEmpty("secretNamespace").Saying("Required value"),
		},
		"core.GlusterfsPersistentVolumeSource": {
			required("endpoints", "path"),
			formed(dnsLabel, "endpointsNamespace").EvenIfEmpty(),
		},
		"core.StorageOSPersistentVolumeSource": {
			required("volumeName"),
			formed(dnsLabel, "volumeName", "volumeNamespace"),
			wholeSecret,
		},
		"core.FlexPersistentVolumeSource":    {required("driver"), keysFormed(unreservedOption, "options")},
		"core.CinderPersistentVolumeSource":  {required("volumeID"), wholeSecret},
		"core.CephFSPersistentVolumeSource":  {required("monitors")},
		"core.RBDPersistentVolumeSource":     {required("monitors", "image")},
		"core.ScaleIOPersistentVolumeSource": {required("gateway", "system", "volumeName")},
	}
}

func claims() table {
	const (
		onlyClaims = "must be 'PersistentVolumeClaim' when referencing the default apiGroup"
		mustMatch  = "must match dataSourceRef"
	)
	// A reference to another namespace is dropped, unless an alpha gate is on.
	isLocal := unsaid(lacks("dataSourceRef.namespace"))
	isClaim, isTemplate := unsaid(ofKind("PersistentVolumeClaim")), unsaid(not(ofKind("PersistentVolumeClaim")))
	return table{"core.PersistentVolumeClaimSpec": append(accessToVolume(),
		positive("resources.requests.storage").Saying(notPositive),
		filledIn("resources.requests.storage").Saying(notPositive),
		notEmpty("resources.requests").Saying("Required value").Helping("add `storage`, with the size of the volume"),
		formed(dnsSubdomain, "volumeAttributesClassName"),

		required("dataSourceRef.kind", "dataSourceRef.name").When(unsaid(has("dataSourceRef")), isLocal),
		required("dataSourceRef.apiGroup").When(isNot("dataSourceRef.kind", "", "PersistentVolumeClaim"), isLocal).
			Saying(onlyClaims).Helping(groupOfSource),
		formed(apiGroup, "dataSourceRef.apiGroup").When(isLocal).Since(129),
		same("dataSourceRef.kind", "dataSource.kind").When(isLocal).Saying(mustMatch),
		same("dataSourceRef.name", "dataSource.name").When(isLocal).Saying(mustMatch),
		same("dataSourceRef.apiGroup", "dataSource.apiGroup").When(isLocal).Saying(mustMatch),
		required("dataSource.kind", "dataSource.name").
			When(unsaid(has("dataSource")), has("dataSourceRef"), isLocal, isClaim),
		required("dataSource.apiGroup").
			When(unsaid(has("dataSource")), has("dataSourceRef.apiGroup"), isLocal, isClaim).
			Saying(mustMatch),

		// By itself, a claim's source of any other kind is dropped. That of a template is validated.
		required("dataSource.name").When(isClaim, unsaid(lacks("dataSourceRef")),
			unsaid(is("dataSource.kind", "PersistentVolumeClaim")), unsaid(lacks("dataSource.apiGroup"))),
		required("dataSource.name").When(isClaim, unsaid(lacks("dataSourceRef")),
			unsaid(is("dataSource.kind", "VolumeSnapshot")),
			unsaid(is("dataSource.apiGroup", "snapshot.storage.k8s.io"))),
		required("dataSource.kind", "dataSource.name").When(isTemplate, unsaid(has("dataSource"))),
		required("dataSource.apiGroup").When(isTemplate, isNot("dataSource.kind", "", "PersistentVolumeClaim")).
			Saying(onlyClaims).Helping(groupOfSource),
		formed(apiGroup, "dataSource.apiGroup").When(isTemplate).Since(129),
	)}
}

const groupOfSource = "only a claim needs no `apiGroup`; that of a VolumeSnapshot is `snapshot.storage.k8s.io`"

func storageClasses() table {
	const (
		mostParameters = 512
		shortestToken  = 600 // seconds
		longestToken   = 1 << 32
		shortestUpdate = 10 // seconds
		oneSource      = "must specify exactly one of inlineVolumeSpec and persistentVolumeName"
	)
	return table{
		"storage.StorageClass": {
			formed(provisionerName, "provisioner"),
			atMostLong(mostParameters, "parameters").Saying("Too long"),
			never("reclaimPolicy", "Recycle").instead("Retain", "Delete").Saying("Unsupported value").
				Helping("only a volume that is made by hand can be recycled"),
			chosen("volumeBindingMode", "Immediate", "WaitForFirstConsumer"),
			unique("allowedTopologies"),
		},
		"core.TopologySelectorTerm": {
			required("matchLabelExpressions").Saying("Duplicate value"),
			unique("matchLabelExpressions", "key"),
		},
		"core.TopologySelectorLabelRequirement": {
			required("key").Saying(emptyQualifiedName),
			formed(qualifiedName, "key"),
			required("values"),
			unique("values"),
		},
		"storage.VolumeAttributesClass": {
			required("driverName"),
			formed(provisionerName, "driverName"),
			required("parameters").Saying("must contain at least one key/value pair"),
			atMostLong(mostParameters, "parameters").Saying("Too long"),
		},
		"storage.CSIDriverSpec": {
			chosen("fsGroupPolicy", "ReadWriteOnceWithFSType", "File", "None"),
			among("volumeLifecycleModes", "Persistent", "Ephemeral"),
			uniqueEvenIfUnset("tokenRequests", "audience"),
			between(shortestToken, longestToken, "tokenRequests.expirationSeconds").
				Saying("may not specify a duration"),
			atLeast(shortestUpdate, "nodeAllocatableUpdatePeriodSeconds"),
			unwritten("serviceAccountTokenInSecrets").When(lacks("tokenRequests")).
				Saying("serviceAccountTokenInSecrets is set but no tokenRequests are specified"),
		},
		"storage.CSIStorageCapacity": {
			required("storageClassName").Saying("a lowercase RFC 1123 subdomain"),
			formed(dnsSubdomain, "storageClassName"),
			atLeast(0, "capacity"),
		},
		"storage.VolumeAttachment": {
			required("spec"),
		},
		"storage.VolumeAttachmentSpec": {
			required("attacher", "source"),
			required("nodeName").Saying("a lowercase RFC 1123 subdomain"),
			formed(storageDriver, "attacher"),
			formed(dnsSubdomain, "nodeName", "source.persistentVolumeName"),
		},
		"storage.VolumeAttachmentSource": {
			exactlyOne("persistentVolumeName", "inlineVolumeSpec").Saying(oneSource),
		},
	}
}
