package report

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// marker stands in every secret of the samples, and nowhere else.
const marker = "q7zx9k"

const (
	base64Line = "TUlJRXZRSUJBREFO" + marker + "QmdrcWhraUc5dzBCQVFFRkFBU0NCS2N3Z2dTakFnRUFB"
	secretHead = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n  labels:\n    app: shop\n"
)

var secretSamples = []model.File{
	{Path: "a.yaml", Text: secretHead + "type: Opaque\nstringData:\n  user: " + marker + "\n  phrase: \"my " + marker +
		" horse\"\n  app.yaml: |\n    host: db\n    login: " + marker + "\n  last: a" + marker + "\n"},
	{Path: "a.yaml", Text: "apiVersion: v1\ndata:\n  tls.crt: " + base64Line + "\n  tls.key: " + base64Line +
		"\nkind: Secret\nmetadata:\n  name: login\ntype: kubernetes.io/tls\n"},
	{Path: "a.yaml", Text: "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  metadata:\n" +
		"    name: login\n  type: Opaque\n  stringData:\n    one: " + marker + "\n    two: " + marker + "\n"},
	{Path: "a.json", Text: "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"Secret\",\n" +
		"  \"metadata\": {\"name\": \"login\"},\n" +
		"  \"stringData\": {\n    \"one\": \"" + marker + "\",\n    \"two\": \"" + marker + "\"\n  }\n}\n"},
	{Path: "a.yaml", Text: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\nbootstrapTokens:\n" +
		"- token: abc123." + marker + "0123456789\n  ttl: 1h\n" +
		"certificateKey: " + marker + strings.Repeat("e6a2", 14) + "b8\n"},
	{Path: "a.yaml", Text: "apiVersion: v1\nkind: Config\nusers:\n- name: admin\n  user:\n    client-key-data: " +
		base64Line + "\n    token: " + base64Line + "\n"},
	{Path: "a.yaml", Text: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: keys\ndata:\n  key.pem: |\n" +
		"    -----BEGIN PRIVATE KEY-----\n    " + base64Line + "\n    " + base64Line + "\n    -----END PRIVATE KEY-----\n"},
	{Path: "kustomization.yaml", Text: "secretGenerator:\n- name: login\n  literals:\n  - user=" + marker +
		"\n  - \"phrase=my " + marker + "\"\nnamespace: shop\n"},
}

// damage makes one random slip. It may cut the marker, and then that copy of it proves nothing.
func damage(random *rand.Rand, text string) string {
	const typed = ":-#\"'*&![]{},|> \t\nx"
	lines := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n")
	row, at := random.IntN(len(lines)), random.IntN(len(text)-1)
	char := string(typed[random.IntN(len(typed))])
	switch random.IntN(10) {
	case 0:
		return text[:at] + text[at+1:]
	case 1, 2:
		return text[:at] + char + text[at:]
	case 3:
		return text[:at] + char + text[at+1:]
	case 4:
		lines[row] = strings.TrimLeft(lines[row], " ")
	case 5:
		lines[row] = strings.Repeat(" ", 1+random.IntN(4)) + lines[row]
	case 6:
		lines = slices.Insert(lines, row, "---\n")
	case 7:
		lines[row] = strings.TrimSuffix(lines[row], "\n")
	case 8:
		lines[row] = strings.ToUpper(lines[row])
	default:
		lines[row] = "# " + lines[row]
	}
	return strings.Join(lines, "") + "\n"
}

// everythingShown returns each report of a file, its lines, and the same after all its fixes.
func everythingShown(t *testing.T, file model.File) string {
	before, err := fixer.New(fixer.Options{}).Check(file)
	if err != nil {
		t.Fatal(err)
	}
	after, applied, err := before.Fix(fixer.BestFixes)
	if err != nil {
		after = before
	}
	var out strings.Builder
	old := display.NewSource(before)
	for _, checked := range []*fixer.Report{before, after} {
		source := display.NewSource(checked).Knowing(old)
		for number := 1; number <= source.Count(); number++ {
			line, _ := source.Line(number).Masked()
			out.WriteString(line + "\t" + source.MaskWords(checked.Describe(number).Path) + "\n")
		}
		for _, name := range Names {
			out.WriteString(New(name, Options{Notes: true}).File(Of(checked).Following(before)) + "\n")
		}
	}
	for _, fix := range applied {
		out.WriteString(old.Mask(fix.Title, fix.Line, fix.Line) + "\n")
	}
	return out.String()
}

func TestNoSlipUncoversASecret(t *testing.T) {
	const rounds = 400
	for index, sample := range secretSamples {
		random := rand.New(rand.NewPCG(1, uint64(index)))
		for range rounds {
			file := model.File{Path: sample.Path, Text: damage(random, sample.Text)}
			for line := range strings.Lines(everythingShown(t, file)) {
				if strings.Contains(strings.ToLower(line), marker) {
					t.Errorf("%s\nshows: %s", file.Text, line)
					break
				}
			}
		}
	}
}

func TestAnActionThatOnlyNamesAValueIsNoSecret(t *testing.T) {
	const naming = "{{ .Values.db.password | b64enc | quote }}"
	text := secretHead + "data:\n  named: " + naming + "\n  given: {{ \"" + marker + "\" | b64enc }}\n" +
		"  fallback: {{ .Values.pin | default \"" + marker + "\" }}\n  after: {{ .Values.user }}" + marker + "\n"
	shown := everythingShown(t, model.File{Path: "a.yaml", Text: text})
	if !strings.Contains(shown, naming) || strings.Contains(shown, marker) {
		t.Errorf("shows:\n%s", shown)
	}
}
