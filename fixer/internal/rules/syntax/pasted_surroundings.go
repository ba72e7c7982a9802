package syntax

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// PastedSurroundings finds what was copied along with the YAML.
var PastedSurroundings = &rule.Rule{
	Name:    "pasted-surroundings",
	Summary: "Markdown fences, a shell prompt, a here-document, line numbers or diff signs were pasted with the YAML.",
	Explanation: "The fix removes them, and turns any prose outside the fences into comments. It is for review where the shell " +
		"would have expanded a variable, or where a diff removes lines.",
	Effects: unparsable(mappingValues, expectedColon, badToken, expectedKey, "apiVersion not set"),
	Example: rule.Example{For: "kubectl", Bad: "```yaml\n" + sample.Namespace + "```\n", Was: "```yaml\n" + sample.Namespace + "```\n", Becomes: sample.Namespace},
	Text: func(f *rule.File) {
		if !hasOddMargin(f.Text) {
			return
		}
		lines := outline.Scan(f.Text)
		if !reportLineNumbers(f, lines) && !reportDiffSigns(f, lines) {
			reportWrappers(f, lines)
		}
	},
}

// hasOddMargin spares a clean file a full scan: there, each line at the margin is a comment, an item, a bracket or a key.
func hasOddMargin(text string) bool {
	if first := strings.TrimLeft(text, " \t\r\n"); first != "" && (first[0] >= '0' && first[0] <= '9' || first[0] == '`') {
		return true
	}
	for line := range strings.Lines(text) {
		if strings.IndexByte(" \t\r\n#-{}]\"", line[0]) >= 0 {
			continue
		}
		line = strings.TrimRight(line, " \t\r\n")
		if key, rest, found := strings.Cut(line, ":"); found && !strings.ContainsAny(key, " @$+>") && (rest == "" || rest[0] == ' ') {
			continue
		}
		if patterns := wrappers(); line == "EOF" || strings.HasPrefix(line, "+") || strings.HasPrefix(line, ">") ||
			patterns.fence.MatchString(line) || patterns.label.MatchString(line) || patterns.prompt.MatchString(line) || patterns.command.MatchString(line) {
			return true
		}
	}
	return false
}

var wrappers = sync.OnceValue(func() (patterns struct{ fence, label, prompt, command, heredoc *regexp.Regexp }) {
	patterns.fence = regexp.MustCompile("^(```+|~~~+)[ \\w-]*$")
	patterns.label = regexp.MustCompile(`^(?i:ya?ml|copy( code)?)$`)
	patterns.prompt = regexp.MustCompile(`^(\(\S+\) )?(\[?[\w.-]+@[\w.-]+([: ]\S*)?\]? ?[$#%]|[\w.~/-]* ?\$|PS [^>]*>|[❯➜])( |$)`)
	patterns.command = regexp.MustCompile(`^(sudo )?(cat|kubectl|kubeadm|kustomize|helm|tee|oc|k) [^:]*$`)
	patterns.heredoc = regexp.MustCompile(`<<-? ?(['"\\]?)(\w+)`)
	return patterns
})

func reportWrappers(f *rule.File, lines []outline.Line) {
	patterns := wrappers()
	fix := &rule.Fix{Title: "remove what was pasted around the YAML", Safe: true}
	fenced := slices.ContainsFunc(lines, func(l outline.Line) bool { return patterns.fence.MatchString(l.Text) })
	// inside is true between fences. Where data comes before the first fence, that fence closes.
	inside, delimiter, expands, seenData := fenced && !opensWithFence(lines), "", false, false
	replace := func(line outline.Line, message, text string) {
		fix.Change.Edits = append(fix.Change.Edits, tree.Splice(line.Offset, tree.NextLine(f.Text, line.Offset), text).Edits...)
		if message != "" {
			f.Report(rule.Problem{Span: model.Span{Start: line.Offset, End: line.Offset + len(line.Text)}, Message: message + " was pasted with the YAML", Fixes: []*rule.Fix{fix}})
		}
	}
	for _, line := range lines {
		text := strings.TrimRight(line.Text, " \t")
		switch {
		case text == "" || line.Role == outline.Continuation && !patterns.fence.MatchString(text):
		case patterns.fence.MatchString(text):
			if inside = !inside; inside && seenData {
				replace(line, "a Markdown fence", "---\n")
			} else {
				replace(line, "a Markdown fence", "")
			}
		case !seenData && patterns.label.MatchString(text):
			replace(line, "the label of a code block", "")
		case text == delimiter || text == "EOF" || text == "> "+delimiter:
			replace(line, "the end of a here-document", "")
			delimiter, expands = "", false
		case delimiter != "" && strings.HasPrefix(line.Text, "> "):
			replace(line, "", line.Text[2:]+"\n")
		case delimiter == "" && (patterns.prompt.MatchString(text) || patterns.command.MatchString(text)):
			if match := patterns.heredoc.FindStringSubmatch(text); match != nil {
				delimiter, expands = match[2], match[1] == ""
			}
			replace(line, "a shell command", tree.Comments(text))
		case fenced && !inside && text[0] != '#':
			replace(line, "", "# "+line.Text+"\n")
			fix.Safe = false
		default:
			seenData = seenData || line.Role == outline.Content
			fix.Safe = fix.Safe && !(expands && strings.ContainsAny(text, "$`\\"))
		}
	}
}

// opensWithFence reports whether a fence comes before the first key of an object.
func opensWithFence(lines []outline.Line) bool {
	for _, line := range lines {
		if wrappers().fence.MatchString(line.Text) {
			return true
		}
		if line.Name() == "apiVersion" || line.Name() == "kind" {
			break
		}
	}
	return false
}
