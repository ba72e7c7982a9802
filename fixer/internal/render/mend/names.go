package mend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file proposes repairs of what an action names: values, helpers, and the scope that it takes them from.

// operandSyntax matches `.`, `$`, a variable, or any of those with fields after it.
var operandSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s(|=,])(\$\w*(?:\.\w+)*|(?:\.[A-Za-z_]\w*)+|\.)`)
})

// operand is one such word of an action.
type operand struct {
	model.Span
	text string
}

func (a action) operands() []operand {
	body := a.bodySpan()
	var all []operand
	for _, match := range operandSyntax().FindAllStringSubmatchIndex(gotmpl.BlankStrings(a.Body), -1) {
		span := model.Span{Start: body.Start + match[2], End: body.Start + match[3]}
		all = append(all, operand{span, a.Body[match[2]:match[3]]})
	}
	return all
}

// builtIns holds the names at the root of what a template sees, and the fields of those that have fixed ones.
var builtIns = map[string][]string{
	"Values":       nil,
	"Files":        nil,
	"Subcharts":    nil,
	"Release":      {"Name", "Namespace", "Service", "Revision", "IsInstall", "IsUpgrade"},
	"Template":     {"Name", "BasePath"},
	"Capabilities": {"KubeVersion", "APIVersions", "HelmVersion"},
	"Chart": {
		"Name", "Version", "AppVersion", "APIVersion", "Description", "Type", "Keywords", "Home", "Sources",
		"Maintainers", "Icon", "Deprecated", "Annotations", "KubeVersion", "Dependencies", "IsRoot",
	},
}

// knownNames returns all that a template may name, as nested maps.
func knownNames(values map[string]any) map[string]any {
	root := map[string]any{}
	for name, fields := range builtIns {
		table := map[string]any{}
		for _, field := range fields {
			table[field] = nil
		}
		root[name] = table
	}
	root["Values"] = values
	return root
}

// misspeltValues proposes the near name for the first field of each operand that the values lack.
func (a action) misspeltValues(values map[string]any) []Repair {
	var repairs []Repair
	for _, each := range a.operands() {
		variable, fields, _ := strings.Cut(each.text, ".")
		// A variable or a field may hold the root, as in `$root.Values` and `.context.Values`.
		if at := strings.Index(each.text, ".Values."); at >= 0 {
			variable, fields = each.text[:at], each.text[at+len("."):]
		} else if variable != "" && variable != "$" {
			continue
		}
		table, start := knownNames(values), each.Start+len(variable)+len(".")
		for field := range strings.SplitSeq(fields, ".") {
			value, isKnown := table[field]
			if !isKnown {
				repairs = append(repairs, a.nearFields(each, model.Span{Start: start, End: start + len(field)}, table)...)
				break
			}
			table, _ = value.(map[string]any)
			start += len(field) + len(".")
		}
	}
	return repairs
}

func (a action) nearFields(whole operand, field model.Span, table map[string]any) []Repair {
	written := a.in.Text[field.Start:field.End]
	var names []string
	for name := range table {
		if !strings.ContainsAny(name, "-./ ") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var repairs []Repair
	for rank, near := range spell.Near(written, names) {
		before := a.in.Text[whole.Start:field.Start]
		message := "there is no " + show(before+written) + "; the nearest is " + show(before+near)
		repair := a.repair(UnknownValue, priceOfName(written, near, rank), message, "write "+show(before+near),
			splice(field.Start, field.End, near))
		// Within `range` or `with`, the dot is one of the user's values, and may have any key.
		isOfValue := a.Scoped && before == "."
		repair.Span, repair.Safe = field, strings.EqualFold(written, near) && !isOfValue
		if _, above, isValue := strings.Cut(before, ".Values."); isValue {
			repair.restsOn, repair.givesUp = ".Values."+above+near, written
		}
		repairs = append(repairs, repair)
	}
	return repairs
}

func priceOfName(written, near string, rank int) int {
	if strings.EqualFold(written, near) {
		return priceCaseOnly
	}
	return priceNearName + rank*priceFurtherName
}

// misspeltHelper proposes the near definitions for a name that an action calls, and that nothing defines.
func (c Case) misspeltHelper(a action, name string) []Repair {
	at := strings.Index(a.Body, strconv.Quote(name))
	if at < 0 {
		return nil
	}
	start := a.bodySpan().Start + at + len(`"`)
	var repairs []Repair
	for rank, near := range nearDefinitions(name, c.Definitions()) {
		message := "nothing defines " + show(name) + "; the nearest is " + show(near)
		repair := a.repair(UnknownHelper, priceOfName(name, near, rank), message, "write "+show(near),
			splice(start, start+len(name), near))
		repair.Span = model.Span{Start: start, End: start + len(name)}
		// A subchart that has not been fetched may define the name just as it is written.
		repair.Safe = strings.EqualFold(name, near) && c.Chart.Missing() == nil
		repairs = append(repairs, repair)
	}
	return repairs
}

// nearDefinitions also finds the same helper under another chart's name, as a copied template has it.
func nearDefinitions(name string, defined []string) []string {
	near := spell.Near(name, defined)
	_, own, hasChart := strings.Cut(name, ".")
	for _, each := range defined {
		if hasChart && strings.HasSuffix(each, "."+own) && !slices.Contains(near, each) {
			near = append(near, each)
		}
	}
	return near
}

// lostRoots proposes `$` for each dot that may have been meant for the root, within `range` or `with`.
func (a action) lostRoots(price int) []Repair {
	if !a.Scoped {
		return nil
	}
	var repairs []Repair
	for _, each := range a.operands() {
		first, _, _ := strings.Cut(strings.TrimPrefix(each.text, "."), ".")
		_, isBuiltIn := builtIns[first]
		meant := "$" + each.text
		switch {
		case each.text == ".":
			meant = "$"
		case each.text[0] != '.' || !isBuiltIn:
			continue
		}
		message := "within `range` or `with` the dot is no longer the root, so " + show(each.text) + " must be " + show(meant)
		repair := a.repair(WrongScope, price, message, "write "+show(meant), splice(each.Start, each.End, meant))
		repair.Span = each.Span
		repairs = append(repairs, repair)
	}
	return repairs
}

// lostConversions proposes `toYaml` for each operand.
func (a action) lostConversions() []Repair {
	const message = "this is a map or a list, and only `toYaml` makes YAML of that"
	body := a.bodySpan()
	var repairs []Repair
	for rank, each := range a.operands() {
		before := strings.TrimRight(a.in.Text[body.Start:each.Start], " ")
		after := strings.TrimLeft(a.in.Text[each.End:body.End], " ")
		startsCommand := before == "" || strings.HasSuffix(before, "(") || strings.HasSuffix(before, "=")
		endsCommand := after == "" || after[0] == '|' || after[0] == ')'
		converted := "(toYaml " + each.text + ")"
		if startsCommand && endsCommand {
			converted = "toYaml " + each.text
		}
		repair := a.repair(NotConverted, priceRawValue+rank, message, "write "+show(converted),
			splice(each.Start, each.End, converted))
		repairs = append(repairs, repair)
	}
	// The value may be the result of a function, and stand at any stage of the pipeline.
	blanked := gotmpl.BlankStrings(a.Body) + "|"
	depth := 0
	for at, char := range blanked {
		switch {
		case char == '(':
			depth++
		case char == ')':
			depth--
		case char == '|' && depth == 0:
			end := body.Start + len(strings.TrimRight(a.Body[:at], " |"))
			price := priceRawValue + priceFurtherName
			if a.in.Text[body.Start] == '(' && a.in.Text[end-1] == ')' {
				price = priceRawValue - 1 // the parentheses have been left by the function that took them
			}
			repairs = append(repairs, a.repair(NotConverted, price, message, "pipe it through `toYaml`", splice(end, end, " | toYaml")))
		}
	}
	return repairs
}

// commentedOut proposes to switch off an action that stands in a YAML comment, which Helm knows nothing of.
func (a action) commentedOut() []Repair {
	before := strings.TrimLeft(a.in.Text[tree.LineStart(a.in.Text, a.Start):a.Start], " \t")
	if !strings.HasPrefix(before, "#") || !a.Prints() || strings.Contains(a.Body, "*/") {
		return nil
	}
	return []Repair{a.repair(InComment, priceInComment, "`#` does not stop this action, and Helm still runs it",
		"make it a template comment", splice(a.Start, a.End, "{{/* "+a.Body+" */}}"))}
}

// OfFailure proposes repairs for a template that could not be rendered.
func (c Case) OfFailure(output *chart.Output) []Repair {
	all := sources{}
	reason := output.Failure.Reason()
	var repairs []Repair
	// A failure deep in a recursion has the same few actions on its stack again and again.
	const mostCallers = 8
	stack := output.Failure.Stack
	for i, site := range stack[:min(len(stack), mostCallers)] {
		a, isEditable := all.actionOf(site)
		if !isEditable {
			continue
		}
		if name, isUndefined := UndefinedHelper(reason); isUndefined {
			repairs = append(repairs, c.misspeltHelper(a, name)...)
			continue
		}
		repairs = append(repairs, a.commentedOut()...)
		price := priceLostRoot
		if i > 0 && i == len(stack)-1 {
			price = priceLostRootWithin
		}
		repairs = slices.Concat(repairs, a.misspeltValues(output.Values), a.lostRoots(price), a.wrongVariables(output.Values))
		// Go says "interface {}" of a value that is null, and `toYaml` would only make the word of that.
		isOfType := strings.Contains(reason, "wrong type for value; expected string") && !IsOfAbsentValue(reason)
		if i == len(stack)-1 && isOfType {
			repairs = append(repairs, a.lostConversions()...)
		}
	}
	return repairs
}

// wrongVariables looks for the slip in the assignments above that give the action its variables.
func (a action) wrongVariables(values map[string]any) []Repair {
	var repairs []Repair
	for _, each := range a.operands() {
		variable, _, _ := strings.Cut(each.text, ".")
		if len(variable) < len("$x") {
			continue
		}
		for _, earlier := range slices.Backward(a.in.actions[:a.in.after(a.Start)]) {
			if strings.HasPrefix(earlier.Body, variable+" :=") || strings.HasPrefix(earlier.Body, variable+":=") {
				assignment := action{earlier, a.in}
				repairs = slices.Concat(repairs, assignment.misspeltValues(values), assignment.lostRoots(priceLostRootWithin))
				break
			}
		}
	}
	return repairs
}

var undefinedSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`no template "(.*)" associated|template "(.*)" not defined`)
})

// UndefinedHelper returns the name that a failure's reason says is not defined.
func UndefinedHelper(reason string) (string, bool) {
	match := undefinedSyntax().FindStringSubmatch(reason)
	if match == nil {
		return "", false
	}
	return match[1] + match[2], true
}
