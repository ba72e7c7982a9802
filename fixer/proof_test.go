package fixer

import (
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// Each test here puts a deliberately bad rule to the engine, so that one guard alone stands in its way.

const (
	withdrawn = "withdrawn"
	review    = "review"
	safe      = "safe"
)

func checkWith(t *testing.T, target, text string, bad *rule.Rule) *Report {
	t.Helper()
	bad.Name = "bad"
	if bad.Effects == nil {
		bad.Effects = []rule.Effect{rule.Refuses(rule.Everyone)}
	}
	checker := &Checker{openWith(Options{Target: mustTarget(t, target)}, append([]*rule.Rule{bad}, rules.All()...))}
	report, err := checker.Check(model.File{Path: "input.yaml", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// fates says what became of the first fix of each of the bad rule's findings.
func fates(report *Report) string {
	var all []string
	for _, f := range report.Findings {
		switch {
		case f.Rule != "bad":
		case len(f.Fixes) == 0:
			all = append(all, withdrawn)
		case f.Fixes[0].Safe:
			all = append(all, safe)
		default:
			all = append(all, review)
		}
	}
	return strings.Join(all, " ")
}

type fixer func(d *rule.Document, n *tree.Node) []*rule.Fix

// onBadValues makes a rule that reports each value "bad".
func onBadValues(fixes fixer) *rule.Rule {
	return ruleOf(rule.ValueCheck{Of: rule.AllNodes(), Visit: func(d *rule.Document, n *tree.Node) {
		if n.Value == "bad" && n.Kind == tree.Scalar {
			d.Report(rule.Problem{Span: d.Span(n), Message: "bad", Fixes: fixes(d, n)})
		}
	}})
}

func ruleOf(checks ...rule.Check) *rule.Rule { return &rule.Rule{Checks: checks} }

func onShape(run func(*rule.Shape)) rule.Check {
	return rule.ShapeCheck{Step: rule.Structure, Run: run}
}

func writing(text string) fixer {
	return func(d *rule.Document, n *tree.Node) []*rule.Fix {
		span := d.Span(n)
		return rule.Safe("mend", tree.Splice(span.Start, span.End, text).Touching(n))
	}
}

// alsoWriting mends the value, and changes the entry `b` beside it.
func alsoWriting(text string, saysSo bool) fixer {
	return func(d *rule.Document, n *tree.Node) []*rule.Fix {
		other := d.SetRaw(n.Parent.Own("b"), text)
		if !saysSo {
			other.Touched = nil
		}
		return rule.Safe("mend", tree.Join(d.SetRaw(n, "good"), other))
	}
}

func TestGuardsOnADocument(t *testing.T) {
	const (
		plain   = sample.ConfigMap + "data:\n  a: bad  # why\n  b: other\n"
		inJSON  = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"a": "bad"}}` + "\n"
		aliased = sample.ConfigMap + "data:\n  a: &a bad\n  b: *a\n"
	)
	for name, c := range map[string]struct {
		text  string
		fixes fixer
		want  string
	}{
		"a sound fix":           {plain, writing("good"), safe},
		"a sound fix in JSON":   {inJSON, writing(`"good"`), safe},
		"a change that it owns": {plain, alsoWriting("x", true), safe},
		"the finding stays":     {plain, writing(`"bad"`), withdrawn},
		"other data changes":    {plain, alsoWriting("x", false), withdrawn},
		"it causes an error":    {plain, writing("80"), withdrawn},
		"it causes a warning":   {plain, writing("good #42"), review},
		"JSON becomes YAML":     {inJSON, writing("good"), withdrawn},
		"an alias changes":      {aliased, writing("good"), review},
		"it does not parse": {"a: bad\n", func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return rule.Safe("mend", d.SetRaw(n, `"good`).Touching(d.Root))
		}, withdrawn},
		"it causes an error elsewhere": {sample.Container + "    volumeMounts: [{name: a, mountPath: /a}]\n  volumes: [{name: a}]\n  hostname: bad\n",
			func(d *rule.Document, n *tree.Node) []*rule.Fix {
				volume := n.Parent.Own("volumes").Children[0].Own("name")
				return rule.Safe("mend", tree.Join(d.SetRaw(n, "good"), d.SetRaw(volume, "b")))
			}, withdrawn},
		"a comment is lost": {plain, func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return rule.Safe("mend", tree.Splice(n.Start, tree.LineEnd(d.Text, n.Start), "good").Touching(n))
		}, withdrawn},
		"its edits overlap": {plain, func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return rule.Safe("mend", tree.Join(d.SetRaw(n, "good"), d.SetRaw(n, "fine")))
		}, withdrawn},
		"the first choice fails": {plain, func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return append(writing(`"bad"`)(d, n), writing("good")(d, n)...)
		}, review},
		"older releases refuse the result": {plain, func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return []*rule.Fix{{Title: "mend", Safe: true, Since: 130, Change: d.SetRaw(n, "good")}}
		}, review},
		"a conversion leaves an error": {plain + "  c: {d: e}\nimmutable: 7\n", func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return []*rule.Fix{{Title: "mend", Safe: true, Converts: true, Change: d.SetRaw(n, "good")}}
		}, review},
		"two fixes make a repeated key": {sample.ConfigMap + "data:\n  a: bad\n  b: bad\n", func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return rule.Safe("mend", d.Replace(n, tree.Pair("same", n.Name())))
		}, safe + " " + review},
		"one bad fix among sound ones": {plain + "  c: bad\n  d: bad\n", func(d *rule.Document, n *tree.Node) []*rule.Fix {
			return writing(map[bool]string{true: "80", false: "good"}[n.Name() == "c"])(d, n)
		}, safe + " " + withdrawn + " " + safe},
	} {
		t.Run(name, func(t *testing.T) {
			report := checkWith(t, "kubectl", c.text, onBadValues(c.fixes))
			if got := fates(report); got != c.want {
				t.Errorf("the fix is %s, want %s:\n%s", got, c.want, listFindings(report))
			}
		})
	}
}

func TestAFaultThatWasHiddenIsNoFailure(t *testing.T) {
	bad := ruleOf(onShape(func(d *rule.Shape) {
		if n := d.Root.Own("dada"); n != nil {
			d.Report(rule.Problem{Span: d.Head(n), Message: "bad", Fixes: rule.Safe("mend", d.Rename(n, "data"))})
		}
	}))
	if got := fates(checkWith(t, "kubectl", sample.ConfigMap+"dada:\n  port: 80\n", bad)); got != safe {
		t.Errorf("the fix is %s", got)
	}
}

func TestAlternativesAreNeverProvedTogether(t *testing.T) {
	// The second fix leaves the finding, which only the first would take away.
	const text = sample.ConfigMap + "data:\n  a: bad\n  b: other\n"
	report := checkWith(t, "kubectl", text, onBadValues(func(d *rule.Document, n *tree.Node) []*rule.Fix {
		return append(writing("good")(d, n), rule.Review("mend nothing", d.SetRaw(n.Parent.Own("b"), "x"))...)
	}))
	if fixes := report.Findings[0].Fixes; len(fixes) != 1 {
		t.Errorf("got:\n%s", listFindings(report))
	}
}

// replaceBad reports the comment `#bad`, with a fix that puts a space into it and makes one more edit.
func replaceBad(to *rule.Reporter, text, old, with string) {
	at, other := strings.Index(text, "#bad"), strings.Index(text, old)
	if at >= 0 {
		change := tree.Join(tree.Splice(at+1, at+1, " "), tree.Splice(other, other+len(old), with))
		to.Report(rule.Problem{Span: model.Span{Start: at, End: at + 4}, Message: "bad", Fixes: rule.Safe("mend", change)})
	}
}

func TestGuardsOnAFile(t *testing.T) {
	const text = "#bad\n" + sample.Namespace + "---\n" + sample.ConfigMap + "---\n\n"
	for name, c := range map[string]struct{ old, with, want string }{
		"a sound fix":                {"---\n\n", "", safe},
		"a document is lost":         {"---\n" + sample.ConfigMap, "", withdrawn},
		"a document changes":         {"settings", "other", withdrawn},
		"a broken document is added": {"---\n\n", "---\n\"a\n", withdrawn},
	} {
		t.Run(name, func(t *testing.T) {
			report := checkWith(t, "kubectl", text, ruleOf(rule.FileCheck{Run: func(f *rule.File) {
				replaceBad(&f.Reporter, f.Text, c.old, c.with)
			}}))
			if got := fates(report); got != c.want {
				t.Errorf("the fix is %s, want %s:\n%s", got, c.want, listFindings(report))
			}
		})
	}
}

func TestASafeFixDeletesNoWordOfTextThatHasNoData(t *testing.T) {
	const text = "#bad\n" + sample.ConfigMap + "data: {a: {{ .Values.b }}}\n"
	for name, c := range map[string]struct {
		language        classify.Language
		old, with, want string
	}{
		"only space goes":         {classify.YAML, "data: ", "data:", safe},
		"a word goes":             {classify.YAML, "settings", "", review},
		"a template loses a word": {classify.HelmTemplate, "settings", "", review},
		"a template breaks":       {classify.HelmTemplate, "}}}", "}", withdrawn},
	} {
		t.Run(name, func(t *testing.T) {
			target, text := "helm", text
			if c.language == classify.YAML {
				target, text = "kubectl", strings.Replace(text, "{{ .Values.b }}", "b", 1)
			}
			run := func(f *rule.Text) { replaceBad(&f.Reporter, f.Text, c.old, c.with) }
			report := checkWith(t, target, text, ruleOf(rule.TextCheck{Language: c.language, Run: run}))
			if got := fates(report); got != c.want {
				t.Errorf("the fix is %s, want %s:\n%s", got, c.want, listFindings(report))
			}
		})
	}
}

func TestAFixForTheServerAloneIsForReviewUnderAnotherConsumer(t *testing.T) {
	bad := onBadValues(writing("good"))
	bad.Effects = []rule.Effect{rule.Rejects(model.Kubectl)}
	if got := fates(checkWith(t, "kustomize", sample.ConfigMap+"data:\n  a: bad\n", bad)); got != review {
		t.Errorf("the fix is %s", got)
	}
}

func TestAFixBehindADoubtfulRepairWaitsForIt(t *testing.T) {
	for damage, want := range map[string]string{"   type: x\n": safe, "  stray words, and no key\n": withdrawn} {
		report := checkWith(t, "kubectl", sample.ConfigMap+"data:\n  a: bad\n  b: \"b\"\n"+damage, onBadValues(writing("good")))
		if got := fates(report); got != want {
			t.Errorf("behind %q the fix is %s, want %s:\n%s", damage, got, want, listFindings(report))
		}
	}
}

func TestFixesThatNeverSettleAreNotMade(t *testing.T) {
	// Each fix mends its own finding, and brings to light that of the other.
	bad := ruleOf(onShape(func(d *rule.Shape) {
		a, b := d.Root.Get("data", "a"), d.Root.Get("data", "b")
		at, next := a, "y"
		if a.Value == "y" {
			at, next = b, "x"
		}
		d.Report(rule.Problem{Span: d.Head(at), Message: a.Value, Fixes: rule.Safe("mend", d.SetString(a, next))})
	}))
	_, applied, err := checkWith(t, "kubectl", sample.ConfigMap+"data:\n  a: \"x\"\n  b: z\n", bad).Fix(SafeFixes)
	if err == nil || applied != nil {
		t.Errorf("made %d fixes, with the error %v", len(applied), err)
	}
}

func TestFixesThatBreakADocumentTogetherAreMadeInTurn(t *testing.T) {
	// A document's fix and a file's are proved apart. One puts an apostrophe in, and the other single quotes around.
	const text = sample.ConfigMap + "data:\n  a: one two\n"
	start := strings.Index(text, "one")
	problem := rule.Problem{Span: model.Span{Start: start, End: start + len("one two")}, Message: "bad"}
	inDocument := func(d *rule.Shape) {
		if d.Text == text {
			problem.Fixes = rule.Safe("mend", tree.Splice(start+3, start+3, "'s").Touching(d.Root.Get("data", "a")))
			d.Report(problem)
		}
	}
	inFile := func(f *rule.File) {
		if f.Text == text {
			change := tree.Join(tree.Splice(start, start, "'"), tree.Splice(problem.End, problem.End, "'"))
			f.Report(rule.Problem{Span: problem.Span, Message: "worse", Fixes: rule.Safe("mend", change)})
		}
	}
	bad := ruleOf(onShape(inDocument), rule.FileCheck{Run: inFile})
	if fixed := mustFix(t, checkWith(t, "kubectl", text, bad), SafeFixes); !strings.HasSuffix(fixed.File.Text, "a: one's two\n") {
		t.Errorf("got:\n%s", fixed.File.Text)
	}
}

func TestAPanicCostsOneRuleOnOneDocument(t *testing.T) {
	const text = sample.Namespace + "---\n" + sample.ConfigMap + "data:\n  port: 80\n"
	report := checkWith(t, "kubectl", text, ruleOf(rule.ValueCheck{Of: rule.AllNodes(), Visit: func(d *rule.Document, _ *tree.Node) {
		if d.Root.Get("kind").Text() == "ConfigMap" {
			panic("on purpose")
		}
	}}))
	got := listFindings(report)
	named := strings.Count(got, "internal-error: yamend failed while checking this for bad (on purpose)") == 1
	if !named || !strings.Contains(got, "wrong-type") || report.Documents[0].Status != model.StatusOK {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFixMayQuoteAVariableButNotChangeIt(t *testing.T) {
	for written, want := range map[string]string{`"${A:=b}"`: safe, "a-b": withdrawn, "${A:=c}": withdrawn} {
		bad := ruleOf(rule.ValueCheck{Of: rule.AllNodes(), Visit: func(d *rule.Document, n *tree.Node) {
			if n.Kind == tree.Scalar && d.Raw(n) == "${A:=b}" {
				span := d.Span(n)
				change := tree.Splice(span.Start, span.End, written).Touching(n)
				d.Report(rule.Problem{Span: span, Message: "bad", Fixes: rule.Safe("write it", change)})
			}
		}})
		if got := fates(checkWith(t, "kubectl", "name: ${A:=b}\n", bad)); got != want {
			t.Errorf("writing %s is %q, want %q", written, got, want)
		}
	}
}
