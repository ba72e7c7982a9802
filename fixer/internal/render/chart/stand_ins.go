package chart

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"math/big"
	"strings"
	"sync"
	"text/template"
	"time"
)

// certificate is what the functions that make one return.
type certificate struct{ Cert, Key string }

// standInPair is a certificate with its key, which make a true pair so that a Secret of them passes its check.
// Ed25519 is quick, and signs without chance. The key guards nothing.
var standInPair = sync.OnceValue(func() certificate {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	subject := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: moment, NotAfter: moment.AddDate(1, 0, 0)}
	signed, err := x509.CreateCertificate(nil, subject, subject, key.Public(), key)
	written, keyErr := x509.MarshalPKCS8PrivateKey(key)
	if err != nil || keyErr != nil {
		panic(errors.Join(err, keyErr))
	}
	return certificate{
		Cert: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		Key:  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: written})),
	}
})

// moment is what `now` gives.
var moment = time.Date(2030, time.January, 2, 3, 4, 5, 0, time.UTC)

// standIns take the place of the functions whose results are random, slow to make, or come from the world outside.
// Each gives a value of the same form, and always the same one, so that the same files give the same report.
func standIns() template.FuncMap {
	pair := func(...any) certificate { return standInPair() }
	repeated := func(char string) func(int) string {
		return func(count int) string { return strings.Repeat(char, max(count, 0)) }
	}
	hash := "$2a$10$" + strings.Repeat("x", 53)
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

		"genPrivateKey":            func(string) string { return standInPair().Key },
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
