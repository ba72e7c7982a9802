package rule

import "github.com/yamend/yamend/fixer/internal/tree"

// IsIgnoredByServer reports whether the server pays no heed to a node when it creates the object.
func IsIgnoredByServer(n *tree.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		// In a CRD's schema, `kind` and `status` are two properties, and so both are maps.
		if n.Name() == "status" && n.Parent.Own("kind").Is(tree.Scalar) {
			return true
		}
	}
	return false
}

// AwaitsConversion reports whether no release of the target serves an object's version.
// Its fields are judged once it is converted.
func (d *Document) AwaitsConversion(o *Object) bool {
	return o != nil && o.IsBuiltIn() && o.Schema.Removed > 0 && o.Schema.Removed <= d.Range(d.Reader()).From
}

// IsMergedIn reports whether a node only lends its entries to another map, as the value of a `<<` or an item of that.
// The server never sees it by itself.
func IsMergedIn(n *tree.Node) bool {
	return n.IsMerge() || n.Key == nil && n.Parent != nil && n.Parent.IsMerge()
}
