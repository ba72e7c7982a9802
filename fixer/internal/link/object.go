// Package link holds what objects say of each other: their names, labels, ports and keys, and what they refer to.
//
// These facts are small and outlive a document's tree. A Group finds them by name and by near name in constant time,
// so that the rules on references stay linear in the number of objects.
package link

import "github.com/yamend/yamend/model"

// Word is a scalar or a key of a document. Its zero value stands for one that is absent.
type Word struct {
	Text string
	// Span is relative to the document.
	model.Span
}

// Label is a key with its value.
type Label struct{ Key, Value Word }

// Port is one of a container, a Service or an Endpoints.
type Port struct {
	Name, Number Word
	// Target is the port of the pods that a Service's port leads to, where that is given by name.
	Target Word
}

// Object is what is known of one object.
type Object struct {
	Kind      string
	Name      Word
	Namespace string
	// IsUnsure is true where the object may be other than it seems: it has a fault, or a patch may add to it.
	// It then satisfies whatever refers to it, and nothing is said of its own references.
	IsUnsure bool

	// Labels are those by which it is selected: a Service's own, or those of the pods that a workload makes.
	Labels  []Label
	HasPods bool
	Ports   []Port
	// Keys are those of a ConfigMap or a Secret.
	Keys []Word

	Selector   *Selector
	References []Reference
	// Mentions are the names that an object of another kind may use, or may have an operator make.
	Mentions []string
}

// Selector picks pods or Services by their labels.
type Selector struct {
	Labels []Label
	// OfServices is true where it picks Services.
	OfServices bool
	// Namespaces are where it looks. Nil stands for the object's own, and AnyNamespace for all.
	Namespaces []string
	// Ports are the names that what it picks must have among its ports.
	Ports []Word
}

// AnyNamespace stands for every namespace.
const AnyNamespace = "*"

// Reference names another object, and perhaps a part of it.
type Reference struct {
	Kind      string
	Name      Word
	Namespace string
	// KindWord is where the kind is written, if it is.
	KindWord Word
	// Keys must be among those of a ConfigMap or a Secret, and Port among the ports of a Service.
	Keys []Word
	Port Word
	// IsOptional is true where the object, and its keys, may be absent.
	IsOptional bool
}

// Placed is an object of some file or built text.
type Placed struct {
	*Object
	// Source names that text, and Base is the offset of the object's document in it.
	Source string
	Base   int
}

// At is a word of a placed object.
type At struct {
	Placed
	Word
}

// At returns one of the object's words.
func (p Placed) At(word Word) At { return At{p, word} }

// InSource returns the word's span in its object's source.
func (a At) InSource() model.Span { return model.Span{Start: a.Base + a.Start, End: a.Base + a.End} }

// Texts returns the text of each word that has any.
func Texts(words []Word) []string {
	var texts []string
	for _, word := range words {
		if word.Text != "" {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

// PortNames lists the names of the object's ports.
func (o *Object) PortNames() []Word {
	var names []Word
	for _, port := range o.Ports {
		if port.Name.Text != "" {
			names = append(names, port.Name)
		}
	}
	return names
}

func (l Label) String() string { return l.Key.Text + "=" + l.Value.Text }
