package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

func convertWorkload(c *conversion) {
	spec := c.root.Own("spec")
	for _, key := range []string{"rollbackTo", "templateGeneration"} {
		if n := spec.Own(key); n != nil {
			c.add(c.Remove(n), n)
		}
	}
	if !c.upgrading() || c.Patch || spec.Own("template") == nil {
		return
	}
	supplySelector(c, spec)
	if strings.HasSuffix(c.from, "v1beta1") && c.root.Get("metadata", "labels").IsEmpty() {
		c.remark("The object itself no longer gets the labels of its template.")
	}
	kind := c.root.Get("kind").Text()
	switch kind + " in " + c.from {
	case "DaemonSet in extensions/v1beta1", "StatefulSet in apps/v1beta1":
		keepOnDelete(c, spec, kind)
	case "Deployment in extensions/v1beta1":
		c.remark("Defaults change: maxSurge and maxUnavailable from 1 to 25%, revisionHistoryLimit from all to 10, " +
			"progressDeadlineSeconds from none to 600.")
	case "Deployment in apps/v1beta1":
		c.remark("The default of revisionHistoryLimit changes from 2 to 10.")
	}
}

// supplySelector writes the selector that the old versions made from the template's labels.
func supplySelector(c *conversion, spec *tree.Node) {
	if selector := spec.Own("selector"); selector != nil {
		if selectsAll(selector) {
			c.blocker = "that needs a selector with at least one label"
		}
		return
	}
	change, hasLabels := c.SelectorFromTemplate(spec)
	c.add(change)
	if !hasLabels && !c.Partial {
		c.blocker = "that needs a selector, and the template has no labels to make one of"
	}
}

// keepOnDelete writes the old default strategy, so that the conversion does not start to replace running pods.
func keepOnDelete(c *conversion, spec *tree.Node, kind string) {
	strategy := spec.Own("updateStrategy")
	if strategy.Get("type") != nil {
		return
	}
	// A StatefulSet is refused with both OnDelete and `rollingUpdate`.
	if kind == "StatefulSet" && !strategy.Get("rollingUpdate").IsNull() {
		c.remark("The pods are rolled on each change, as `rollingUpdate` asks; the old default was OnDelete.")
		return
	}
	onDelete := tree.Pair("type", "OnDelete")
	if strategy == nil {
		c.add(c.InsertBefore(spec.Own("template"), tree.Nest("updateStrategy", onDelete)))
	} else {
		c.add(c.Append(strategy, onDelete))
	}
	c.remark("`updateStrategy` is set to OnDelete, the old default; apps/v1 would roll the pods on each change.")
}

func selectsAll(selector *tree.Node) bool {
	isEmpty := selector.Get("matchLabels").IsEmpty() && selector.Get("matchExpressions").IsEmpty()
	return isEmpty && !selector.HasStrays()
}

func convertBudget(c *conversion) {
	selector := c.root.Own("spec").Own("selector")
	if c.upgrading() && selector.Is(tree.Map) && selectsAll(selector) {
		c.add(c.Remove(selector))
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
		c.add(c.SetString(version, "apps/v1"))
	default:
		c.add(c.InsertBefore(kind, tree.Pair("apiVersion", "apps/v1")))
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

// convertMetric groups the flat fields of a metric's source under `describedObject`, `metric` and `target`.
func convertMetric(c *conversion, source *tree.Node) {
	var entries []*tree.Node
	var drafts []tree.Draft
	if source.Name() == "object" && source.Own("target").Get("kind") != nil {
		entries, drafts = c.carry(source, renaming{"target", "describedObject"})
	}
	naming, metric := c.carry(source,
		renaming{"metricName", "name"},
		renaming{"selector", "selector"},
		renaming{"metricSelector", "selector"},
	)
	if naming != nil {
		entries = append(entries, naming...)
		drafts = append(drafts, tree.Nest("metric", metric...))
	}
	goals, target := c.carry(source,
		renaming{"targetAverageUtilization", "averageUtilization"},
		renaming{"targetAverageValue", "averageValue"},
		renaming{"averageValue", "averageValue"},
		renaming{"targetValue", "value"},
	)
	if goals != nil {
		target = slices.Insert(target, 0, tree.Pair("type", targetType(goals[0].Name())))
		entries = append(entries, goals...)
		drafts = append(drafts, tree.Nest("target", target...))
	}
	c.regroup(entries, drafts...)
}

// targetType returns the type of target that an old field stood for.
func targetType(key string) string {
	switch key {
	case "targetAverageUtilization":
		return "Utilization"
	case "targetValue":
		return "Value"
	}
	return "AverageValue"
}

const preserveZero = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares"

func convertPriorityLevel(c *conversion) {
	shares := c.root.Get("spec", "limited", "assuredConcurrencyShares")
	if !strings.HasSuffix(c.to, "beta2") {
		c.rename(shares, "nominalConcurrencyShares")
	}
	if !c.upgrading() {
		return
	}
	shares = cmp.Or(shares, c.root.Get("spec", "limited", "nominalConcurrencyShares"))
	keepsZero := c.root.Own("metadata").Own("annotations").Own(preserveZero)
	count, isNumber := shares.Int()
	if keepsZero != nil && strings.HasSuffix(c.to, "/v1") {
		c.add(c.Remove(tree.Outermost(keepsZero)))
		c.remark("The annotation that preserved 0 shares is removed: v1 forbids it, and takes 0 for 0.")
	} else if isNumber && count == 0 && keepsZero == nil {
		c.add(c.SetRaw(shares, "30"))
		c.remark("0 shares stood for the default of 30, and now mean none, so 30 is written.")
	}
}

func convertAttachment(c *conversion) {
	attacher := c.root.Get("spec", "attacher").Text()
	if c.upgrading() && attacher != "" && !names.Subdomain.Allows(strings.ToLower(attacher)) {
		c.blocker = "that needs the name of a CSI driver as its `attacher`"
	}
}
