package names

import (
	"strconv"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestARememberedValidatorGivesTheSameAnswers(t *testing.T) {
	calls := 0
	validate := Remembered(func(name string) []string {
		calls++
		return validation.IsDNS1123Label(name)
	})
	// There are more names than slots, so a bad one meets a good one in its slot.
	for i := range 2000 {
		good, bad := "web-"+strconv.Itoa(i), "web_"+strconv.Itoa(i)
		calls = 0
		for range 2 {
			if validate(good) != nil || validate(bad) == nil {
				t.Fatalf("wrong about %s or %s", good, bad)
			}
		}
		if calls != 3 {
			t.Fatalf("%d calls, where only the bad name needs a second", calls)
		}
	}
}
