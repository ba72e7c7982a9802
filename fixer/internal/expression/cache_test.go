package expression

import "testing"

func TestACacheMakesEachResultOnceAndStaysBounded(t *testing.T) {
	var cache Cache[int, int]
	made := 0
	for call := range 6 * mostCached {
		key := call / 2
		got, _ := cache.Get(key, func() (int, error) {
			made++
			return -key, nil
		})
		if got != -key || made != key+1 || len(cache.byKey) > mostCached {
			t.Fatalf("key %d gives %d, with %d made and %d kept", key, got, made, len(cache.byKey))
		}
	}
}
