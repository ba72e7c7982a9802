# The first control-plane node of the lab cluster.
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
bootstrapTokens:
- token: p4r7zc.0a1b2c3d4e5f6g7h
  ttl: 1d
localAPIEndpoint:
  advertiseAddress: 192.0.2.11
   bindPort: 6443
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
controlPlaneEndpoint: api.example.com:6443
apiServer:
  extraArgs:
  - name: audit-log-maxage
    value: 30  # days
networking:
  podSubnet: 10.244.0.0/16
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: systemd
maxPod: 200
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: nftables
