package constraint

const (
	// The life of a token is in seconds.
	shortestTokenLife       = 600
	longestTokenLife        = 1 << 32
	shortestCertificateLife = 3600

	highestUnitNumber = 255
	longestDriverName = 63
	longestTenant     = 64
)

var volumeSources = []string{
	"emptyDir", "hostPath", "gitRepo", "gcePersistentDisk", "awsElasticBlockStore", "secret", "nfs", "iscsi",
	"glusterfs", "flocker", "persistentVolumeClaim", "rbd", "cinder", "cephfs", "quobyte", "downwardAPI", "fc",
	"flexVolume", "configMap", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk",
	"storageos", "projected", "scaleIO", "csi", "ephemeral", "image",
}

func volumes() table {
	return table{
		"core.Volume": {
			atMostOne(volumeSources...).Saying("may not specify more than 1 volume type").Formerly(InvalidCombination),
		},
		"core.EmptyDirVolumeSource": {
			atLeast(0, "sizeLimit").Saying("SizeLimit field must be a valid resource quantity"),
		},
		"core.KeyToPath": {
			fileMode("mode"),
			formed(projectedPath, "path"),
		},
		"core.DownwardAPIVolumeFile": {
			fileMode("mode"),
			required("path"),
			formed(projectedPath, "path"),
			atLeastOne("fieldRef", "resourceFieldRef").Saying("one of fieldRef and resourceFieldRef is required"),
			atMostOne("fieldRef", "resourceFieldRef").Saying("can not be specified simultaneously"),
		},
		"core.CSIVolumeSource": {
			formed(inlineDriverName, "driver"),
			atMostLong(longestDriverName, "driver"),
			required("nodePublishSecretRef.name").When(unsaid(has("nodePublishSecretRef"))),
			formed(dnsSubdomain, "nodePublishSecretRef.name"),
		},
		"core.EphemeralVolumeSource": {
			required("volumeClaimTemplate"),
		},
		"core.PersistentVolumeClaimTemplate": {
			required("spec"),
			forbidden("metadata.name", "metadata.generateName", "metadata.namespace", "metadata.finalizers").
				Saying("cannot be set").
				Helping("the claim is named after its pod, and takes only labels and annotations"),
		},
		"core.ImageVolumeSource": {
			required("reference").When(ofKind("Pod")),
		},
		"core.ConfigMapVolumeSource":   {fileMode("defaultMode"), overlapping("items")},
		"core.SecretVolumeSource":      {fileMode("defaultMode"), overlapping("items")},
		"core.DownwardAPIVolumeSource": {fileMode("defaultMode"), overlapping("items")},
	}
}

// fileMode leaves a mode that is too high to the rule decimal-file-mode, which has a fix for it.
func fileMode(path string) *Constraint {
	return atLeast(0, path).Saying("must be a number between 0 and 0777")
}

// overlapping warns of two files of one volume that have the same path.
func overlapping(files string) *Constraint {
	return unique(files, "path").Warning().Saying("overlapping paths")
}

func projections() table {
	return table{
		"core.ProjectedVolumeSource": {
			fileMode("defaultMode"),
			distinct("sources.secret.items.path", "sources.configMap.items.path", "sources.downwardAPI.items.path",
				"sources.clusterTrustBundle.path", "sources.podCertificate.credentialBundlePath",
				"sources.podCertificate.keyPath", "sources.podCertificate.certificateChainPath").
				Saying("conflicting duplicate paths"),
		},
		"core.VolumeProjection": {
			atMostOne("secret", "configMap", "downwardAPI", "serviceAccountToken",
				"clusterTrustBundle", "podCertificate").
				Saying("may not specify more than 1 volume type").Helping("give each an item of its own"),
		},
		"core.SecretProjection":    {required("name")},
		"core.ConfigMapProjection": {required("name")},
		"core.ServiceAccountTokenProjection": {
			required("path"),
			formed(projectedPath, "path").RefusedSince(130),
			atLeast(shortestTokenLife, "expirationSeconds").Saying("may not specify a duration less than 10 minutes"),
			atMost(longestTokenLife, "expirationSeconds").Saying("may not specify a duration larger than 2^32 seconds"),
		},
		"core.ClusterTrustBundleProjection": {
			required("path"),
			formed(projectedPath, "path"),
			atLeastOne("name", "signerName").Saying("either name or signerName must be specified"),
			atMostOne("name", "signerName").Saying("only one of name and signerName may be used"),
			unwritten("labelSelector").When(has("name"), unsaid(lacks("signerName"))).
				Saying("labelSelector must be unset if name is specified"),
		},
		"core.PodCertificateProjection": {
			required("signerName", "keyType"),
			among("keyType", "RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"),
			atLeast(shortestCertificateLife, "maxExpirationSeconds").Saying("maxExpirationSeconds must be >= 3600"),
			atLeastOne("credentialBundlePath", "keyPath", "certificateChainPath").Saying("specify at least one of"),
			formed(projectedPath, "credentialBundlePath", "keyPath", "certificateChainPath"),
		},
	}
}

// driverVolumes holds the sources that are built into the kubelet. A PersistentVolume has several of the same types.
func driverVolumes() table {
	const (
		partitions = "must be between 1 and 255"
		oneWriter  = "must be true for replicated pods > 1"
	)
	isReplicated := []Condition{
		unsaid(ofKind("Deployment", "ReplicaSet", "ReplicationController")),
		isNot("/spec.replicas", "", "0", "1"),
	}
	hasSecretName := required("secretRef.name").When(unsaid(has("secretRef")))
	return table{
		"core.HostPathVolumeSource": {formed(pathWithoutBacksteps, "path")},
		"core.NFSVolumeSource":      {formed(absolutePath, "path")},
		"core.GitRepoVolumeSource":  {required("repository"), formed(descendingPath, "directory")},
		"core.GCEPersistentDiskVolumeSource": {
			required("pdName"),
			written("readOnly").When(isReplicated...).Until(130).Saying(oneWriter),
			never("readOnly", "false").instead("true").When(isReplicated...).Until(130).Saying(oneWriter),
			between(0, highestUnitNumber, "partition").Saying(partitions),
		},
		"core.AWSElasticBlockStoreVolumeSource": {
			required("volumeID"),
			between(0, highestUnitNumber, "partition").Saying(partitions),
		},
		"core.ISCSIVolumeSource": iscsiTarget(),
		"core.FCVolumeSource": {
			atLeastOne("targetWWNs", "wwids").Saying("must specify either targetWWNs or wwids, but not both"),
			atMostOne("targetWWNs", "wwids").Saying("can not be specified simultaneously"),
			required("lun").When(has("targetWWNs")).Saying("lun is required if targetWWNs is specified"),
			between(0, highestUnitNumber, "lun").When(unsaid(has("targetWWNs"))),
		},
		"core.QuobyteVolumeSource": {
			required("registry", "volume"),
			formed(hostsWithPorts, "registry"),
			atMostLong(longestTenant, "tenant").Saying("may not exceed a length of 64 characters"),
		},
		"core.FlockerVolumeSource": {
			atLeastOne("datasetName", "datasetUUID").Saying("one of datasetName and datasetUUID is required"),
			atMostOne("datasetName", "datasetUUID").Saying("can not be specified simultaneously"),
			formed(withoutSlash, "datasetName"),
		},
		"core.AzureDiskVolumeSource": {
			required("diskName", "diskURI"),
			formed(startingWith("/subscriptions/"), "diskURI").When(is("kind", "Managed")),
			formed(startingWith("https://"), "diskURI").When(is("kind", "", "Shared", "Dedicated")),
			among("kind", "Shared", "Dedicated", "Managed").EvenIfEmpty(),
			among("cachingMode", "None", "ReadOnly", "ReadWrite").EvenIfEmpty(),
		},
		"core.StorageOSVolumeSource": {
			required("volumeName"),
			formed(dnsLabel, "volumeName", "volumeNamespace"),
			hasSecretName,
		},
		"core.FlexVolumeSource":                 {required("driver"), keysFormed(unreservedOption, "options")},
		"core.CinderVolumeSource":               {required("volumeID"), hasSecretName},
		"core.GlusterfsVolumeSource":            {required("endpoints", "path")},
		"core.RBDVolumeSource":                  {required("monitors", "image")},
		"core.CephFSVolumeSource":               {required("monitors")},
		"core.AzureFileVolumeSource":            {required("secretName", "shareName")},
		"core.VsphereVirtualDiskVolumeSource":   {required("volumePath")},
		"core.PhotonPersistentDiskVolumeSource": {required("pdID")},
		"core.PortworxVolumeSource":             {required("volumeID")},
		"core.ScaleIOVolumeSource":              {required("gateway", "system", "volumeName")},
	}
}
