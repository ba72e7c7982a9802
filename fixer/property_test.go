package fixer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// comments lists a text's comments, less any characters that are no text.
func comments(text string) []string {
	var all []string
	for line := range outline.All(text) {
		comment := strings.TrimSpace(line.Text[line.Comment:])
		hasUnprintable := strings.ContainsFunc(comment, func(c rune) bool { return !unicode.IsPrint(c) })
		if comment != "" && utf8.ValidString(comment) && !hasUnprintable {
			all = append(all, comment)
		}
	}
	return all
}

func assertKeepsComments(t testing.TB, before, after string) {
	t.Helper()
	for _, comment := range comments(before) {
		if !strings.Contains(after, comment) {
			t.Errorf("the comment %q is lost:\n%s", comment, after)
		}
	}
}

// untidy is a correct file, with much that a formatter would change in each of its documents.
var untidy = strings.ReplaceAll(`#no space,   and spaces at the end<space><space>
kind:    'Namespace'
apiVersion: "v1"
metadata: {   name: shop ,labels: { } }


---   # the pod
apiVersion: v1
kind: Pod
metadata:
     name:   web<space>
     labels: &labels {tier: 'front',zone:   "north"}
     annotations: *labels
<space><space>
spec:
      # a comment that is out of line
  containers:
    - name: web     # für 東京
      image: nginx:1.27
      imagePullPolicy: Always
      args: [ --quiet,"--once" , ]
      ports:
      - containerPort: 0x50
        protocol:   TCP   # not UDP
      env:
          - name: RETRIES
            value: "3"
          - {name: 'EMPTY',value: ~}

      resources:
        limits: {memory: 64Mi ,  cpu: .5}
      tty: True
  restartPolicy : Never
---
{"apiVersion":"v1",  "kind":"ConfigMap",
    "metadata":{"name":"first"},
  "data":{"port":"80" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
 name: second
data:
 script: |+
     echo one<space>

 ? tier
 : "w\x65b"
# the end, with no line end`, "<space>", " ")

// assertChangesOnly compares two texts line by line, with no help from the edits of a fix.
// All but the lines from first to last, counted from 0, must be the same bytes.
func assertChangesOnly(t *testing.T, before, after string, first, last int) {
	t.Helper()
	was := strings.SplitAfter(before, "\n")
	is := strings.SplitAfter(after, "\n")
	below := len(was) - last - 1
	if len(is) < first+below {
		t.Fatalf("lines beyond the damage are lost:\n%s", after)
	}
	for i, line := range was {
		if first <= i && i <= last {
			continue
		}
		now := i
		if i > last {
			now += len(is) - len(was)
		}
		if is[now] != line {
			t.Errorf("line %d was not damaged, but %q became %q", i+1, line, is[now])
		}
	}
}

func TestAFixChangesNoByteOutsideItsEdits(t *testing.T) {
	damages := []struct{ rule, sound, damaged string }{
		{"bad-indentation", "      image:", "       image:"},
		{"tab-indentation", "      image:", "\timage:"},
		{"missing-colon", "resources:", "resources"},
		{"missing-space", "tty: True", "tty:True"},
		{"missing-dash", "- name: RETRIES", "  name: RETRIES"},
		{"unclosed-quote", `value: "3"`, `value: "3`},
		{"unclosed-bracket", "cpu: .5}", "cpu: .5"},
		{"joined-lines", "1.27\n      imagePull", "1.27 imagePull"},
		{"pasted-character", "- containerPort", "– containerPort"},
		{"merge-conflict", "      tty: True", "<<<<<<< HEAD\n      tty: True\n=======\n>>>>>>> topic"},
		{"malformed-marker", "---\napiVersion", "----\napiVersion"},
		{"unknown-alias", "*labels", "*lables"},
		{"duplicate-key", "tty: True", "tty: False\n      tty: True"},
		{"unknown-kind", "kind: Pod", "kind: pod"},
		{"unknown-field", "imagePullPolicy", "imagePulPolicy"},
		{"wrong-type", `value: "3"`, "value: 3"},
		{"wrong-type", `"port":"80"`, `"port":80`},
		{"invalid-enum", "TCP", "tcp"},
		{"invalid-quantity", "64Mi", "64mi"},
		{"invalid-name", "name: shop", "name: Shop"},
	}
	clean := checkText(t, "kubectl", untidy)
	if len(clean.Findings) > 0 {
		t.Fatalf("the file is faulty before any damage:\n%s", listFindings(clean))
	}
	for _, damage := range damages {
		above, below, found := strings.Cut(untidy, damage.sound)
		if !found {
			t.Fatalf("the file has no %q", damage.sound)
		}
		first := strings.Count(above, "\n")
		last := first + strings.Count(damage.damaged, "\n")
		for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(damage.rule+"/"+name, func(t *testing.T) {
				before := strings.ReplaceAll(above+damage.damaged+below, "\n", lineEnd)
				report := checkText(t, "kubectl", before)
				if !slices.ContainsFunc(report.Findings, func(f model.Finding) bool { return f.Rule == damage.rule }) {
					t.Errorf("the damage is not reported by its rule:\n%s", listFindings(report))
				}
				fixed := mustFix(t, report, BestFixes)
				if len(fixed.Findings) > 0 {
					t.Errorf("the damage is not mended:\n%s", listFindings(fixed))
				}
				assertChangesOnly(t, before, fixed.File.Text, first, last)
			})
		}
	}
}

// Whatever a rule offers must apply to the text that it was made for, even if it is not the first choice.
func TestEveryOfferedFixApplies(t *testing.T) {
	for _, g := range goldens(t) {
		report := g.check(t, g.file)
		for _, found := range report.Findings {
			for _, fix := range found.Fixes {
				_, err := report.With(fix)
				if err != nil {
					t.Errorf("%s: %s: %v", g.name(), fix.Title, err)
				}
			}
		}
	}
}

// A line of white space other than spaces and tabs counts as content, yet is empty once it is trimmed.
func TestALineThatOnlyLooksBlankStopsNoCheck(t *testing.T) {
	const misindented = `apiVersion: v1
kind: ConfigMap
metadata:
  name: web
   namespace: shop
data:
  mode: quiet
  script: |
    echo one
    echo two
`
	lines := strings.SplitAfter(misindented, "\n")
	for _, blank := range []string{"\r\r", "\v", "\f", "\u0085", "\u00a0", "\u2028"} {
		for at := range lines {
			text := strings.Join(lines[:at], "") + blank + "\n" + strings.Join(lines[at:], "")
			report, err := New(Options{}).Check(model.File{Path: "app.yaml", Text: text})
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range report.Findings {
				if found.Rule == rule.InternalError.Name {
					t.Errorf("%q on line %d: %s", blank, at+1, found.Message)
				}
			}
		}
	}
}

// commented puts a comment above and behind each line that can take one.
func commented(text string) string {
	var out strings.Builder
	for i, line := range outline.Scan(text) {
		if line.Role == outline.Content && line.HasKey && i > 0 {
			fmt.Fprintf(&out, "%s# above %d, für 東京\n", line.Text[:line.Indent], i)
		}
		if out.WriteString(line.Text); line.Role == outline.Content && line.Comment == len(line.Text) {
			fmt.Fprintf(&out, "  # behind %d", i)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestNoCommentIsLostAndASecondFixChangesNothing(t *testing.T) {
	for _, g := range goldens(t) {
		for _, text := range []string{g.file.Text, commented(g.file.Text)} {
			t.Run(g.name(), func(t *testing.T) {
				file := g.file
				file.Text = text
				for _, choose := range []Choice{SafeFixes, BestFixes} {
					once := mustFix(t, g.check(t, file), choose).File
					if g.rule != "action-in-comment" { // its fix is within the comment
						assertKeepsComments(t, text, once.Text)
					}
					if twice := mustFix(t, g.check(t, once), choose).File; twice != once {
						t.Errorf("a second fix gave:\n%s\nafter:\n%s", twice.Text, once.Text)
					}
				}
			})
		}
	}
}

func TestLineEndsAndEncodingsGiveTheSameResult(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for _, g := range goldens(t) {
		if !strings.HasSuffix(g.file.Text, "\n") || g.file.Encoding.UTF16 {
			continue // these are about the very thing that is varied
		}
		plain := g.check(t, g.file)
		want := mustFix(t, plain, BestFixes).File.Text
		variants := map[string]model.File{
			"CRLF":                   {Text: crlf(g.file.Text)},
			"no final newline":       {Text: strings.TrimSuffix(g.file.Text, "\n")},
			"CRLF, no final newline": {Text: strings.TrimSuffix(crlf(g.file.Text), "\r\n")},
			"BOM":                    {Text: g.file.Text, Encoding: model.Encoding{BOM: true}},
		}
		if g.target.Consumer == model.Kubectl {
			variants["UTF-16"] = model.File{Text: g.file.Text, Encoding: model.Encoding{UTF16: true, BOM: true}}
		}
		for name, file := range variants {
			t.Run(g.name()+"/"+name, func(t *testing.T) {
				file.Path = g.file.Path
				report, want := g.check(t, file), want
				if got := listFindings(report); got != listFindings(plain) {
					t.Errorf("findings:\n%s\nwant:\n%s", got, listFindings(plain))
				}
				if strings.HasPrefix(name, "CRLF") {
					want = crlf(want)
				}
				fixed := mustFix(t, report, BestFixes).File
				if strings.TrimRight(fixed.Text, "\r\n") != strings.TrimRight(want, "\r\n") || fixed.Encoding != file.Encoding {
					t.Errorf("fixed:\n%q\nwant:\n%q", fixed.Text, want)
				}
			})
		}
	}
}
