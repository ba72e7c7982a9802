// Package sample holds the first lines of the files that rules show as examples.
package sample

// Each ends where an example adds its own lines.
const (
	Namespace = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n"
	ConfigMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
	Secret    = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n"
	Service   = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n"
	Pod       = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n"
	Container = Pod + "    image: nginx:1.27\n"
	Template  = `  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: web
        image: nginx:1.27
`

	Scheduler = `apiVersion: v1
kind: Pod
metadata:
  name: kube-scheduler
spec:
  containers:
  - name: kube-scheduler
    image: kube-scheduler:v1.34.1
    command:
    - kube-scheduler
`

	Init    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
	Cluster = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
	Join    = `apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken:
    token: p4r7zc.0a1b2c3d4e5f6g7h
`
	Kubelet   = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	KubeProxy = "apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n"

	AuditPolicy     = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n"
	SchedulerConfig = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
	Kubeconfig      = `apiVersion: v1
kind: Config
clusters:
- name: shop
  cluster:
    server: https://192.168.1.10:6443
`
)

// NodeAddress is the one address of the machine in an example that has one.
const NodeAddress = "192.168.1.10"
