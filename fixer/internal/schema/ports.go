package schema

import "strings"

// PortFields are the names of the fields that hold a port.
var PortFields = []string{"port", "containerPort", "targetPort", "hostPort", "nodePort", "bindPort", "endPort"}

// BoundsPorts reports whether the port fields of a type must lie between 1 and 65535. That is not so for a CRD's
// types, which have no ID, for the kubelet's settings, or for an EndpointSlice, where the server takes any number.
func (t *Type) BoundsPorts() bool {
	return t.ID != "" && t.Name != "KubeletConfiguration" && !strings.HasPrefix(t.ID, "discovery.")
}
