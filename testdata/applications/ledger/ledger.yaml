apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ledger
  namespace: books
spec:
  serviceName: ledger-peers # refers
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
      - name: db
        image: registry.example.com/ledger:7
        envFrom:
        - secretRef:
            name: credentials # refers
---
apiVersion: v1
kind: Service
metadata:
  name: ledger-peers
  namespace: books
  labels: {monitored: ledger}
spec:
  clusterIP: None
  selector: {app: ledger}
  ports:
  - {name: metrics, port: 9187}
---
apiVersion: v1
kind: Secret
metadata:
  name: credentials
  namespace: books
stringData:
  USER: clerk
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ledger
  namespace: books
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: ledger # refers
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: ledger-peers
  namespace: books
spec:
  selector:
    matchLabels:
      monitored: ledger # refers
  endpoints:
  - port: metrics # refers
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: auditing
  namespace: books
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [get]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: auditor
  namespace: books
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: auditing
  namespace: books
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: auditing # refers
subjects:
- kind: ServiceAccount
  name: auditor # refers
