package node

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// datedValue is a value of a closed set that only some releases take. A zero end is open.
type datedValue struct {
	path, value string
	first, last model.Release
	says        string
}

const (
	badSwapBehavior = "invalid configuration: memorySwap.swapBehavior"
	badProxyMode    = "ProxyMode: Invalid value"
)

var datedValues = map[model.Consumer][]datedValue{
	model.Kubelet: {
		{path: "memorySwap.swapBehavior", value: "UnlimitedSwap", last: 129, says: badSwapBehavior},
		{path: "memorySwap.swapBehavior", value: "NoSwap", first: 130, says: badSwapBehavior},
	},
	model.KubeProxy: {
		{path: "mode", value: "userspace", last: 125, says: badProxyMode},
		{path: "mode", value: "nftables", first: 129, says: badProxyMode},
	},
}

func checkDatedValues(c configuration) {
	for _, dated := range datedValues[c.target.Consumer] {
		n := c.at(dated.path)
		if n.Text() != dated.value {
			continue
		}
		having := slices.DeleteFunc(slices.Clone(c.target.Consumer.Releases()), func(release model.Release) bool {
			return release < dated.first || dated.last != 0 && release > dated.last
		})
		refusing := lacking(c.target, having)
		if len(refusing) > 0 {
			message := rule.Show(dated.value) + " " + lifeOf(c.target, having)
			c.reportValue(exitsIn(c.target, refusing, dated.says), n, message)
		}
	}
}
