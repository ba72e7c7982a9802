package constraint

// clusterTables lists the constraints of the kinds that hold no pod.
func clusterTables() []table { return []table{storage()} }

// storage follows pkg/apis/storage/validation in Kubernetes 1.25 to 1.37.
func storage() table {
	return table{
		"storage.StorageClass": {
			atMostLong(mostParameters, "parameters"),
		},
	}
}

const mostParameters = 512
