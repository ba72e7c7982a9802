package cluster

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// InvalidSecret follows ValidateSecret and warningsForSecret, in Kubernetes 1.25 to 1.37.
var InvalidSecret = &rule.Rule{
	Name:    "invalid-secret",
	Summary: "A Secret lacks what its `type` demands.",
	Explanation: "`kubernetes.io/tls` needs the keys `tls.crt` and `tls.key`, `kubernetes.io/dockerconfigjson` " +
		"needs JSON under `.dockerconfigjson`, and so on. The fix renames a key that was meant to be the missing " +
		"one. A certificate and a key that make no pair are a warning, as they are for the server.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "data[…]: Required value", notJSON),
		rule.Tolerates(model.Kubectl, "tls: failed to find any PEM data", "tls: private key does not match public key"),
	},
	Validates: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Secret + `type: kubernetes.io/dockerconfigjson
stringData:
  config.json: '{"auths": {}}'
`,
		Was:     "config.json:",
		Becomes: ".dockerconfigjson:",
	},
	Checks: []rule.Check{served(rule.Kinds("Secret"), checkSecret)},
}

const (
	notJSON           = `Invalid value: "<secret contents redacted>"`
	accountAnnotation = "kubernetes.io/service-account.name"
)

// keysMeant holds, for each key that a type demands, how other tools end their name for the same file.
var keysMeant = map[string][]string{
	"tls.crt":           {"crt", "cert", "certificate", "cert.pem", "fullchain.pem"},
	"tls.key":           {"key", "key.pem"},
	".dockerconfigjson": {"dockerconfigjson", "config.json", "dockerconfig", "dockercfg"},
	".dockercfg":        {"dockercfg", "dockerconfigjson"},
	"ssh-privatekey":    {"privatekey", "private-key", "id_rsa", "id_ed25519", "identity"},
	"username":          {"user", "username"},
	"password":          {"pass", "password"},
}

// secret is a Secret that is being checked.
type secret struct {
	*rule.Document
	root, kind *tree.Node
}

func checkSecret(d *rule.Document, root *tree.Node) {
	s := secret{Document: d, root: root, kind: d.Child(root, "type")}
	switch s.kind.Text() {
	case "kubernetes.io/service-account-token":
		s.needAccount()
	case "kubernetes.io/dockerconfigjson":
		s.needJSON(".dockerconfigjson")
	case "kubernetes.io/dockercfg":
		s.needJSON(".dockercfg")
	case "kubernetes.io/basic-auth":
		if s.entry("username") == nil && s.entry("password") == nil {
			s.reportMissing("username", "password")
		}
	case "kubernetes.io/ssh-auth":
		if s.entry("ssh-privatekey").IsEmpty() {
			s.reportMissing("ssh-privatekey")
		}
	case "kubernetes.io/tls":
		s.needKeyPair()
	}
}

// entry returns the value that the server ends up with for a key.
func (s secret) entry(key string) *tree.Node {
	return cmp.Or(s.Need(s.root, "stringData", key), s.Need(s.root, "data", key))
}

// content returns the bytes of an entry. It fails where they are encrypted, or are not base64.
func content(n *tree.Node) ([]byte, bool) {
	if !n.IsString() || n.Type == nil {
		return nil, false
	}
	if n.Within("stringData") {
		return []byte(n.Text()), true
	}
	decoded, err := base64.StdEncoding.DecodeString(n.Text())
	return decoded, err == nil
}

// awaitsValues reports whether envsubst, a template or a plugin for secrets may yet fill a value in.
// The Secret is then not checked in full. With --for, the value is judged as it stands.
func (s secret) awaitsValues(text []byte) bool {
	awaits := s.AwaitsValues() && (rule.HasVariable(string(text)) || bytes.HasPrefix(text, []byte("<")))
	if awaits {
		s.LeaveOut(rule.AwaitedValues)
	}
	return awaits
}

func (s secret) needAccount() {
	if s.Partial || !s.Need(s.root, "metadata", "annotations", accountAnnotation).IsEmpty() {
		return
	}
	s.Report(rule.Problem{
		Span:    s.Head(cmp.Or(s.root.Own("metadata").Own("annotations"), s.root.Own("metadata"), s.kind)),
		Message: "the token of a ServiceAccount needs the annotation " + rule.Show(accountAnnotation),
		Help:    "add it, with the name of the ServiceAccount that the token is for",
		Effects: refusal("metadata.annotations[" + accountAnnotation + "]: Required value"),
	})
}

func (s secret) needJSON(key string) {
	n := s.entry(key)
	if n == nil {
		s.reportMissing(key)
		return
	}
	text, isKnown := content(n)
	if isKnown && json.Unmarshal(text, &map[string]any{}) != nil && !s.awaitsValues(text) {
		s.Report(rule.Problem{
			Span:      s.Head(n),
			Message:   "the value of " + rule.Show(key) + " is not a JSON object",
			Help:      "`kubectl create secret docker-registry NAME --dry-run=client -o yaml` writes one",
			Effects:   refusal(notJSON),
			Tentative: s.Partial,
		})
	}
}

func (s secret) needKeyPair() {
	for _, key := range []string{"tls.crt", "tls.key"} {
		if s.entry(key) == nil {
			s.reportMissing(key)
		}
	}
	// Empty values are the usual way to leave a Secret for a controller to fill.
	certificate, hasCertificate := content(s.entry("tls.crt"))
	key, hasKey := content(s.entry("tls.key"))
	if !hasCertificate || !hasKey || len(certificate) == 0 || len(key) == 0 {
		return
	}
	_, err := tls.X509KeyPair(certificate, key)
	if err != nil && !s.awaitsValues(certificate) && !s.awaitsValues(key) {
		// What follows a bracket may quote the value.
		words, _, _ := strings.Cut(err.Error(), " [")
		s.Report(rule.Problem{
			Span:    s.Head(s.entry("tls.crt")),
			Message: "`tls.crt` and `tls.key` are not a certificate and its key, in PEM",
			Help:    "`kubectl create secret tls NAME --cert FILE --key FILE --dry-run=client -o yaml` writes them",
			Effects: []rule.Effect{rule.Tolerates(model.Kubectl, words)},
		})
	}
}

// reportMissing reports that a Secret has none of some keys.
func (s secret) reportMissing(keys ...string) {
	if s.Partial {
		return
	}
	problem := rule.Problem{
		Span:    s.Head(cmp.Or(s.root.Own("data"), s.root.Own("stringData"), s.kind)),
		Message: "a Secret of the type " + rule.Show(s.kind.Text()) + " needs a value for " + rule.OneOf(keys),
		Help:    "add it, or use `type: Opaque`",
		Effects: refusal("data[" + keys[0] + "]: Required value"),
	}
	for _, key := range keys {
		if meant := s.meantAs(key); meant != nil {
			problem.Span = s.Head(meant)
			problem.Fixes = rule.Review("rename it to "+rule.Show(key), s.Rename(meant, key))
			break
		}
	}
	s.Report(problem)
}

// meantAs returns the first entry whose key may stand for another, or nil.
func (s secret) meantAs(key string) *tree.Node {
	for _, field := range []string{"data", "stringData"} {
		for entry := range items(s.Document, s.root, field) {
			name := strings.ToLower(entry.Name())
			isOfPair := isPairKey(key) && isPairKey(name) && name != key
			isOwn := entry.Name() == key || strings.HasPrefix(name, "ca.") || isOfPair
			endsAs := func(ending string) bool { return strings.HasSuffix(name, ending) }
			if !isOwn && (slices.ContainsFunc(keysMeant[key], endsAs) || len(spell.Near(name, []string{key})) > 0) {
				return entry
			}
		}
	}
	return nil
}

func isPairKey(key string) bool { return key == "tls.crt" || key == "tls.key" }
