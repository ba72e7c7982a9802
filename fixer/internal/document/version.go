package document

import (
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// versionByShape returns the version of an object's kind that its fields fit best, of those that some release of
// the target serves. The newest wins a tie.
func (r *Reader) versionByShape(o *Object) *schema.Kind {
	target := r.releasesOf(o.Schema.Reader())
	fewest := misfits(o.Root, o.Type)
	best := []*schema.Kind{o.Schema}
	for _, version := range schema.Versions(o.Schema.Name) {
		isServed := version.Life().Has(target.From) || version.Life().Has(target.To)
		if !isServed || schema.Group(version.APIVersion) != schema.Group(o.Schema.APIVersion) {
			continue
		}
		count := misfits(o.Root, version.Type())
		if count < fewest {
			best, fewest = nil, count
		}
		if count == fewest {
			best = append(best, version)
		}
	}
	for release := target.To; release >= target.From; release-- {
		if version := schema.Preferred(best, release); version != nil {
			return version
		}
	}
	return o.Schema
}

// releasesOf returns the releases of a consumer that count: the target's, or else all.
func (r *Reader) releasesOf(owner model.Consumer) model.Target {
	if r.Target.Consumer == owner {
		return r.Target
	}
	return consumer.Everything(owner)
}

// misfits counts the keys that a type lacks, and the values of another shape than it has, at any depth.
func misfits(n *tree.Node, typ *schema.Type) (count int) {
	switch {
	case !n.Fits(typ):
		return 1
	case !typ.Known():
		return 0
	}
	for _, child := range n.Children {
		switch {
		case n.Kind == tree.List:
			count += misfits(child, typ.Elem)
		case typ.Closed() && typ.Field(child.Name()) == nil:
			count++
		default:
			count += misfits(child, typ.Child(child.Name()))
		}
	}
	return count
}
