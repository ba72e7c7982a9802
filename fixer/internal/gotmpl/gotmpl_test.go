package gotmpl

import "testing"

func TestADashTrimsBeforeAnyWhiteSpace(t *testing.T) {
	for text, want := range map[string]Action{
		"{{- if .on -}}":      {Body: "if .on", TrimsLeft: true, TrimsRight: true},
		"{{-\n  if .on\n-}}":  {Body: "if .on", TrimsLeft: true, TrimsRight: true},
		"{{-\tif .on\r\n}}":   {Body: "if .on", TrimsLeft: true},
		"{{-3}}":              {Body: "-3"},
		`{{ print "}} -" -}}`: {Body: `print "}} -"`, TrimsRight: true},
	} {
		want.End = len(text)
		if got := Actions(text); len(got) != 1 || got[0] != want {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
}

func TestAQuoteAsACharacterOpensNoString(t *testing.T) {
	for _, constant := range []string{`'"'`, "'`'"} {
		actions := Actions("{{ print " + constant + " .a }}\n{{ .b }}")
		if len(actions) != 2 {
			t.Fatalf("%s gives %+v, want two actions", constant, actions)
		}
		if got, want := BlankStrings(actions[0].Body), `print """ .a`; got != want {
			t.Errorf("%s is blanked as %q, want %q", constant, got, want)
		}
	}
}
