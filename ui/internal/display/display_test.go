package display

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/diff"
)

func masked(t testing.TB, text string) string {
	checked, err := fixer.New(fixer.Options{}).Check(model.File{Path: "input.yaml", Text: text})
	if err != nil {
		t.Skip(err)
	}
	source, out := NewSource(checked), ""
	for number := 1; number <= source.Count(); number++ {
		line, _ := source.Line(number).Masked()
		out += line + "\n"
	}
	for _, f := range checked.Findings {
		out += source.Mask(f.Message, f.Line, f.EndLine) + "\n"
		for _, fix := range f.Fixes {
			out += source.Mask(fix.Title, f.Line, f.EndLine) + "\n"
		}
	}
	return out
}

func TestSecretsAreHiddenHoweverTheDocumentIsWritten(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n"
	for _, text := range []string{
		head + "stringData:\n  password: hunter2\n",
		head + "stringData: {password: hunter2}\n",
		head + "stringData:\n  key: |\n    hunter2\n",
		head + "stringData:\n  password:hunter2\n",
		head + "stringData:\n  password: a #hunter2\n",
		head + "stringData:\n  # password: hunter2\n",
		head + "stringData:\npassword: hunter2\n",
		head + "stringData:\n  password: *hunter2\n",
		head + "stringData:\n  password: !hunter2 a\n",
		head + "stringData:\n  password: a # hunter2\n",
		head + "stringData:\n  password: a\n# hunter2\n",
		head + "stringData:\n  password hunter2: a\n",
		head + "data:\n  key: TUlJRXZR\nhunter2QUFB\ntype: Opaque\n",
		head + "stringData:\n  a.yaml: |\n---\n    apiVersion: v1\n    kind: Thing\n    b: hunter2\n",
		head + "  password: hunter2\n",
		"apiVersion: v1\nmetadata: {name: login}\ndata:\n  a: hunter2: b\n",
		"1 apiVersion: v1\n2 kind: Secret\n3 metadata:\n4   name: login\n5 data:\n6   a: hunter2\n",
		"{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {a: hunter2}}\n",
		"name: login\nCertificateKey: hunter2\n",
		"name: login\ncommand: kubeadm join --certificate-key hunter2\n",
		"name: login\nkey: \"-----BEGIN EC PRIVATE KEY-----\\nhunter2\\n-----END EC PRIVATE KEY-----\"\n",
		"secretGenerator:\n- name: login\n  literals: [a=hunter2, b=hunter2]\n",
		"secretGenerator:\n- name: login\n  literals:\n  - a: hunter2\n  - |\n    b=c\n    hunter2\n",
		head + "stringDta:\n  password: hunter2\n",
		head + "  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      {\"data\":\"hunter2\"}\n",
		"apiVersion: v1\nkind: secret\nmetadata: {name: login}\ndata:\n\tpassword: hunter2\n",
		"apiVersion: v1\nkind: List\nitems:\n- kind: Secret\n  metadata: {name: login}\n  data:\n    password: hunter2\n",
		"{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"Secret\",\n  \"metadata\": {\"name\": \"login\"},\n  \"data\": {\n    \"password\": \"hunter2\"\n  }\n}\n",
		"apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n# login\nbootstrapTokens:\n- token: hunter2\ncertificateKey: \"hunter2\"\n",
		"# login with abc123.hunter2hunter2hu\nusers:\n- user: {client-key-data: hunter2}\n",
	} {
		if got := masked(t, text); strings.Contains(got, "hunter2") || !strings.Contains(got, "login") {
			t.Errorf("%s\ngave:\n%s", text, got)
		}
	}
}

func TestOrdinaryValuesStayVisible(t *testing.T) {
	for _, text := range []string{
		"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  # token of thanks\n  tokens: many\n",
		"kind: List\nitems:\n- kind: Secret\n  data: {}\n- spec:\n    a: b\n  kind: Service\n",
		"from:\n- kind: Secret\n  name: a\nvalues:\n  paths:\n    data: /var/data\n",
		"{{- if .Values.on }}\nkind: Secret\n---\napiVersion: v1\nkind: Service\nspec:\n  a: b\n{{- end }}\n",
		"secretGenerator:\n- name: a\n  files:\n  - b=c.txt\nconfigMapGenerator:\n- literals:\n  - d=e\n",
	} {
		got := masked(t, text)
		if !strings.HasPrefix(got, text) {
			t.Errorf("got:\n%s", got)
		}
	}
}

func sourceOf(t *testing.T, text string) *Source {
	checked, err := fixer.New(fixer.Options{}).Check(model.File{Path: "input.yaml", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return NewSource(checked)
}

func TestAToolsAnswerIsMaskedHoweverItQuotesASecret(t *testing.T) {
	source := sourceOf(t, "kind: Secret\nstringData:\n  a: *hunter2again\n  b: |\n    one\n    swordfish\n  c: letmein\n")
	got := source.MaskAll(`unknown anchor 'hunter2again', "hunter2..." in {"b":"one\nswordfish","c":"bGV0bWVpbg=="}`)
	want := `unknown anchor '<hidden>', "<hidden>..." in {"b":"one\n<hidden>","c":"<hidden>=="}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestASecretStaysHiddenWhereAFixMovesIt(t *testing.T) {
	before := sourceOf(t, "kind: Secret\nstringData:\n  a: b\nswordfish\n")
	after := sourceOf(t, "# swordfish\nkind: Secret\nstringData:\n  a: b\n").Knowing(before)
	got, _ := after.Line(1).Masked()
	if got != "# "+Hidden {
		t.Errorf("got %s", got)
	}
}

func TestEscapeDrawsWhatATerminalWouldActOn(t *testing.T) {
	if got, want := Escape("a\x1b[2J\u202e\u200b\xff\té東\r\n"), `a\x1b[2J\u202e\u200b\xff\té東\x0d\x0a`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// FuzzText covers what reads text on its way in or out: the decoder, the secret finder, the diff and the message reader.
func FuzzText(f *testing.F) {
	f.Add("kind: Secret\ndata:\n  a: b # c\ntoken: abc123.0123456789abcdef\n", "yaml: line 3: did not find expected key\n")
	f.Add("\xff\xfea\x00\r\x00", "a\nb\nkind: Secret\n")
	f.Fuzz(func(t *testing.T, text, other string) {
		file, err := model.Decode("input.yaml", []byte(text))
		if err != nil || len(text) > 2000 {
			return
		}
		if string(file.Bytes()) != text {
			t.Fatalf("it decodes to %q and encodes to %q", file.Text, file.Bytes())
		}
		if shown := Escape(masked(t, file.Text)); !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Fatalf("%q is not safe to show", shown)
		}
		added, removed := diff.Compare(text, other).Size()
		if count := func(s string) int { return len(slices.Collect(strings.Lines(s))) }; added-removed != count(other)-count(text) {
			t.Fatalf("%d added and %d removed", added, removed)
		}
		if complaint := fixer.Recognise(other); len(complaint.Rules) > 0 && len(complaint.Targets) == 0 {
			t.Fatal("a cause with no consumer")
		}
	})
}
