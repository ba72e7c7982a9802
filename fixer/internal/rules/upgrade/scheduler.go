package upgrade

import "strings"

// convertScheduler has no field to move. But v1beta2 had other defaults, which decide where pods go.
func convertScheduler(c *conversion) {
	if strings.HasSuffix(c.from, "/v1beta2") {
		c.remark("Later versions give more weight to InterPodAffinity, NodeAffinity and TaintToleration by default.")
	}
}
