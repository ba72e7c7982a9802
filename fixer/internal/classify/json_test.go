package classify

import "testing"

func TestAnEscapeOfJSONIsVouchedForOnlyInAFileOfJSON(t *testing.T) {
	const (
		plain   = `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a\\/"}}` + "\n"
		escaped = `{"apiVersion": "apps\/v1", "kind": "Deployment"}` + "\n"
	)
	for text, isChecked := range map[string]bool{
		escaped:                   true,
		plain + escaped:           true,
		"---\n" + plain:           true,
		"---\n" + escaped:         false,
		escaped + "---\n" + plain: false,
	} {
		unchecked := identify("input.yaml", text).Unchecked
		if (unchecked == "") != isChecked {
			t.Errorf("%q leaves out %q", text, unchecked)
		}
	}
}
