package chart

import (
	"encoding/base64"
	"encoding/pem"
	"strings"
	"text/template"
	"time"
)

// certificate is what the functions that make one return.
type certificate struct{ Cert, Key string }

func pemOf(label string) string {
	const size = 96
	return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: []byte(strings.Repeat("x", size))}))
}

// standIns take the place of the functions whose results are random, slow to make, or come from the world outside.
// Each gives a value of the same form, and always the same one, so that the same files give the same report.
func standIns() template.FuncMap {
	key := pemOf("RSA PRIVATE KEY")
	pair := func(...any) certificate { return certificate{Cert: pemOf("CERTIFICATE"), Key: key} }
	repeated := func(char string) func(int) string {
		return func(count int) string { return strings.Repeat(char, max(count, 0)) }
	}
	hash := "$2a$10$" + strings.Repeat("x", 53)
	moment := time.Date(2030, time.January, 2, 3, 4, 5, 0, time.UTC)
	return template.FuncMap{
		"randAlpha":    repeated("x"),
		"randAlphaNum": repeated("x"),
		"randAscii":    repeated("x"),
		"randNumeric":  repeated("7"),
		"randBytes":    func(count int) string { return base64.StdEncoding.EncodeToString([]byte(repeated("x")(count))) },
		"randInt":      func(least, _ int) int { return least },
		"shuffle":      func(text string) string { return text },
		"uuidv4":       func() string { return "abcdef00-0000-4000-8000-000000000000" },
		"now":          func() time.Time { return moment },
		"ago":          func(any) string { return "1h0m0s" },

		"genPrivateKey":            func(string) string { return key },
		"genCA":                    pair,
		"genCAWithKey":             pair,
		"genSelfSignedCert":        pair,
		"genSelfSignedCertWithKey": pair,
		"genSignedCert":            pair,
		"genSignedCertWithKey":     pair,
		"buildCustomCert":          pair,
		"bcrypt":                   func(string) string { return hash },
		"htpasswd":                 func(user, _ string) string { return user + ":" + hash },
		"derivePassword":           func(...any) string { return "Xaxa1.XaxaXaxa" },
		"encryptAES":               func(_, text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },

		// As under `helm template`, there is no cluster and no DNS.
		"lookup":        func(_, _, _, _ string) map[string]any { return map[string]any{} },
		"getHostByName": func(string) string { return "" },

		// Sprig gives these in no fixed order.
		"keys":   keysInOrder,
		"values": valuesInOrder,
	}
}

func keysInOrder(tables ...map[string]any) []string {
	keys := []string{}
	for _, table := range tables {
		keys = append(keys, sortedKeys(table)...)
	}
	return keys
}

func valuesInOrder(table map[string]any) []any {
	values := []any{}
	for _, key := range sortedKeys(table) {
		values = append(values, table[key])
	}
	return values
}
