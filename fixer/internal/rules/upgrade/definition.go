package upgrade

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

func convertDefinition(c *conversion) {
	spec := c.root.Own("spec")
	if spec == nil || spec.Kind != tree.Map {
		return
	}
	// These were set once for all versions, and now stand in each.
	shared, _ := c.carry(spec, "validation", "", "subresources", "", "additionalPrinterColumns", "")
	version, versions := spec.Own("version"), spec.Own("versions")
	if len(versions.Items()) == 0 && version == nil {
		if !c.Patch {
			c.blocker = "that needs at least one version"
		}
		return
	}
	if len(versions.Items()) == 0 {
		first := append([]tree.Draft{c.Carry("name", version), tree.Pair("served", "true"), tree.Pair("storage", "true")}, perVersion(c, nil, shared, true)...)
		c.regroup(append(shared, version, versions), tree.Sequence("versions", tree.Nest("", first...)))
	} else {
		var carried []tree.Draft
		for i, item := range versions.Items() {
			for _, column := range item.Own("additionalPrinterColumns").Items() {
				c.rename(column.Own("JSONPath"), "jsonPath")
			}
			if added := perVersion(c, item, shared, i == 0); added != nil {
				carried = append(carried, added...)
				c.do(c.Append(item, added...))
			}
		}
		if version != nil {
			shared = append(shared, version)
		}
		c.do(c.RemoveAllMoved(shared, carried), shared...)
	}
	if conversion := spec.Own("conversion"); conversion.Own("webhookClientConfig") != nil || conversion.Own("conversionReviewVersions") != nil {
		entries, webhook := c.carry(conversion, "webhookClientConfig", "clientConfig", "conversionReviewVersions", "conversionReviewVersions")
		if conversion.Own("conversionReviewVersions") == nil {
			webhook = append(webhook, tree.Pair("conversionReviewVersions", `["v1beta1"]`))
		}
		c.regroup(entries, tree.Nest("webhook", webhook...))
	}
	if c.upgrading() {
		finishDefinition(c, spec)
	}
}

const approval = "api-approved.kubernetes.io"

func finishDefinition(c *conversion, spec *tree.Node) {
	if spec.Own("scope") == nil && spec.Own("group") != nil {
		c.do(c.InsertAfter(spec.Own("group"), tree.Pair("scope", "Namespaced")))
	}
	group := "." + spec.Get("group").Text()
	protected := strings.HasSuffix(group, ".k8s.io") || strings.HasSuffix(group, ".kubernetes.io")
	if protected && c.root.Get("metadata", "annotations", approval) == nil && !c.Patch {
		c.do(c.Put(c.root, []string{"metadata", "annotations"}, tree.Pair(approval, "unapproved")))
		c.remark("A group of Kubernetes' own needs `" + approval + "`. Put the URL of the approval in, if there is one.")
	}
	preserve := spec.Own("preserveUnknownFields")
	if preserve.True() {
		c.do(c.Remove(preserve))
	}
	if (preserve == nil || preserve.True()) && strings.Contains(c.Text, "openAPIV3Schema") {
		c.remark("v1 drops every field that the schema does not list. Add `x-kubernetes-preserve-unknown-fields: true` where objects hold more.")
	}
}

// perVersion drafts what a version lacks. Only the first carries the shared entries' comments; the others get copies.
func perVersion(c *conversion, item *tree.Node, shared []*tree.Node, first bool) []tree.Draft {
	var drafts []tree.Draft
	hasSchema := item.Own("schema") != nil
	for _, entry := range shared {
		key := strings.Replace(entry.Name(), "validation", "schema", 1)
		switch hasSchema = hasSchema || key == "schema"; {
		case item.Own(key) != nil:
		case key == "additionalPrinterColumns":
			drafts = append(drafts, columns(c, entry))
		case first || tree.Comments(c.Raw(entry)) == "" && !strings.Contains(c.Raw(entry), "&"):
			drafts = append(drafts, c.Carry(key, entry))
		default:
			drafts = append(drafts, c.Copy(key, entry))
		}
	}
	if !hasSchema && !c.Patch && (c.upgrading() || shared != nil || item == nil) {
		drafts = append(drafts, tree.Nest("schema", tree.Nest("openAPIV3Schema", tree.Pair("type", "object"), tree.Pair("x-kubernetes-preserve-unknown-fields", "true"))))
	}
	return drafts
}

func columns(c *conversion, list *tree.Node) tree.Draft {
	var items []tree.Draft
	for _, column := range list.Items() {
		var entries []tree.Draft
		for _, entry := range column.Entries() {
			entries = append(entries, c.Carry(strings.Replace(c.RawKey(entry), "JSONPath", "jsonPath", 1), entry))
		}
		items = append(items, tree.Nest("", entries...))
	}
	return tree.Sequence("additionalPrinterColumns", items...)
}
