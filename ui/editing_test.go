package ui

import (
	"strings"
	"testing"
)

func TestEachEditChangesOnlyItsOwnBytesAndIsUndone(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    image: nginx  # why\n"
	for name, c := range map[string]struct{ keys, was, becomes string }{
		"a value":             {"G c ctrl+u caddy enter", "nginx", "caddy"},
		"a key":               {":4 enter C ctrl+u generaten tab enter", "  name: web\nspec", "  generateName: web\nspec"},
		"a line":              {"G E backspace o enter", "why", "who"},
		"a new line":          {"G + tt tab tab enter", "why\n", "why\n    tty: true\n"},
		"a new item":          {":6 enter + workingd tab / enter", "containers:\n", "containers:\n  - workingDir: /\n"},
		"a line under a key":  {":3 enter + namesp tab shop enter", "metadata:\n", "metadata:\n  namespace: shop\n"},
		"a line that is gone": {":4 enter -", "metadata:\n  name: web\n", "metadata:\n"},
	} {
		for form, saved := range map[string]func(string) string{
			"plain":          func(text string) string { return text },
			"CRLF":           func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
			"no final break": func(text string) string { return strings.TrimSuffix(text, "\n") },
		} {
			t.Run(name+"/"+form, func(t *testing.T) {
				d := drive(t, 80, 24, map[string]string{"a.yaml": saved(pod)})
				d.keys(strings.Fields(c.keys)...)
				if got, want := d.current().File.Text, saved(strings.Replace(pod, c.was, c.becomes, 1)); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
				if d.expect("Undone: ", "u"); d.current().File.Text != saved(pod) {
					t.Errorf("undo left %q", d.current().File.Text)
				}
			})
		}
	}
}

func TestNoEditShowsOrSpoilsWhatItCannotTake(t *testing.T) {
	d := drive(t, 80, 24, application)
	d.keys("/", "motto:", "enter")
	for _, edit := range []string{"c", "C", "E", "+"} {
		if frame := d.keys(edit); strings.Contains(frame, "b3Bl") {
			t.Errorf("%s shows the secret:\n%s", edit, frame)
		}
		d.keys("esc")
	}
	drive(t, 80, 24, map[string]string{"a.yaml": configMap + "# a\tb\n"}).expect("has a tab", "G", "E")
}

func TestAnEditThatBreaksAnotherLineSaysSo(t *testing.T) {
	text := application["pod.yaml"] + "    volumeMounts: [{name: files, mountPath: /a}]\n  volumes:\n  - name: files\n"
	drive(t, 80, 24, map[string]string{"a.yaml": text}).expect("the file then has 1 error", "G", "c", "x")
}
