package syntax

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// pastedLine is a line of a text that may have been pasted with its surroundings.
type pastedLine struct {
	outline.Line
	wrapper wrapper
	// becomes is the text that takes a wrapper's place.
	becomes string
	// doubtful is true where another slip may have made the wrapper.
	doubtful bool
	// expands is true for data that a shell would have changed.
	expands bool
}

// pasteReader tells wrappers from data, by what stands above and below each line.
type pasteReader struct {
	isManifest bool
	// below is the next line that is data or a marker. It is blank at the end of the text.
	below outline.Line
	// headerKeys are those that the current document has had, and hasData is true once it has any data.
	headerKeys []string
	hasData    bool

	// inFence is true after an opening fence, and inProse outside the fences of a text that has some.
	inFence, inProse bool
	// delimiter ends the open here-document, and expands is true where the shell expands that.
	delimiter string
	expands   bool
	sawPrompt bool

	// inBlock is true from the header of a block scalar up to the next key or item at or left of blockOwner.
	inBlock    bool
	blockOwner int
	// blockFences and blockHeredocs count what the block's own text has opened and not closed.
	blockFences, blockHeredocs int
	// slid is true once a line may have slid out of a block. Any line after it in the document may have, too.
	slid bool
}

// readPaste finds the wrappers among lines. A text with nothing but wrappers has none.
func readPaste(lines []outline.Line, isManifest bool) []pastedLine {
	pasted := make([]pastedLine, len(lines))
	for i, line := range lines {
		pasted[i] = pastedLine{Line: line}
		if line.Role != outline.Continuation {
			pasted[i].wrapper = wrapperOf(strings.TrimRight(line.Text, " \t"))
		}
	}
	below := linesBelow(pasted)
	if !slices.ContainsFunc(lines, func(line outline.Line) bool { return line.HasKey || line.Dashes > 0 }) {
		return nil
	}
	reader := pasteReader{isManifest: isManifest, inProse: opensWithFence(pasted)}
	for i := range pasted {
		reader.below = below[i]
		reader.read(&pasted[i])
	}
	return pasted
}

// linesBelow returns, for each line, the next one that is data or a marker.
func linesBelow(lines []pastedLine) []outline.Line {
	delimiters := map[string]bool{}
	for _, line := range lines {
		if line.wrapper == prompt || line.wrapper == command {
			delimiter, _ := heredocOf(line.Text)
			delimiters[delimiter] = true
		}
	}
	below := make([]outline.Line, len(lines))
	var next outline.Line
	for i, line := range slices.Backward(lines) {
		below[i] = next
		isData := line.wrapper == noWrapper && !delimiters[strings.TrimPrefix(line.Text, "> ")]
		if isData && line.Role != outline.Blank && line.Role != outline.Comment {
			next = line.Line
		}
	}
	return below
}

// opensWithFence reports whether a fence comes before the first object or block scalar, and then has data below it.
func opensWithFence(lines []pastedLine) bool {
	for i, line := range lines {
		if line.wrapper == fence {
			return slices.ContainsFunc(lines[i:], func(later pastedLine) bool { return later.HasKey })
		}
		isNestedKey := line.HasKey && line.Indent > 0
		if isHeaderKey(line.Line) || line.OpensBlock() || isNestedKey {
			break
		}
	}
	return false
}

func isHeaderKey(line outline.Line) bool {
	atMargin := line.Indent == 0 && line.Dashes == 0
	return atMargin && (line.Name() == "apiVersion" || line.Name() == "kind")
}

// heredocOf returns the delimiter of the here-document that a line opens, or "", and whether the shell expands it.
func heredocOf(text string) (delimiter string, expands bool) {
	match := wrappers().heredoc.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return match[2], match[1] == ""
}

func (r *pasteReader) read(line *pastedLine) {
	if line.Role == outline.Blank {
		return
	}
	line.wrapper = r.recognise(line)
	if line.wrapper != noWrapper && r.mayHaveSlid(line) {
		line.wrapper = noWrapper
		r.slid = true
	}
	switch line.wrapper {
	case noWrapper:
		r.readData(line)
	case fence:
		r.readFence(line)
	case prompt, command:
		r.readCommand(line)
	case heredocEnd:
		line.doubtful = !r.atEdge() || r.delimiter == "" && r.inBlock
		r.delimiter = ""
		r.expands = false
	case heredocLine:
		line.becomes = strings.TrimPrefix(line.Text[len(">"):], " ") + "\n"
		line.expands = r.expands && hasExpansion(line.Text)
	case diffLine:
		line.doubtful = !r.atEdge() || r.inBlock || strings.HasPrefix(line.Text, "@@")
	case prose:
		line.becomes = "# " + line.Text + "\n"
	}
}

// recognise says what a line is in its place.
func (r *pasteReader) recognise(line *pastedLine) wrapper {
	text := strings.TrimRight(line.Text, " \t")
	isCommand := line.wrapper == prompt || line.wrapper == command
	mayBeEntry := line.HasKey && (r.hasData || !r.isManifest)
	switch {
	case r.delimiter != "" && strings.TrimPrefix(text, "> ") == r.delimiter:
		return heredocEnd
	case r.delimiter != "" && (text == ">" || strings.HasPrefix(text, "> ")):
		return heredocLine
	case isCommand && r.delimiter != "":
		return noWrapper
	case isCommand && mayBeEntry:
		return noWrapper // a key may hold any character
	case line.wrapper == label && r.hasData && !r.inProse:
		return noWrapper
	case line.wrapper == noWrapper && r.inProse && text[0] != '#':
		return prose
	}
	return line.wrapper
}

// mayHaveSlid reports whether a line that looks like a wrapper is as likely a line of the block scalar above it.
// Scripts and documentation in a ConfigMap are full of such lines.
func (r *pasteReader) mayHaveSlid(line *pastedLine) bool {
	closesFence := line.wrapper == fence && r.inFence
	closesHeredoc := line.wrapper == heredocEnd && r.delimiter != ""
	closesOwn := closesFence || closesHeredoc
	isWithinWrapper := line.wrapper == heredocLine || line.wrapper == prose
	switch {
	case isWithinWrapper || closesOwn && r.atEdge():
		return false
	case r.slid:
		return true
	case !r.inBlock:
		return false
	case line.wrapper == fence && r.blockFences%2 == 1:
		return true // it closes a fence of the block's own text
	case line.wrapper == heredocEnd && r.blockHeredocs > 0:
		return true // it ends a here-document of the block's own text
	case closesOwn:
		return r.below.Indent > 0
	case line.wrapper == prompt:
		return !r.atEdge() || !r.sawPrompt && !strings.Contains(line.Text, "@")
	}
	return line.wrapper == command || !r.atEdge()
}

// atEdge reports whether the line being read has no data of one document both above and below it.
func (r *pasteReader) atEdge() bool {
	endsHere := r.below.Role == outline.Blank || r.below.Role == outline.Marker
	return !r.hasData || endsHere || r.startsAnother()
}

// startsAnother reports whether the data below is the header of another object.
func (r *pasteReader) startsAnother() bool {
	return isHeaderKey(r.below) && slices.Contains(r.headerKeys, r.below.Name())
}

func (r *pasteReader) startDocument() {
	r.headerKeys = nil
	r.hasData = false
	r.inBlock = false
	r.slid = false
}

func (r *pasteReader) readData(line *pastedLine) {
	line.expands = r.expands && hasExpansion(line.Text)
	if line.Role == outline.Marker {
		r.startDocument()
		return
	}
	r.hasData = r.hasData || line.Role != outline.Comment
	if isHeaderKey(line.Line) && !slices.Contains(r.headerKeys, line.Name()) {
		r.headerKeys = append(r.headerKeys, line.Name())
	}
	isEntry := line.Role == outline.Content && (line.HasKey || line.Dashes > 0)
	switch {
	case line.Role == outline.Content && line.OpensBlock():
		r.inBlock = true
		r.blockOwner = line.Owner()
		r.blockFences = 0
		r.blockHeredocs = 0
	case isEntry && line.Indent <= r.blockOwner:
		r.inBlock = false
	case r.inBlock:
		r.readBlockText(strings.TrimSpace(line.Text))
	}
}

func (r *pasteReader) readBlockText(text string) {
	switch {
	case wrappers().fence.MatchString(text):
		r.blockFences++
	case strings.Contains(text, "<<") && strings.Contains(text, "EOF"):
		r.blockHeredocs++
	case text == "EOF":
		r.blockHeredocs--
	}
}

func hasExpansion(text string) bool { return strings.ContainsAny(text, "$`\\") }

func (r *pasteReader) readFence(line *pastedLine) {
	belowIsYAML := r.below.Indent > 0 || r.below.Dashes > 0 || hasOneWordKey(r.below)
	switch {
	case r.inFence:
		// Whatever follows is prose or another block, and either is judged when it is read.
		r.inFence = false
		r.inProse = true
		r.inBlock = false
	case r.inProse || !r.hasData:
		line.doubtful = !r.atEdge()
		if r.hasData && r.startsAnother() {
			line.becomes = "---\n"
			r.startDocument()
		}
		r.inFence = true
		r.inProse = false
	case !r.atEdge() && belowIsYAML:
		line.doubtful = true
	default:
		// The paste began below the opening fence.
		line.doubtful = r.inBlock
		r.inProse = r.below.Role != outline.Marker && !r.startsAnother()
		r.inBlock = false
	}
}

// hasOneWordKey tells an entry from a sentence that has a colon.
func hasOneWordKey(line outline.Line) bool { return line.HasKey && !strings.Contains(line.Key(), " ") }

func (r *pasteReader) readCommand(line *pastedLine) {
	text := strings.TrimRight(line.Text, " \t")
	typed := text[len(wrappers().prompt.FindString(text)):]
	entry := outline.Parse(typed)
	if entry.Role == outline.Marker || hasOneWordKey(entry) {
		// The YAML starts on the prompt's own line.
		line.becomes = typed + "\n"
		line.doubtful = r.hasData || entry.HasKey && !isHeaderKey(entry)
		r.readData(&pastedLine{Line: entry})
		return
	}
	r.delimiter, r.expands = heredocOf(text)
	line.becomes = tree.Comments(text)
	// A bare command may be a comment that lost its `#`, and "US$ 5" the end of a wrapped value.
	recognised := r.delimiter != "" || !r.hasData && wrappers().printsYAML.MatchString(text)
	if line.wrapper == prompt {
		namesHost := strings.Contains(text, "@") && !r.inBlock
		recognised = !r.hasData || r.sawPrompt || namesHost
		r.sawPrompt = true
	}
	line.doubtful = !recognised || !r.atEdge()
}
