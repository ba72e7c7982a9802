package envsubst

import "testing"

func TestWhatCountsAsAVariable(t *testing.T) {
	for text, want := range map[string]string{
		"app.${DOMAIN}":             "app.*",
		"${a}-${B_2}":               "*-*",
		"${SIZE:=5Gi} ${A:-${B}x}!": "* *!",
		"${#A} ${A^^} ${A/x/y}":     "* * *",
		"${A:0:2} ${A%%.*}":         "* *",
		"$${A} $$${B}":              "$${A} $$*",
		"$A $(A) ${} ${A":           "$A $(A) ${} ${A",
		"${var.name} ${{ env.A }}":  "${var.name} ${{ env.A }}",
		"${A:-{{ .Values.a }}}":     "${A:-{{ .Values.a }}}",
		"${A:=a\nb}":                "${A:=a\nb}",
		"${A:":                      "${A:",
	} {
		if got := Replace(text, "*"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestOnlySomeOperatorsGiveADefault(t *testing.T) {
	for text, want := range map[string]bool{
		"${A}": false, "${A:1}": false, "${A/b/c}": false, "${A:=}": true, "${A:-b}": true, "${A=b}": true,
	} {
		found := Find(text)
		if len(found) != 1 || found[0].Name != "A" || found[0].HasDefault != want {
			t.Errorf("%q gives %+v", text, found)
		}
	}
}
