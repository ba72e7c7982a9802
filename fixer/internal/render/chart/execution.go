package chart

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/template"

	"github.com/yamend/yamend/model"
)

// noValue is what Go's templates print for nothing. Helm takes it out of a template's text, and of a `tpl`'s.
const noValue = "<no value>"

// execution is one rendering of a chart.
type execution struct {
	renderer *Renderer
	set      *template.Template
	// spent is how much of the budget has gone.
	spent int
	// writer is that of the innermost call.
	writer *writer
	// stack holds the action that is running, and before it those that have called it.
	stack []*Site
	// failure is the innermost one of the template that is being rendered.
	failure *Failure
	// files is the most files that .Files.Glob may have to go through.
	files int
	// around counts the blocks around the actions that have called the running one.
	around nesting
}

// Failure is why a template could not be rendered.
type Failure struct {
	// Stack holds the action that failed, and before it those that had called it.
	Stack []*Site
	// Err is an ErrLimit, a *DemandError, an *OutsideError or any other.
	Err error
}

// Demand returns the chart's own refusal of its values, or nil where the failure is of another kind.
func (f *Failure) Demand() *DemandError {
	var demand *DemandError
	errors.As(f.Err, &demand)
	return demand
}

// Reason returns Go's words for a failure, without the places that it puts before them.
func (f *Failure) Reason() string {
	words := f.Err.Error()
	if at := strings.LastIndex(words, ">: "); at >= 0 && strings.HasPrefix(words, "template: ") {
		words = words[at+len(">: "):]
	}
	return words
}

// writer takes the output of one template or definition.
type writer struct {
	x      *execution
	text   strings.Builder
	pieces []*Piece
	// action is the piece of the action that is running. Only one that prints is among the pieces.
	action *Piece
	// dropsNoValue is true for the writer of a whole template, or of a `tpl`.
	dropsNoValue bool
}

func (w *writer) Write(written []byte) (int, error) {
	if len(written) == 0 {
		return 0, nil
	}
	if err := w.x.spend(stepBytes + len(written)); err != nil || w.text.Len()+len(written) > mostOutput {
		return 0, errOverBudget
	}
	site := w.x.renderer.sites[&written[0]]
	switch {
	case site == nil:
		w.print(string(written))
	case site.Role == Literal:
		w.x.renderer.reached[site] = true
		start := w.text.Len()
		w.text.Write(written)
		w.pieces = append(w.pieces, &Piece{Span: model.Span{Start: start, End: w.text.Len()}, Site: site})
	default:
		return len(written), w.meet(site)
	}
	return len(written), nil
}

// print takes what the running action writes.
func (w *writer) print(text string) {
	if w.dropsNoValue {
		text = strings.ReplaceAll(text, noValue, "")
	}
	w.text.WriteString(text)
	w.action.End = w.text.Len()
}

// meet takes a mark.
func (w *writer) meet(site *Site) error {
	x := w.x
	if site.Role == returns {
		x.stack = x.stack[:len(x.stack)-1]
		x.around = nesting{x.around.depth - site.depth, x.around.loops - site.loops}
		return nil
	}
	x.stack[len(x.stack)-1] = site
	x.renderer.reached[site] = true
	if err := x.spend(site.cost); err != nil {
		return err
	}
	if x.around.depth+site.depth > deepestNesting || x.around.loops+site.loops > deepestLoops {
		return errTooNested
	}
	w.action = &Piece{Span: model.Span{Start: w.text.Len(), End: w.text.Len()}, Site: site}
	switch site.Role {
	case Prints:
		w.pieces = append(w.pieces, w.action)
	case Calls:
		return x.enter()
	default:
	}
	return nil
}

func (x *execution) enter() error {
	if len(x.stack) > deepestCall {
		return ErrTooDeep
	}
	if len(x.stack) > 0 {
		caller := x.stack[len(x.stack)-1]
		x.around = nesting{x.around.depth + caller.depth, x.around.loops + caller.loops}
	}
	x.stack = append(x.stack, nil)
	return nil
}

// run executes a template into a writer of its own.
func (x *execution) run(t *template.Template, data any, dropsNoValue bool) (*Trace, error) {
	outer, depth, around := x.writer, len(x.stack), x.around
	w := &writer{x: x, action: &Piece{}, dropsNoValue: dropsNoValue}
	err := x.enter()
	if err == nil {
		x.writer = w
		err = t.Execute(w, data)
	}
	if err != nil && x.failure == nil {
		stack := slices.DeleteFunc(slices.Clone(x.stack), func(site *Site) bool { return site == nil })
		x.failure = &Failure{Stack: stack, Err: err}
	}
	x.writer, x.stack, x.around = outer, x.stack[:depth], around
	return &Trace{Text: w.text.String(), Pieces: w.pieces}, err
}

// errWithin is all that an outer call is told. Go would otherwise add its place to the message at each of 1,000 levels.
var errWithin = errors.New("a template that it calls has failed")

// call runs a template for an action, and keeps its trace with that action.
func (x *execution) call(t *template.Template, data any, dropsNoValue bool) (string, error) {
	trace, err := x.run(t, data, dropsNoValue)
	if err != nil {
		return "", errWithin
	}
	x.writer.action.Calls = append(x.writer.action.Calls, trace)
	return trace.Text, nil
}

func (x *execution) include(name string, data any) (string, error) {
	if err := x.spend(stepBytes + len(name)); err != nil {
		return "", err
	}
	t := x.set.Lookup(name)
	if t == nil {
		return "", fmt.Errorf("template: no template %q associated with template \"gotpl\"", name)
	}
	return x.call(t, data, false)
}

func (x *execution) tpl(text string, data any) (string, error) {
	if !strings.Contains(text, "{{") {
		return strings.ReplaceAll(text, noValue, ""), x.spend(len(text))
	}
	// Parsing costs far more for each byte than writing does.
	const parseCost = 128
	if err := x.spend(parseCost * len(text)); err != nil {
		return "", err
	}
	if isTooHardToParse(text) {
		return "", errTooMuchText
	}
	p := x.renderer.parseText(text)
	if p.err != nil {
		return "", fmt.Errorf("cannot parse template: %s", ParseReason(p.err))
	}
	outer := x.set
	defer func() { x.set = outer }()
	if len(p.definitions) > 0 {
		err := x.spend(stepBytes * (len(outer.Templates()) + len(x.renderer.functions)))
		if err != nil {
			return "", err
		}
		if x.set, err = outer.Clone(); err != nil {
			return "", err
		}
	}
	x.renderer.addTo(x.set, p)
	t := x.set.New("gotpl")
	t.Tree = p.main
	return x.call(t, data, true)
}

// printed is the last function of each action that prints.
func (x *execution) printed(value any) (any, error) {
	if _, isText := value.(string); isText {
		return value, nil
	}
	kind := reflect.ValueOf(value).Kind()
	x.writer.action.IsRaw = kind == reflect.Map || kind == reflect.Slice
	return x.compared(value)
}

func (x *execution) compared(value any) (any, error) {
	return value, x.spend(measure(value, x.left()))
}

// fetched pays for what one of the costlyMethods has returned.
func (x *execution) fetched(value any) (any, error) {
	if _, isFiles := value.(Files); isFiles {
		return value, x.spend(stepBytes * x.files)
	}
	return value, x.spend(slowness["toyaml"] * measure(value, mostBytes))
}

func (x *execution) noteEncoded(value any) { x.writer.action.Encoded = value }
