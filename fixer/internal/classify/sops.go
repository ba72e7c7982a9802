package classify

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Ciphertext starts each value that SOPS has encrypted.
const Ciphertext = "ENC[AES256_GCM,"

// sopsKey matches either key that SOPS always writes, so that a slip in one of them does not hide the file.
var sopsKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s\d+|]*"?sops"? *:?\s*\{?\s*$|(^|[\s{,])["']?mac["']?\s*:?\s*["']?ENC\[`)
})

// IsEncrypted reports whether SOPS has encrypted a file, which need not parse.
// A file that only holds such a file in a string or a comment is not encrypted itself.
func IsEncrypted(text string) bool {
	if !strings.Contains(text, "ENC[") {
		return false
	}
	for line := range outline.All(text) {
		inString := line.Role == outline.Body || line.HasKey && line.Name() != "mac" && isQuoted(line.Bare())
		mentions := strings.Contains(line.Text, "sops") || strings.Contains(line.Text, "mac")
		if mentions && !inString && sopsKey().MatchString(line.Text[:line.Comment]) {
			return true
		}
	}
	return false
}

func isQuoted(value string) bool { return outline.Unquote(value) != value }

// Ciphertexts returns the encrypted values of a text, in order.
func Ciphertexts(text string) []model.Span {
	var spans []model.Span
	for end := 0; ; {
		next := strings.Index(text[end:], Ciphertext)
		if next < 0 {
			return spans
		}
		start := end + next
		end = len(text)
		length := strings.IndexAny(text[start:], "]\n")
		if length >= 0 {
			end = start + length + 1
		}
		spans = append(spans, model.Span{Start: start, End: end})
	}
}

// sopsField stands for the entry that SOPS adds to each document, and takes out again when it decrypts.
var sopsField = &schema.Field{Name: "sops"}

// Unbind takes the schema off what SOPS wrote in a document, so that no rule and no repair judges it by one.
func Unbind(root *tree.Node) {
	entry := root.Own("sops")
	if entry != nil {
		entry.Field, entry.Type = sopsField, nil
	}
	unbindCiphertexts(root)
}

func unbindCiphertexts(n *tree.Node) {
	if n.Kind == tree.Scalar && strings.HasPrefix(n.Value, Ciphertext) {
		n.Type = nil
	}
	for _, child := range n.Children {
		unbindCiphertexts(child)
	}
}
