package upgrade

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

func convertWebhooks(c *conversion) {
	if !c.upgrading() || c.Patch {
		return
	}
	seen := map[string]bool{}
	for _, hook := range c.root.Own("webhooks").Items() {
		name := hook.Get("name").Text()
		if seen[name] {
			c.blocker = "that needs a name of its own for each webhook, and " + rule.Show(name) + " is used twice"
		}
		seen[name] = true
		convertWebhook(c, hook)
	}
}

// convertWebhook writes what v1 demands, and the one old default whose change could stop a cluster.
func convertWebhook(c *conversion, hook *tree.Node) {
	var added []tree.Draft
	if hook.Get("failurePolicy") == nil {
		added = append(added, tree.Pair("failurePolicy", "Ignore"))
		c.remark("`failurePolicy` is set to Ignore, the old default; " +
			"v1 would refuse requests while the webhook is down.")
	}
	effects := hook.Own("sideEffects")
	if !strings.HasPrefix(effects.Text(), "None") {
		if effects == nil {
			added = append(added, tree.Pair("sideEffects", "None"))
		} else {
			c.add(c.SetString(effects, "NoneOnDryRun"))
		}
		c.remark("v1 demands a promise about `sideEffects`. Make sure that the webhook changes nothing on a dry run.")
	}
	if hook.Get("admissionReviewVersions") == nil {
		added = append(added, tree.Pair("admissionReviewVersions", `["v1beta1"]`))
	}
	if added != nil && len(hook.Children) > 0 {
		c.add(c.InsertAfter(cmp.Or(hook.Own("name"), hook.Children[0]), added...))
	}
	if hook.Get("matchPolicy") == nil || hook.Get("timeoutSeconds") == nil {
		c.remark("Defaults change: matchPolicy from Exact to Equivalent, timeoutSeconds from 30 to 10.")
	}
}

func convertSigningRequest(c *conversion) {
	spec := c.root.Own("spec")
	if !c.upgrading() || spec == nil {
		return
	}
	signer := spec.Get("signerName").Text()
	if signer == "" || signer == "kubernetes.io/legacy-unknown" {
		c.blocker = "that needs a `signerName`, such as kubernetes.io/kube-apiserver-client"
	} else if spec.Get("usages") == nil {
		c.add(c.Append(spec, tree.Pair("usages", `["digital signature", "key encipherment"]`)))
	}
	c.remark("v1 refuses a usage that is unknown or repeated, which v1beta1 let pass.")
}

// convertPolicyBinding writes the two answers that the first alpha gave by itself, and that later versions demand.
func convertPolicyBinding(c *conversion) {
	spec := c.root.Own("spec")
	if !c.upgrading() || c.Patch || spec.Own("policyName") == nil {
		return
	}
	if spec.Get("validationActions") == nil {
		c.add(c.InsertAfter(spec.Own("policyName"), tree.Pair("validationActions", "[Deny]")))
		c.remark("`validationActions` is now required, and is set to Deny.")
	}
	parameters := spec.Own("paramRef")
	if parameters.Is(tree.Map) && parameters.Get("parameterNotFoundAction") == nil {
		c.add(c.Append(parameters, tree.Pair("parameterNotFoundAction", "Deny")))
		c.remark("`parameterNotFoundAction` is now required, and is set to Deny.")
	}
}

func convertRoleBinding(c *conversion) {
	if !strings.HasSuffix(c.from, "v1alpha1") {
		return
	}
	for _, subject := range c.root.Own("subjects").Items() {
		if subject.Get("kind").Text() == "User" && subject.Get("name").Text() == "*" {
			c.blocker = "there the user `*` no longer stands for everyone; name the group `system:authenticated`"
		}
	}
}

func convertReview(c *conversion) { c.rename(c.root.Own("spec").Own("group"), "groups") }

func convertEvent(c *conversion) {
	for _, key := range []string{"eventTime", "reportingController", "reportingInstance", "action", "reason", "type"} {
		if c.root.Get(key).IsEmpty() {
			c.blocker = "that needs " + rule.Show(key)
		}
	}
	for _, entry := range c.root.Children {
		if strings.HasPrefix(entry.Name(), "deprecated") && !entry.IsEmpty() {
			c.blocker = "that takes no " + rule.Show(entry.Name())
		}
	}
}
