package upgrade

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

func convertWorkload(c *conversion) {
	spec, kind := c.root.Own("spec"), c.root.Get("kind").Text()
	for _, key := range []string{"rollbackTo", "templateGeneration"} {
		if n := spec.Own(key); n != nil {
			c.do(c.Remove(n), n)
		}
	}
	if !c.upgrading() || c.Patch || spec.Own("template") == nil {
		return
	}
	if spec.Own("selector") == nil {
		change, ok := c.SelectorFromTemplate(spec)
		if c.do(change); !ok && !c.Partial {
			c.blocker = "that needs a selector, and the template has no labels to make one of"
		}
	}
	if selector := spec.Own("selector"); selector != nil && selectsAll(selector) {
		c.blocker = "that needs a selector with at least one label"
	}
	if strings.HasSuffix(c.from, "v1beta1") && c.root.Get("metadata", "labels").IsEmpty() {
		c.remark("The object itself no longer gets the labels of its template.")
	}
	strategy := spec.Own("updateStrategy")
	waited := kind == "DaemonSet" && c.from == "extensions/v1beta1" || kind == "StatefulSet" && c.from == "apps/v1beta1"
	// A StatefulSet is refused with both OnDelete and `rollingUpdate`.
	rolls := kind == "StatefulSet" && !strategy.Get("rollingUpdate").IsNull()
	if waited && strategy.Get("type") == nil && rolls {
		c.remark("The pods are rolled on each change, as `rollingUpdate` asks; the old default was OnDelete.")
	} else if waited && strategy.Get("type") == nil {
		if strategy == nil {
			c.do(c.InsertBefore(spec.Own("template"), tree.Nest("updateStrategy", tree.Pair("type", "OnDelete"))))
		} else {
			c.do(c.Append(strategy, tree.Pair("type", "OnDelete")))
		}
		c.remark("`updateStrategy` is set to OnDelete, the old default; apps/v1 would roll the pods on each change.")
	}
	if kind == "Deployment" && c.from == "extensions/v1beta1" {
		c.remark("Defaults change: maxSurge and maxUnavailable from 1 to 25%, revisionHistoryLimit from all to 10, progressDeadlineSeconds from none to 600.")
	} else if kind == "Deployment" && c.from == "apps/v1beta1" {
		c.remark("The default of revisionHistoryLimit changes from 2 to 10.")
	}
}

func selectsAll(selector *tree.Node) bool {
	return selector.Get("matchLabels").IsEmpty() && selector.Get("matchExpressions").IsEmpty() && !selector.HasStrays()
}

func convertBudget(c *conversion) {
	selector := c.root.Own("spec").Own("selector")
	if c.upgrading() && selector.Is(tree.Map) && selectsAll(selector) {
		c.do(c.Remove(selector))
		c.remark("The empty selector is removed: it selected no pods, and in policy/v1 it would select all.")
	}
}

// groupScaleTarget gives an autoscaler's target its API group, which the server demands from 1.34 on.
func groupScaleTarget(c *conversion, target *tree.Node) {
	kind, version := target.Own("kind"), target.Own("apiVersion")
	hasGroup := schema.Group(target.Get("apiVersion").Text()) != ""
	if kind == nil || hasGroup || kind.Text() == "ReplicationController" {
		return
	}
	switch {
	case schema.Lookup("apps/v1", kind.Text()) == nil:
		c.blocker = "that needs the `apiVersion` of the " + rule.Show(kind.Text()) + " in `scaleTargetRef`"
	case version != nil:
		c.do(c.SetString(version, "apps/v1"))
	default:
		c.do(c.InsertBefore(kind, tree.Pair("apiVersion", "apps/v1")))
	}
}

func convertAutoscaler(c *conversion) {
	if c.upgrading() && !c.Patch {
		groupScaleTarget(c, c.root.Own("spec").Own("scaleTargetRef"))
	}
	for _, metric := range c.root.Own("spec").Own("metrics").Items() {
		for _, source := range metric.Children {
			if source.Kind == tree.Map && source.Field != nil {
				convertMetric(c, source)
			}
		}
	}
}

func convertMetric(c *conversion, source *tree.Node) {
	var entries []*tree.Node
	var drafts []tree.Draft
	if object := source.Own("target"); source.Name() == "object" && object.Get("kind") != nil {
		entries, drafts = c.carry(source, "target", "describedObject")
	}
	if old, identity := c.carry(source, "metricName", "name", "selector", "selector", "metricSelector", "selector"); old != nil {
		entries, drafts = append(entries, old...), append(drafts, tree.Nest("metric", identity...))
	}
	old, goal := c.carry(source, "targetAverageUtilization", "averageUtilization", "targetAverageValue", "averageValue", "averageValue", "averageValue", "targetValue", "value")
	if old != nil {
		kind := map[string]string{"targetAverageUtilization": "Utilization", "targetValue": "Value"}[old[0].Name()]
		entries, drafts = append(entries, old...), append(drafts, tree.Nest("target", append([]tree.Draft{tree.Pair("type", cmp.Or(kind, "AverageValue"))}, goal...)...))
	}
	c.regroup(entries, drafts...)
}

const preserveZero = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares"

func convertPriorityLevel(c *conversion) {
	shares := c.root.Get("spec", "limited", "assuredConcurrencyShares")
	if !strings.HasSuffix(c.to, "beta2") {
		c.rename(shares, "nominalConcurrencyShares")
	}
	shares = cmp.Or(shares, c.root.Get("spec", "limited", "nominalConcurrencyShares"))
	keepsZero := c.root.Own("metadata").Own("annotations").Own(preserveZero)
	count, ok := shares.Int()
	if keepsZero != nil && c.upgrading() && strings.HasSuffix(c.to, "/v1") {
		c.do(c.Remove(tree.Outermost(keepsZero)))
		c.remark("The annotation that preserved 0 shares is removed: v1 forbids it, and takes 0 for 0.")
	} else if ok && count == 0 && keepsZero == nil && c.upgrading() {
		c.do(c.SetRaw(shares, "30"))
		c.remark("0 shares stood for the default of 30, and now mean none, so 30 is written.")
	}
}

func convertAttachment(c *conversion) {
	attacher := c.root.Get("spec", "attacher").Text()
	if c.upgrading() && attacher != "" && !names.Subdomain.Allows(strings.ToLower(attacher)) {
		c.blocker = "that needs the name of a CSI driver as its `attacher`"
	}
}
