package main

// source is a public repository at one commit.
type source struct {
	// repository is "OWNER/NAME" on GitHub. The label goes into a finding, to say where its schema comes from.
	repository, commit, label string
	// folder holds the CRDs, in a repository that is no catalogue.
	folder string
	// fillsIn is true where the operator's webhook adds the fields that its CRDs call required.
	fillsIn bool
}

// The catalogue is under the MIT licence, and the others under the Apache License 2.0.
var (
	catalogue = source{
		repository: "datreeio/CRDs-catalog",
		commit:     "7b1e26ef9deea49293714d204c1a2270aab1178f",
		label:      "CRDs-catalog of 2026-08",
	}
	// operators win over the catalogue.
	operators = []source{{
		repository: "argoproj/argo-workflows",
		commit:     "f016ad89eb269d282aec06dc491c29f396a38df4",
		label:      "Argo Workflows of 2026-08",
		folder:     "manifests/base/crds/full",
	}, {
		repository: "tektoncd/pipeline",
		commit:     "3ee1745ae5b2d9175b11917d7c1935eaad44910c",
		label:      "Tekton Pipelines of 2026-08",
		folder:     "config/300-crds",
		fillsIn:    true,
	}}
	// oldReleases give only the API versions that the catalogue lacks.
	oldReleases = []source{{
		repository: "cert-manager/cert-manager",
		commit:     "9bd93f8c44bea60fd613d1dacae88fc4db6ad6ba",
		label:      "cert-manager 1.5",
		folder:     "deploy/crds",
	}}
)

// groups are the catalogue's folders that are taken. A name with a leading dot stands for all that end in it.
var groups = []string{
	// Delivery
	".fluxcd.io", "fluxcd.controlplane.io", "flagger.app", "argoproj.io", ".argoproj.io", "kargo.akuity.io",
	"helm.cattle.io", "upgrade.cattle.io", "fleet.cattle.io", "actions.github.com", "actions.summerwind.dev",
	"operators.coreos.com", "apiextensions.crossplane.io", "pkg.crossplane.io",
	// Certificates and secrets
	"cert-manager.io", ".cert-manager.io", "external-secrets.io", ".external-secrets.io", "bitnami.com",
	"secrets-store.csi.x-k8s.io", "secrets.hashicorp.com", "onepassword.com", "aadpodidentity.k8s.io",
	// Networks
	"gateway.networking.k8s.io", "gateway.envoyproxy.io", ".istio.io", "traefik.io", "traefik.containo.us",
	"cilium.io", "projectcalico.org", "operator.tigera.io", "metallb.io", "externaldns.k8s.io", "k8s.cni.cncf.io",
	"tailscale.com", "linkerd.io", "policy.linkerd.io", "projectcontour.io", "k8s.nginx.org",
	"configuration.konghq.com", "elbv2.k8s.aws", "networking.gke.io", "cloud.google.com",
	// Monitoring
	"monitoring.coreos.com", "grafana.integreatly.org", "operator.victoriametrics.com", "opentelemetry.io",
	"monitoring.googleapis.com",
	// Scaling, nodes and policy
	"keda.sh", "http.keda.sh", "autoscaling.k8s.io", "karpenter.sh", "karpenter.k8s.aws", "nfd.k8s-sigs.io",
	"kyverno.io", "policies.kyverno.io", "templates.gatekeeper.sh", "mutations.gatekeeper.sh", "kueue.x-k8s.io",
	"cluster.x-k8s.io", ".cluster.x-k8s.io", "serving.knative.dev", "talos.dev", "kubevirt.io",
	"tuppr.home-operations.com",
	// Storage and databases
	"snapshot.storage.k8s.io", "groupsnapshot.storage.k8s.io", "ceph.rook.io", "objectbucket.io", "longhorn.io",
	"velero.io", "volsync.backube", "snapscheduler.backube", "k8up.io", "postgresql.cnpg.io", ".cnpg.io",
	"acid.zalan.do", "postgres-operator.crunchydata.com", "dragonflydb.io", "k8s.mariadb.com", "rabbitmq.com",
	"kafka.strimzi.io", "elasticsearch.k8s.elastic.co", "kibana.k8s.elastic.co", "mongodbcommunity.mongodb.com",
	"redis.redis.opstreelabs.in", "minio.min.io", "k8s.keycloak.org",
}

// openShiftFolder has the catalogue's schemas of OpenShift, named KIND_GROUP_VERSION.json.
const openShiftFolder = "openshift/v4.15-strict"

// openShiftKinds are served by a program of their own, which fills in much that their schemas call required.
var openShiftKinds = []struct{ group, kind string }{
	{"route.openshift.io", "Route"},
	{"image.openshift.io", "ImageStream"},
	{"build.openshift.io", "BuildConfig"},
	{"apps.openshift.io", "DeploymentConfig"},
}
