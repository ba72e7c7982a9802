package layout

import (
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/spell"
)

// meantField returns the field that a key misspells or half remembers, if its value fits there, and the price of that.
func meantField(typ *schema.Type, v *variant) (*schema.Field, int) {
	if len(v.name) > longestKey || isOddKey(v.Key()) {
		return nil, 0
	}
	like := likenesses.of(typ, v.name)
	fits := func(field *schema.Field) bool { return priceValue(field.Type(), field, v) < costMisfit }
	for _, field := range slices.Backward(like.misspelt) {
		if fits(field) {
			return field, costMisspelt
		}
	}
	best := slices.IndexFunc(like.recalled, fits)
	if best < 0 || len(v.slips) > 0 || isLabel(v) {
		return nil, 0
	}
	return like.recalled[best], costRecalled
}

// likeness holds the fields of a type that an unknown key is like.
type likeness struct {
	// misspelt is in the order of the type's fields, and recalled has the likeliest first.
	misspelt, recalled []*schema.Field
}

func compareWithFields(typ *schema.Type, key string) likeness {
	var like likeness
	names := make([]string, len(typ.Fields))
	for i, field := range typ.Fields {
		names[i] = field.Name
		limit := spell.Tolerance(field.Name)
		if spell.Distance(key, field.Name, limit) <= limit {
			like.misspelt = append(like.misspelt, field)
		}
	}
	for _, name := range spell.Recalled(key, names) {
		like.recalled = append(like.recalled, typ.Field(name))
	}
	return like
}

// likenesses is shared by all searches. Each tries every key in every open map, and documents have much the same keys.
var likenesses likenessCache

// mostLikenesses bounds the cache, which starts afresh when it is full.
const mostLikenesses = 1 << 14

// likenessCache remembers what compareWithFields gave. It is safe for concurrent use.
type likenessCache struct {
	lock  sync.RWMutex
	known map[keyInType]likeness
}

type keyInType struct {
	typ *schema.Type
	key string
}

func (c *likenessCache) of(typ *schema.Type, key string) likeness {
	c.lock.RLock()
	like, found := c.known[keyInType{typ, key}]
	c.lock.RUnlock()
	if found {
		return like
	}
	like = compareWithFields(typ, key)
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.known == nil || len(c.known) == mostLikenesses {
		c.known = map[keyInType]likeness{}
	}
	// The key is a part of its file's text, all of which it would keep in memory.
	c.known[keyInType{typ, strings.Clone(key)}] = like
	return like
}
