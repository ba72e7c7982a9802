package upgrade

import (
	"cmp"
	"strconv"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

func convertIngress(c *conversion) {
	spec := c.root.Own("spec")
	if spec.Own("defaultBackend") == nil {
		c.rename(spec.Own("backend"), "defaultBackend")
	}
	convertBackend(c, cmp.Or(spec.Own("defaultBackend"), spec.Own("backend")))
	for secret := range c.Strings(spec, "tls", "secretName") {
		if c.upgrading() && !names.Subdomain.Allows(secret.Value) {
			c.remark("v1 refuses a `secretName` that no Secret can have, such as " + rule.Show(secret.Value) + ".")
		}
	}
	for _, host := range spec.Own("rules").Items() {
		for _, route := range host.Own("http").Own("paths").Items() {
			convertBackend(c, route.Own("backend"))
			supplyPathType(c, route)
		}
	}
}

// supplyPathType writes the type that a path had by default, and that v1 demands.
func supplyPathType(c *conversion, route *tree.Node) {
	if route.Get("pathType") != nil || len(route.Children) == 0 {
		return
	}
	pathType := tree.Pair("pathType", "ImplementationSpecific")
	if path := route.Own("path"); path != nil {
		c.add(c.InsertAfter(path, pathType))
	} else {
		c.add(c.InsertBefore(route.Children[0], pathType))
	}
}

func convertBackend(c *conversion, backend *tree.Node) {
	entries, service := c.carry(backend, renaming{"serviceName", "name"})
	if port := backend.Own("servicePort"); port != nil {
		entries = append(entries, port)
		service = append(service, tree.Nest("port", convertPort(c, port)))
	}
	c.regroup(entries, tree.Nest("service", service...))
}

// convertPort drafts a `servicePort` as a number or a name. No port's name is all digits, even in quotes.
func convertPort(c *conversion, port *tree.Node) tree.Draft {
	_, isNumber := port.Int()
	if isNumber {
		return c.Carry("number", port)
	}
	_, err := strconv.Atoi(port.Text())
	if err == nil {
		return tree.Pair("number", port.Text())
	}
	return c.Carry("name", port)
}

func convertEndpointSlice(c *conversion) {
	if c.upgrading() && c.root.Get("addressType").Text() == "IP" {
		c.blocker = "that needs `IPv4` or `IPv6` as its `addressType`"
	}
	for _, endpoint := range c.root.Own("endpoints").Items() {
		if topology := endpoint.Own("topology"); topology != nil {
			convertTopology(c, endpoint, topology)
		}
	}
}

// topologyFields gives the labels of an endpoint's `topology` that have become fields of their own.
var topologyFields = map[string]string{
	"kubernetes.io/hostname":      "nodeName",
	"topology.kubernetes.io/zone": "zone",
}

func convertTopology(c *conversion, endpoint, topology *tree.Node) {
	var drafts, rest []tree.Draft
	for _, label := range topology.Children {
		field := topologyFields[label.Name()]
		if field == "" {
			rest = append(rest, c.Carry(c.RawKey(label), label))
		} else if endpoint.Own(field) == nil {
			drafts = append(drafts, c.Carry(field, label))
		}
	}
	if rest != nil {
		drafts = append(drafts, tree.Nest("deprecatedTopology", rest...))
		c.remark("Topology keys other than the host name and the zone go to `deprecatedTopology`, " +
			"which the server ignores on writing.")
	}
	if drafts == nil {
		c.add(c.Remove(topology), topology)
	} else {
		c.add(c.Replace(topology, drafts...), topology)
	}
}
