package layout

import (
	"strconv"
	"sync"
	"testing"

	"github.com/yamend/yamend/fixer/internal/schema"
)

func TestLikenessCacheStaysBoundedAndRight(t *testing.T) {
	image := schema.NewField("image", nil)
	typ := schema.NewObject("Container", []*schema.Field{image})
	var cache likenessCache
	var group sync.WaitGroup
	for worker := range 3 {
		group.Go(func() {
			for i := range mostLikenesses / 2 {
				other := cache.of(typ, "key"+strconv.Itoa(3*i+worker))
				misspelt := cache.of(typ, "imgae").misspelt
				if len(other.misspelt) > 0 || len(misspelt) != 1 || misspelt[0] != image {
					t.Errorf("another key is like %v, and the misspelt one like %v", other.misspelt, misspelt)
					return
				}
			}
		})
	}
	group.Wait()
	if len(cache.known) > mostLikenesses {
		t.Errorf("the cache holds %d keys", len(cache.known))
	}
}
