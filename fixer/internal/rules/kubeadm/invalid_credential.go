package kubeadm

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidCredential finds tokens, hashes and keys of the wrong form.
var InvalidCredential = &rule.Rule{
	Name:    "invalid-credential",
	Summary: "A bootstrap token, CA hash or certificate key has the wrong form.",
	Explanation: "A token is six and sixteen lower-case letters or digits, joined by a dot. A certificate key is 64 hex digits. " +
		"A CA hash is `sha256:` and 64 hex digits; `kubeadm config validate` lets any hash pass, and the join then fails.",
	Effects: []rule.Effect{rule.Rejects(model.Kubeadm, "the bootstrap token … was not of the form", "the bootstrap token is invalid", "certificate key", "mutually exclusive", "invalid bootstrap token usage", "bootstrap group", "invalid hash")},
	Example: rule.Example{For: "kubeadm@1.34", Bad: sample.Join + "    apiServerEndpoint: api.example.com:6443\n    caCertHashes:\n    - " + strings.Repeat("c0ffee42", 8) + "\n", Was: "- c0", Becomes: "- sha256:c0"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root().ReadBy(model.Kubeadm), Visit: findInvalidCredential}},
}

func findInvalidCredential(d *rule.Document, _ *tree.Node) {
	for _, n := range d.Nodes {
		if n.Field == nil || n.Kind != tree.Scalar || !n.IsString() || d.Claimed(n) {
			continue
		}
		switch n.Name() {
		case "token", "tlsBootstrapToken":
			checkToken(d, n)
		case "certificateKey":
			if n.Value != "" && !isHex(n.Value) {
				d.Report(rule.Problem{Span: d.Place(n), Message: "`certificateKey` must be 64 hex digits", Help: "make one with `kubeadm certs certificate-key`", Askable: true})
			}
		}
	}
	for n := range at(d, joinKind, "discovery.bootstrapToken.caCertHashes") {
		if digits, prefixed := strings.CutPrefix(strings.ToLower(n.Value), "sha256:"); !prefixed && isHex(digits) {
			d.Report(accepted(value(d, n, "a CA hash must start with `sha256:`", "sha256:"+n.Value, true)))
		} else if !isHex(digits) {
			d.Report(accepted(value(d, n, "a CA hash must be `sha256:` and 64 hex digits", "", false)))
		}
	}
	for _, token := range d.Typed("BootstrapToken") {
		checkTokenSettings(d, token)
	}
}

func isHex(text string) bool {
	return len(text) == 64 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func isToken(text string) bool {
	id, secret, _ := strings.Cut(text, ".")
	return len(id) == 6 && len(secret) == 16 && strings.Trim(id+secret, "0123456789abcdefghijklmnopqrstuvwxyz") == ""
}

func checkToken(d *rule.Document, n *tree.Node) {
	if isToken(n.Value) || n.Value == "" && n.Name() != "token" {
		return
	}
	problem := rule.Problem{Span: d.Place(n), Message: "a token is six and sixteen lower-case letters or digits, joined by a dot", Help: "make one with `kubeadm token generate`", Askable: true}
	if better := strings.ToLower(strings.TrimSpace(n.Value)); isToken(better) {
		problem.Fixes = rule.Review("write it in lower case, with no spaces", d.SetString(n, better))
	} else if n.Value == "" && n.In("BootstrapToken") {
		problem.Fixes = rule.Review("remove it, so that kubeadm makes a token", d.Remove(n))
	}
	d.Report(problem)
}

func checkTokenSettings(d *rule.Document, token *tree.Node) {
	if expires := token.Own("expires"); !expires.IsNull() && !token.Get("ttl").IsNull() {
		d.Report(rule.Problem{Span: d.Head(expires), Message: "a token takes `ttl` or `expires`, not both", Help: "remove one"})
	}
	usages := []string{"signing", "authentication"}
	authenticates := token.Get("usages").IsEmpty()
	for n := range d.Strings(token, "usages") {
		near := spell.Near(n.Value, usages)
		if authenticates = authenticates || slices.Contains(near, "authentication"); !slices.Contains(usages, n.Value) {
			d.Report(value(d, n, "a token's usage is "+rule.OneOf(usages), strings.Join(near, ""), false))
		}
	}
	for n := range d.Strings(token, "groups") {
		if !strings.HasPrefix(n.Value, "system:bootstrappers:") {
			d.Report(value(d, n, "a token's group must start with `system:bootstrappers:`", "", false))
		} else if !authenticates {
			d.Report(rule.Problem{Span: d.Place(n), Message: "`groups` needs the usage `authentication`"})
		}
	}
}
