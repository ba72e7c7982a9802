package rule

import "github.com/yamend/yamend/fixer/internal/tree"

// OfferValues offers, for review, to write each of some strings in place of a value.
func OfferValues(d *Document, n *tree.Node, values ...string) []*Fix {
	var fixes []*Fix
	for _, value := range values {
		fixes = append(fixes, Review("write "+Show(value), d.SetString(n, value))...)
	}
	return fixes
}

// OfferKeys offers, for review, to give an entry each of some keys.
func OfferKeys(d *Document, entry *tree.Node, keys ...string) []*Fix {
	var fixes []*Fix
	for _, key := range keys {
		fixes = append(fixes, Review("write "+Show(key), d.Rename(entry, key))...)
	}
	return fixes
}
