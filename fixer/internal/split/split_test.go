package split

import "testing"

func TestALineThatSlidOutOfABlockScalarIsNoCut(t *testing.T) {
	const above = "apiVersion: v1\nkind: ConfigMap\ndata:\n  notes: |\n    one\n"
	for _, line := range []string{"...", "%YAML 1.1", "--- a/main.go", "-----"} {
		pieces := Cut(above + line + "\n    two\n")
		if len(pieces) != 1 {
			t.Errorf("%q within the text gives %d pieces, want 1", line, len(pieces))
		}
		pieces = Cut(above + line + "\napiVersion: v1\nkind: Secret\n")
		if len(pieces) != 2 {
			t.Errorf("%q before another object gives %d pieces, want 2", line, len(pieces))
		}
	}
}

func TestWhatFollowsAMarkerOnItsLineIsText(t *testing.T) {
	const line = "--- --- --- one\n"
	pieces := Cut("a: 1\n" + line)
	if len(pieces) != 2 {
		t.Errorf("%q gives %d pieces, want 2", line, len(pieces))
	}
}
