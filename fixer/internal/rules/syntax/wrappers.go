package syntax

import (
	"regexp"
	"strings"
	"sync"
)

// wrapper is a kind of line that stands around YAML in a page or a terminal.
type wrapper uint8

const (
	noWrapper wrapper = iota
	fence
	// label is the caption or button of a web page's code block.
	label
	// prompt is a line that starts with a shell's prompt, and command one that has only the command.
	prompt
	command
	heredocEnd
	// heredocLine is a line of YAML behind the `> ` with which a shell asks for more.
	heredocLine
	diffLine
	// prose is any text outside the fences.
	prose
)

// wrapperNames has the wrappers that get a finding. The others are only mended along with those.
var wrapperNames = map[wrapper]string{
	fence:      "a Markdown fence",
	label:      "the label of a code block",
	prompt:     "a shell command",
	command:    "a shell command",
	heredocEnd: "the end of a here-document",
	diffLine:   "the header of a diff",
}

type wrapperPatterns struct {
	fence, label, prompt, command *regexp.Regexp
	// heredoc captures a here-document's quote and delimiter, and printsYAML matches a command whose output follows it.
	heredoc, printsYAML *regexp.Regexp
}

var wrappers = sync.OnceValue(func() wrapperPatterns {
	const userAtHost = `\[?[\w.-]+@[\w.-]+([: ]\S*)?\]? ?[$#%]`
	return wrapperPatterns{
		fence:      regexp.MustCompile("^(```+|~~~+)[ \\w-]*$"),
		label:      regexp.MustCompile(`^(?i:ya?ml|copy( code)?)$`),
		prompt:     regexp.MustCompile(`^(\(\S+\) )?(` + userAtHost + `|[\w.~/-]* ?\$|PS [^>]*>|[❯➜])( |$)`),
		command:    regexp.MustCompile(`^(sudo )?(cat|kubectl|kubeadm|kustomize|helm|tee|oc|k) [^:]*$`),
		heredoc:    regexp.MustCompile(`<<-? ?(['"\\]?)(\w+)`),
		printsYAML: regexp.MustCompile(`^(sudo )?cat \S+$|(-o|--output)[ =]?yaml$|^\w+ (build|template|config print) `),
	}
})

// wrapperOf says what a line looks like, whatever stands around it.
func wrapperOf(text string) wrapper {
	patterns := wrappers()
	switch {
	case text == "" || text[0] == ' ' || text[0] == '\t':
		return noWrapper
	case text == "EOF":
		return heredocEnd
	case patterns.fence.MatchString(text):
		return fence
	case patterns.label.MatchString(text):
		return label
	case patterns.prompt.MatchString(text):
		return prompt
	case patterns.command.MatchString(text):
		return command
	case diffHeader().MatchString(text) && !strings.HasPrefix(text, "---"):
		return diffLine
	}
	return noWrapper
}
