package overlay

import (
	"hash/maphash"
	"sync"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// The overlays of one base mostly build the same objects from the same documents. So what is costly to work out for
// one is remembered for all plans. It is filed by a digest of its whole input, and so is never out of date.

var (
	seed = maphash.MakeSeed()
	// printed holds the text of each built object, and headers the header of each document.
	printed memo[string]
	headers memo[header]
)

// mostRemembered bounds the bytes that one memo stands for. Past that it starts anew.
const mostRemembered = 32 << 20

// memo is safe for concurrent use.
type memo[T any] struct {
	lock     sync.Mutex
	byDigest map[uint64]T
	bytes    int
}

func (m *memo[T]) get(digest uint64) (T, bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	value, isKnown := m.byDigest[digest]
	return value, isKnown
}

func (m *memo[T]) put(digest uint64, value T, bytes int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.byDigest == nil || m.bytes > mostRemembered {
		m.byDigest, m.bytes = map[uint64]T{}, 0
	}
	m.byDigest[digest] = value
	m.bytes += bytes
}

// textOf returns an object as kustomize prints it. That takes the library two printings and two parses.
func textOf(built *resource.Resource) (string, error) {
	var hash maphash.Hash
	hash.SetSeed(seed)
	hashNode(&hash, built.YNode())
	if text, isKnown := printed.get(hash.Sum64()); isKnown {
		return text, nil
	}
	data, err := built.AsYAML()
	if err != nil {
		return "", err
	}
	text := string(data)
	printed.put(hash.Sum64(), text, len(text))
	return text, nil
}

// hashNode takes in all that the library prints of a node.
func hashNode(hash *maphash.Hash, n *yaml.Node) {
	if n == nil {
		return
	}
	maphash.WriteComparable(hash, [...]int{int(n.Kind), int(n.Style), len(n.Content)})
	maphash.WriteComparable(hash, [...]string{n.Tag, n.Value, n.Anchor, n.HeadComment, n.LineComment, n.FootComment})
	for _, child := range n.Content {
		hashNode(hash, child)
	}
}
