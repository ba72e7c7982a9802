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
		if name := hook.Get("name").Text(); seen[name] {
			c.blocker = "that needs a name of its own for each webhook, and " + rule.Show(name) + " is used twice"
		}
		seen[hook.Get("name").Text()] = true
		var added []tree.Draft
		if hook.Get("failurePolicy") == nil {
			added = append(added, tree.Pair("failurePolicy", "Ignore"))
			c.remark("`failurePolicy` is set to Ignore, the old default; v1 would refuse requests while the webhook is down.")
		}
		if effects := hook.Own("sideEffects"); !strings.HasPrefix(effects.Text(), "None") {
			if effects == nil {
				added = append(added, tree.Pair("sideEffects", "None"))
			} else {
				c.do(c.SetString(effects, "NoneOnDryRun"))
			}
			c.remark("v1 demands a promise about `sideEffects`. Make sure that the webhook changes nothing on a dry run.")
		}
		if hook.Get("admissionReviewVersions") == nil {
			added = append(added, tree.Pair("admissionReviewVersions", `["v1beta1"]`))
		}
		if added != nil && len(hook.Children) > 0 {
			c.do(c.InsertAfter(cmp.Or(hook.Own("name"), hook.Children[0]), added...))
		}
		if hook.Get("matchPolicy") == nil || hook.Get("timeoutSeconds") == nil {
			c.remark("Defaults change: matchPolicy from Exact to Equivalent, timeoutSeconds from 30 to 10.")
		}
	}
}

func convertSigningRequest(c *conversion) {
	spec := c.root.Own("spec")
	if !c.upgrading() || spec == nil {
		return
	}
	if signer := spec.Get("signerName").Text(); signer == "" || signer == "kubernetes.io/legacy-unknown" {
		c.blocker = "that needs a `signerName`, such as kubernetes.io/kube-apiserver-client"
	} else if spec.Get("usages") == nil {
		c.do(c.Append(spec, tree.Pair("usages", `["digital signature", "key encipherment"]`)))
	}
}

func convertReview(c *conversion) { c.rename(c.root.Own("spec").Own("group"), "groups") }

func convertEvent(c *conversion) {
	for _, key := range []string{"eventTime", "reportingController", "reportingInstance", "action", "reason", "type"} {
		if c.root.Get(key).IsEmpty() {
			c.blocker = "that needs " + rule.Show(key)
		}
	}
}
