package overlay

import (
	"strings"
)

// mostReasonBytes is enough for the library's own words. What follows those is often a whole object.
const mostReasonBytes = 240

// wrappers matches what the library puts before a reason, with the sandbox's paths.
var wrappers = lazily(`^.*(accumulating (resources|components)( from '[^']*')?|` +
	`merging resources from '[^']*'|recursed \w+ of path '[^']*'|` +
	`trouble configuring builtin \w+ with config: .*?` + "`" + `|accumulateDirectory|plugin \S+ fails configuration): `)

// dataOpenings are the words after which the library quotes data. The first stands for a line end.
var dataOpenings = []string{
	"\x00", " literal source", " invalid utf8", " from [pat", ": [pat", " [patch:", "map[string]", " for value ",
}

// taggedValue matches how the YAML parser quotes a value that is not of its tag. A replacement makes such a one
// where it writes a word over a number.
var taggedValue = lazily("(!!\\w+) `.*`")

// Reason shortens a failure to its cause, without the text of any patch or object: that may hold a secret.
func Reason(failure string) string {
	reason := strings.ReplaceAll(failure, "\n", "\x00")
	// A resource that fails as a file is then tried as a folder.
	reason, _, _ = strings.Cut(reason, "': must build at directory")
	reason = wrappers().ReplaceAllString(reason, "")
	reason = taggedValue().ReplaceAllString(reason, "$1")
	for _, opening := range dataOpenings {
		reason, _, _ = strings.Cut(reason, opening)
	}
	if len(reason) > mostReasonBytes {
		reason = strings.ToValidUTF8(reason[:mostReasonBytes], "") + "…"
	}
	return strings.Trim(reason, `": `)
}
