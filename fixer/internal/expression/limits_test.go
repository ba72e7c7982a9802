package expression

import (
	"errors"
	"strings"
	"testing"
)

func TestExpressionsThatCouldTakeVeryLongAreLeftAlone(t *testing.T) {
	scope, err := Claims()
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"long":     strings.Repeat("claims.a == 1 || ", 5000) + "true",
		"deep":     strings.Repeat("[", 200) + strings.Repeat("]", 200),
		"doubling": "[1]" + strings.Repeat(".map(x, {x: x})", 30),
	} {
		if _, err := scope.Check(text, Anything); !errors.Is(err, ErrTooComplex) {
			t.Errorf("checking the %s one gave %v", name, err)
		}
		if _, err := Compile(text); !errors.Is(err, ErrTooComplex) {
			t.Errorf("compiling the %s one gave %v", name, err)
		}
	}
}
