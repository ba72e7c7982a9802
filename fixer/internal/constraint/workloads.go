package constraint

// workloadTables lists the constraints of pods, and of the kinds that make, scale or guard them.
func workloadTables() []table { return []table{jobs()} }

// jobs follows pkg/apis/batch/validation in Kubernetes 1.25 to 1.37.
func jobs() table {
	replicas := atLeast(0, "replicas").Formerly(InvalidCombination)
	return table{
		"apps.DeploymentSpec":            {replicas},
		"apps.ReplicaSetSpec":            {replicas},
		"apps.StatefulSetSpec":           {replicas},
		"core.ReplicationControllerSpec": {replicas},
		"batch.JobSpec": {
			atLeast(0, "parallelism", "completions", "backoffLimit", "ttlSecondsAfterFinished"),
		},
	}
}
