package kubeadm

import (
	"cmp"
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
	Explanation: "A token is six and sixteen lower-case letters or digits, joined by a dot. " +
		"It cannot have `expires`, and needs the usage `authentication`, since kubeadm gives it a `ttl` and a group. " +
		"A certificate key is 64 hex digits, which kubeadm checks from 1.29 on. " +
		"A CA hash is `sha256:` and 64 hex digits; " +
		"`kubeadm config validate` lets any hash pass, and the join then fails.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubeadm,
			"the bootstrap token … was not of the form",
			"the bootstrap token is invalid",
			"certificate key",
			"mutually exclusive",
			"invalid bootstrap token usage",
			"bootstrap group",
			"invalid hash",
		),
	},
	Example: rule.Example{
		For: "kubeadm@1.34",
		Bad: sample.Join + `    apiServerEndpoint: api.example.com:6443
    caCertHashes:
    - c0ffee42c0ffee42c0ffee42c0ffee42c0ffee42c0ffee42c0ffee42c0ffee42
`,
		Was:     "- c0",
		Becomes: "- sha256:c0",
	},
	Checks: []rule.Check{
		valueCheck(rule.Fields("token", "tlsBootstrapToken"), checkToken),
		valueCheck(rule.Fields("certificateKey"), checkCertificateKey),
		stringCheck(joinKind, checkCAHash, "discovery.bootstrapToken.caCertHashes"),
		valueCheck(rule.MapsOf("BootstrapToken"), checkTokenLifetime),
		valueCheck(rule.MapsOf("BootstrapToken"), checkTokenUse),
		emptyItemCheck("BootstrapToken", "usages", "groups"),
	},
}

const (
	lettersAndDigits  = "0123456789abcdefghijklmnopqrstuvwxyz"
	tokenIDLength     = 6
	tokenSecretLength = 16
	// digestLength is the number of hex digits in 256 bits.
	digestLength = 64

	firstToCheckCertificateKey = 129
	groupPrefix                = "system:bootstrappers:"
	// longestGroup is how many characters may follow that prefix.
	longestGroup = 256
)

func checkToken(d *rule.Document, n *tree.Node) {
	mayBeEmpty := n.Field.Name != "token"
	isValid := isToken(n.Value) || mayBeEmpty && n.Value == ""
	if isValid || !isWrittenString(n) {
		return
	}
	problem := badValue(d, n, "a token is six and sixteen lower-case letters or digits, joined by a dot")
	problem.Help = "make one with `kubeadm token generate`"
	better := strings.ToLower(strings.TrimSpace(n.Value))
	if isToken(better) {
		problem.Fixes = rule.Review("write it in lower case, with no spaces", d.SetString(n, better))
	} else if n.Value == "" && n.In("BootstrapToken") {
		problem.Fixes = rule.Review("remove it, so that kubeadm makes a token", d.Remove(n))
	}
	d.Report(problem)
}

func isToken(text string) bool {
	id, secret, _ := strings.Cut(text, ".")
	hasLengths := len(id) == tokenIDLength && len(secret) == tokenSecretLength
	return hasLengths && strings.Trim(id+secret, lettersAndDigits) == ""
}

func checkCertificateKey(d *rule.Document, n *tree.Node) {
	if isWrittenString(n) && n.Value != "" && !isDigest(n.Value) {
		problem := badValue(d, n, "`certificateKey` must be 64 hex digits")
		problem.Help = "make one with `kubeadm certs certificate-key`"
		d.Report(refusedFrom(firstToCheckCertificateKey, "certificate key", problem))
	}
}

func isDigest(text string) bool {
	return len(text) == digestLength && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func checkCAHash(d *rule.Document, n *tree.Node) {
	digits, hasPrefix := strings.CutPrefix(strings.ToLower(n.Value), "sha256:")
	if !isDigest(digits) {
		d.Report(tolerated(badValue(d, n, "a CA hash must be `sha256:` and 64 hex digits")))
	} else if !hasPrefix {
		d.Report(tolerated(betterValue(d, n, "a CA hash must start with `sha256:`", "sha256:"+n.Value, true)))
	}
}

func checkTokenLifetime(d *rule.Document, token *tree.Node) {
	expires := d.Child(token, "expires")
	if expires.IsNull() {
		return
	}
	problem := rule.Problem{
		Span:    d.Head(expires),
		Message: "a token takes `ttl` or `expires`, not both",
		Help:    "remove `expires`",
	}
	if token.Get("ttl").IsNull() {
		problem.Message = "kubeadm gives this token a `ttl` of 24 hours, and then refuses `expires` beside it"
		problem.Help = "write a `ttl` in its place"
	}
	d.Report(refused("mutually exclusive", problem))
}

func checkTokenUse(d *rule.Document, token *tree.Node) {
	usages := []string{"signing", "authentication"}
	// A token that names no usages has both.
	authenticates := token.Get("usages").IsEmpty()
	for n := range d.Strings(token, "usages") {
		meant := cmp.Or(spell.Near(n.Value, usages)...)
		if meant == "authentication" {
			authenticates = true
		}
		if !slices.Contains(usages, n.Value) {
			d.Report(betterValue(d, n, "a token's usage is "+rule.OneOf(usages), meant, false))
		}
	}
	for n := range d.Strings(token, "groups") {
		checkGroup(d, n, authenticates)
	}
	if !authenticates && token.Get("groups").IsEmpty() {
		reportDefaultGroup(d, token)
	}
}

func checkGroup(d *rule.Document, n *tree.Node, authenticates bool) {
	name, hasPrefix := strings.CutPrefix(n.Value, groupPrefix)
	switch {
	case !hasPrefix:
		d.Report(badValue(d, n, "a token's group must start with `system:bootstrappers:`"))
	case !isGroupName(name):
		const message = "a token's group takes lower-case letters, digits, `:` and `-`, and ends in a letter or digit"
		d.Report(badValue(d, n, message))
	case !authenticates:
		d.Report(rule.Problem{Span: d.Place(n), Message: "`groups` needs the usage `authentication`"})
	}
}

func isGroupName(name string) bool {
	hasLength := name != "" && len(name) <= longestGroup
	endsWell := strings.TrimRight(name, ":-") == name
	return hasLength && endsWell && strings.Trim(name, lettersAndDigits+":-") == ""
}

// reportDefaultGroup reports a token that only signs. A wrong usage has a finding of its own.
func reportDefaultGroup(d *rule.Document, token *tree.Node) {
	usages := d.Need(token, "usages")
	isOther := func(usage *tree.Node) bool { return usage.Text() != "signing" }
	if !usages.Is(tree.List) || slices.ContainsFunc(usages.Items(), isOther) {
		return
	}
	d.Report(refused("token groups cannot be specified unless", rule.Problem{
		Span:    d.Head(usages),
		Message: "kubeadm gives this token its default group, which needs the usage `authentication`",
		Help:    "add that usage",
	}))
}
