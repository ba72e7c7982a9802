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
	var untyped []*tree.Node
	for _, host := range spec.Own("rules").Items() {
		for _, route := range host.Own("http").Own("paths").Items() {
			convertBackend(c, route.Own("backend"))
			if route.Get("pathType") == nil && len(route.Children) > 0 {
				untyped = append(untyped, route)
			}
		}
	}
	for _, route := range untyped {
		pathType := tree.Pair("pathType", "ImplementationSpecific")
		if path := route.Own("path"); path != nil {
			c.do(c.InsertAfter(path, pathType))
		} else {
			c.do(c.InsertBefore(route.Children[0], pathType))
		}
	}
}

func convertBackend(c *conversion, backend *tree.Node) {
	entries, service := c.carry(backend, "serviceName", "name")
	if port := backend.Own("servicePort"); port != nil {
		target := c.Carry("name", port)
		if _, isNumber := port.Int(); isNumber {
			target = c.Carry("number", port)
		} else if _, err := strconv.Atoi(port.Text()); err == nil {
			target = tree.Pair("number", port.Text())
		}
		entries, service = append(entries, port), append(service, tree.Nest("port", target))
	}
	c.regroup(entries, tree.Nest("service", service...))
}

func convertEndpointSlice(c *conversion) {
	if c.upgrading() && c.root.Get("addressType").Text() == "IP" {
		c.blocker = "that needs `IPv4` or `IPv6` as its `addressType`"
	}
	for _, endpoint := range c.root.Own("endpoints").Items() {
		topology := endpoint.Own("topology")
		if topology == nil {
			continue
		}
		var drafts, rest []tree.Draft
		for _, label := range topology.Children {
			switch key := map[string]string{"kubernetes.io/hostname": "nodeName", "topology.kubernetes.io/zone": "zone"}[label.Name()]; {
			case key == "":
				rest = append(rest, c.Carry(c.RawKey(label), label))
			case endpoint.Own(key) == nil:
				drafts = append(drafts, c.Carry(key, label))
			}
		}
		if rest != nil {
			drafts = append(drafts, tree.Nest("deprecatedTopology", rest...))
			c.remark("Topology keys other than the host name and the zone go to `deprecatedTopology`, which the server ignores on writing.")
		}
		if drafts == nil {
			c.do(c.Remove(topology), topology)
		} else {
			c.do(c.Replace(topology, drafts...), topology)
		}
	}
}
