package sample

// BackupCRD ends among the fields of its `spec`, and Backup starts a second document that is of its kind.
const (
	BackupCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              bucket: {type: string}
              volume: {type: string}
`
	Backup = `---
apiVersion: example.com/v1
kind: Backup
metadata:
  name: shop
spec:
`
)

// FleetCRD ends where the schema of its one version starts.
const FleetCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fleets.example.com
spec:
  group: example.com
  scope: Cluster
  names: {kind: Fleet, plural: fleets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
`
