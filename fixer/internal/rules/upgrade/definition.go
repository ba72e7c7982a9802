package upgrade

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
)

// approval is the annotation that a CRD in a group of Kubernetes' own must have.
const approval = "api-approved.kubernetes.io"

// sharedKeys were set once for all versions of a CRD, and now stand in each.
var sharedKeys = []string{"validation", "subresources", "additionalPrinterColumns"}

func convertDefinition(c *conversion) {
	spec := c.root.Own("spec")
	if spec == nil || spec.Kind != tree.Map {
		return
	}
	var shared []*tree.Node
	for _, key := range sharedKeys {
		if entry := spec.Own(key); entry != nil {
			shared = append(shared, entry)
		}
	}
	switch {
	case len(spec.Own("versions").Items()) > 0:
		spreadOverVersions(c, spec, shared)
	case spec.Own("version") != nil:
		listOnlyVersion(c, spec, shared)
	default:
		if !c.Patch {
			c.blocker = "that needs at least one version"
		}
		return
	}
	nestConversionWebhook(c, spec.Own("conversion"))
	if c.upgrading() {
		finishDefinition(c, spec)
	}
}

// spreadOverVersions moves the shared entries into each item of `versions`.
func spreadOverVersions(c *conversion, spec *tree.Node, shared []*tree.Node) {
	var carried []tree.Draft
	for i, item := range spec.Own("versions").Items() {
		for _, column := range item.Own("additionalPrinterColumns").Items() {
			c.rename(column.Own("JSONPath"), "jsonPath")
		}
		added := missingFromVersion(c, item, shared, i == 0)
		if added != nil {
			carried = append(carried, added...)
			c.add(c.Append(item, added...))
		}
	}
	if version := spec.Own("version"); version != nil {
		shared = append(shared, version)
	}
	c.add(c.RemoveAllMoved(shared, carried), shared...)
}

// listOnlyVersion makes a list of one item out of `version` and the shared entries.
func listOnlyVersion(c *conversion, spec *tree.Node, shared []*tree.Node) {
	version := spec.Own("version")
	item := []tree.Draft{
		c.Carry("name", version),
		tree.Pair("served", "true"),
		tree.Pair("storage", "true"),
	}
	item = append(item, missingFromVersion(c, nil, shared, true)...)
	replaced := append(shared, version, spec.Own("versions"))
	c.regroup(replaced, tree.Sequence("versions", tree.Nest("", item...)))
}

// missingFromVersion drafts what an item of `versions` lacks. The item is nil where it is yet to be written.
// Only the first item gets the comments and anchors of the shared entries, and the others get plain copies.
func missingFromVersion(c *conversion, item *tree.Node, shared []*tree.Node, isFirst bool) []tree.Draft {
	var drafts []tree.Draft
	hasSchema := item.Own("schema") != nil
	for _, entry := range shared {
		key := entry.Name()
		if key == "validation" {
			key = "schema"
			hasSchema = true
		}
		if item.Own(key) != nil {
			continue
		}
		switch {
		case key == "additionalPrinterColumns":
			drafts = append(drafts, convertColumns(c, entry))
		case isFirst || canStandTwice(c.Raw(entry)):
			drafts = append(drafts, c.Carry(key, entry))
		default:
			drafts = append(drafts, c.Copy(key, entry))
		}
	}
	hasOldForm := c.upgrading() || shared != nil || item == nil
	if !hasSchema && !c.Patch && hasOldForm {
		anyObject := tree.Nest("openAPIV3Schema",
			tree.Pair("type", "object"),
			tree.Pair("x-kubernetes-preserve-unknown-fields", "true"),
		)
		drafts = append(drafts, tree.Nest("schema", anyObject))
	}
	return drafts
}

// canStandTwice reports whether some YAML has no comment and no anchor.
func canStandTwice(text string) bool {
	return tree.Comments(text) == "" && !strings.Contains(text, "&")
}

func convertColumns(c *conversion, list *tree.Node) tree.Draft {
	var items []tree.Draft
	for _, column := range list.Items() {
		var entries []tree.Draft
		for _, entry := range column.Entries() {
			key := strings.Replace(c.RawKey(entry), "JSONPath", "jsonPath", 1)
			entries = append(entries, c.Carry(key, entry))
		}
		items = append(items, tree.Nest("", entries...))
	}
	return tree.Sequence("additionalPrinterColumns", items...)
}

// nestConversionWebhook moves the settings of a CRD's conversion webhook under `webhook`.
func nestConversionWebhook(c *conversion, settings *tree.Node) {
	const reviewVersions = "conversionReviewVersions"
	entries, webhook := c.carry(settings,
		renaming{"webhookClientConfig", "clientConfig"},
		renaming{reviewVersions, reviewVersions},
	)
	if len(entries) == 0 {
		return
	}
	if settings.Own(reviewVersions) == nil {
		webhook = append(webhook, tree.Pair(reviewVersions, `["v1beta1"]`))
	}
	c.regroup(entries, tree.Nest("webhook", webhook...))
}

// finishDefinition writes what v1 demands and v1beta1 did not, and removes what it forbids.
func finishDefinition(c *conversion, spec *tree.Node) {
	if spec.Own("scope") == nil && spec.Own("group") != nil {
		c.add(c.InsertAfter(spec.Own("group"), tree.Pair("scope", "Namespaced")))
	}
	group := "." + spec.Get("group").Text()
	isProtected := strings.HasSuffix(group, ".k8s.io") || strings.HasSuffix(group, ".kubernetes.io")
	if isProtected && c.root.Get("metadata", "annotations", approval) == nil && !c.Patch {
		c.add(c.Put(c.root, []string{"metadata", "annotations"}, tree.Pair(approval, "unapproved")))
		c.remark("A group of Kubernetes' own needs `" + approval + "`. " +
			"Put the URL of the approval in, if there is one.")
	}
	preserve := spec.Own("preserveUnknownFields")
	if preserve.True() {
		c.add(c.Remove(preserve))
	}
	keptUnknownFields := preserve == nil || preserve.True()
	if keptUnknownFields && strings.Contains(c.Text, "openAPIV3Schema") {
		c.remark("v1 drops every field that the schema does not list. " +
			"Add `x-kubernetes-preserve-unknown-fields: true` where objects hold more.")
	}
}
