package secret

import (
	"encoding/base64"
	"strings"

	"github.com/yamend/yamend/model"
)

// credentialKeys hold a secret in any document. They are written with no case and no separators.
var credentialKeys = []string{
	"tlsbootstraptoken", "certificatekey", "clientkeydata", "clientsecret", "accesstoken", "refreshtoken", "idtoken",
	"bearertoken", "password", "privatekey", "secretaccesskey", "keydata",
}

var (
	// forms match the secrets that can be told by themselves: a bootstrap token, a JSON web token and a key of age.
	forms = pattern(`\b[a-z0-9]{6}\.[a-z0-9]{16}\b|\beyJ[\w-]{8,}\.[\w.-]{8,}|AGE-SECRET-KEY-\w+`)
	// inlineCredential matches a key within a flow map, and a flag of a command. Its group is the value.
	inlineCredential = pattern(`(?i)(?:[{,]\s*["']?(?:token|tlsBootstrapToken|certificateKey|client-key-data|password)` +
		`["']?\s*:\s*|--(?:(?:discovery-|tls-bootstrap-)?token|certificate-key|password)[= ])("[^"]*"|[^\s,}]+)`)
	// inlineKey matches an encryption key within a flow map.
	inlineKey = pattern(`(?i)[{,]\s*["']?secret["']?\s*:\s*("[^"]*"|[^\s,}]+)`)
	// longKey matches a key in hexadecimal or base64, whatever has become of its name.
	longKey    = pattern(`[A-Za-z0-9+/]{32,}=*`)
	encodedPEM = pattern(`LS0tLS1CRUdJTi[A-Za-z0-9+/=]*`)
)

// findCredentials adds the secrets that any document may have.
func (p part) findCredentials(spans []model.Span) []model.Span {
	// column is that of the key whose value may run on over more lines, or -1.
	column := -1
	var key privateKey
	logsIn, encrypts := p.logsIn(), p.encrypts()
	for l := range p.lines() {
		if l.isEmpty() {
			continue
		}
		spans = key.follow(l, spans)
		before := len(spans)
		spans = appendForms(spans, l, logsIn)
		if encrypts {
			for _, match := range inlineKey().FindAllStringSubmatchIndex(l.text, -1) {
				spans = append(spans, l.span(match[2], match[3]))
			}
		}
		switch {
		case p.isCredential(l):
			column = l.start
			l.value = l.afterName()
			if l.hasValue() {
				spans = append(spans, l.span(l.value, valueEnd(l)))
			}
		case column >= 0 && continuesValue(l, column):
			spans = append(spans, l.whole())
		case len(spans) > before && spans[len(spans)-1].End == l.offset+len(l.text):
			column = l.start
		default:
			column = -1
		}
	}
	return spans
}

// logsIn reports whether the part is a kubeconfig or a configuration of kubeadm.
func (p part) logsIn() bool {
	return p.kind == "Config" || p.hasUsers || strings.Contains(p.apiVersion, "kubeadm")
}

// encrypts reports whether the part is the API server's EncryptionConfiguration, however its header is damaged.
func (p part) encrypts() bool {
	return strings.Contains(strings.ToLower(p.kind), "ncrypt") || strings.HasPrefix(p.apiVersion, "apiserver.")
}

func (p part) isCredential(l line) bool {
	name := l.name()
	if l.key == "" {
		// A key that has lost its colon is followed by one word, and that is no word of prose.
		rest := l.text[l.afterName():]
		if strings.Contains(rest, " ") || !p.logsIn() && !strings.ContainsAny(rest, "0123456789") {
			return false
		}
	}
	if strings.EqualFold(name, "token") || near(name, "secret") && p.encrypts() {
		return true
	}
	// In these files no other key is near to one that holds a secret.
	if p.logsIn() && near(name, "token") {
		return true
	}
	name = strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")
	return nearAny(name, credentialKeys...)
}

// valueEnd returns where a value ends: before a comment that is clearly one.
func valueEnd(l line) int {
	value, comment, _ := strings.Cut(" "+l.text[l.value:], " # ")
	inQuotes := strings.Count(value, `"`)%2 == 1 || strings.Count(value, "'")%2 == 1
	if inQuotes || looksRandom(comment) {
		return len(l.text)
	}
	return l.value + len(strings.TrimSpace(value))
}

// continuesValue reports whether a line is more of a value that was wrapped, or of a block scalar.
func continuesValue(l line, column int) bool {
	if looksRandom(l.name()) {
		return true
	}
	return l.key == "" && !l.comment && !l.dashed && (l.start > column || !strings.Contains(l.text[l.start:], " "))
}

// mentionsCredential spares most lines the search for inlineCredential.
func mentionsCredential(text string) bool {
	return strings.Contains(text, "oken") || strings.Contains(text, "assword") || strings.Contains(text, "teKey") ||
		strings.Contains(text, "-key")
}

func appendForms(spans []model.Span, l line, logsIn bool) []model.Span {
	for _, span := range selfEvident(l.text) {
		spans = append(spans, l.span(span.Start, span.End))
	}
	if mentionsCredential(l.text) {
		for _, match := range inlineCredential().FindAllStringSubmatchIndex(l.text, -1) {
			if l.text[match[2]] != '$' {
				spans = append(spans, l.span(match[2], match[3]))
			}
		}
	}
	// Hashes and certificates are the only other long words of such a file.
	isPublic := strings.Contains(l.text, "sha256") || strings.HasSuffix(l.key, "certificate-data") ||
		l.key == "certificate-authority-data"
	if logsIn && !isPublic {
		for _, match := range longKey().FindAllStringIndex(l.text, -1) {
			word := l.text[match[0]:match[1]]
			if looksRandom(word) && strings.ContainsAny(word, "0123456789") {
				spans = append(spans, l.span(match[0], match[1]))
			}
		}
	}
	return spans
}

// selfEvident returns the parts of any text that have the form of a secret.
func selfEvident(text string) []model.Span {
	var spans []model.Span
	if hasTokenEnd(text) || strings.Contains(text, "eyJ") || strings.Contains(text, "AGE-") {
		for _, match := range forms().FindAllStringIndex(text, -1) {
			// A dotted name of the same lengths as a bootstrap token has no digit.
			if strings.ContainsAny(text[match[0]:match[1]], "0123456789J") {
				spans = append(spans, model.Span{Start: match[0], End: match[1]})
			}
		}
	}
	if strings.Contains(text, "LS0t") {
		for _, match := range encodedPEM().FindAllStringIndex(text, -1) {
			const headerLength = 56
			header, _ := base64.StdEncoding.DecodeString(text[match[0]:min(match[1], match[0]+headerLength)])
			if strings.Contains(string(header), "PRIV") {
				spans = append(spans, model.Span{Start: match[0], End: match[1]})
			}
		}
	}
	return spans
}

// hasTokenEnd reports whether a word after a dot is as long as the end of a bootstrap token.
// That spares most lines the search for one.
func hasTokenEnd(text string) bool {
	const endLength = 16
	for {
		_, rest, found := strings.Cut(text, ".")
		if !found {
			return false
		}
		text = strings.TrimLeftFunc(rest, isWordCharacter)
		if len(rest)-len(text) == endLength {
			return true
		}
	}
}

// privateKey follows the lines of a private key in PEM. Either of its two marks is enough to tell it by.
type privateKey struct {
	open bool
	// unmarked holds the lines since the last one that could not be a part of a key.
	unmarked []model.Span
}

func (k *privateKey) follow(l line, spans []model.Span) []model.Span {
	const mark = "PRIVATE KEY"
	first, last := strings.Index(l.text, mark), strings.LastIndex(l.text, mark)
	// An encrypted key has these two headers before its text.
	isText := l.key == "" || l.glued || looksRandom(l.key) || l.key == "Proc-Type" || l.key == "DEK-Info"
	switch {
	case first >= 0 && strings.Contains(l.text, "--"):
		begins := strings.Contains(l.text[:first], "BEGIN") || !k.open && len(k.unmarked) == 0
		rest := strings.TrimLeft(l.text[first+len(mark):], "-")
		k.open = begins && first == last
		if begins {
			spans = append(spans, l.from(len(l.text)-len(rest)))
		} else {
			spans = append(spans, k.unmarked...)
		}
		// The key's last line may have been joined to its end mark.
		dashes := strings.Index(l.text, "---")
		if !begins && dashes > l.start {
			spans = append(spans, l.span(l.start, dashes))
		}
		k.unmarked = nil
	case !isText || strings.Contains(l.text, "-----END"):
		k.open, k.unmarked = false, nil
	case k.open:
		spans = append(spans, l.whole())
	default:
		k.unmarked = append(k.unmarked, l.whole())
	}
	return spans
}
