package cli

import "testing"

func TestTheCollectorHurriesAsTheHeapGrows(t *testing.T) {
	for alive, want := range map[uint64]int{0: 800, 10 << 20: 800, 64 << 20: 149, 4 << 30: 40} {
		if got := percentFor(alive); got != want {
			t.Errorf("%d bytes alive: %d%%, want %d%%", alive, got, want)
		}
	}
}
