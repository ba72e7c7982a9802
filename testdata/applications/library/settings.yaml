apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  shelf-host: shelf.example.com
  search.yaml: |
    results: 20
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: covers
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: librarian
