package layout

import (
	"fmt"
	"strings"
)

func columnsInWords(count int) string {
	if count < 0 {
		count = -count
	}
	if count == 1 {
		return "one column"
	}
	return fmt.Sprintf("%d columns", count)
}

// subject names a line without quoting its value, which may be a secret.
func subject(m *move) string {
	v := m.variant
	switch {
	case v == nil && m.owner != "":
		return "the text of `" + m.owner + "`"
	case v != nil && v.Dashes > 0 && v.HasKey:
		return "the item `- " + v.name + "`"
	case v != nil && v.Dashes > 0:
		return "this list item"
	case v != nil && v.HasKey:
		return "`" + v.name + "`"
	}
	return "this line"
}

func (s *search) indentFault(m *move) Fault {
	row := &s.rows[m.index]
	fault := Fault{Cause: Indentation, first: m.index, regroups: row.tabs == 0}
	off := row.indent - m.column
	if m.variant != nil {
		off += m.variant.offset
	}
	side, remedy := "right", "left"
	if off < 0 {
		side, remedy = remedy, side
	}
	what, far := subject(m), columnsInWords(off)
	fault.Remedy = "move " + what + " " + far + " " + remedy
	switch {
	case m.mode == staircase:
		fault.Message = "each line from here on has the indentation of the line above added to its own, " +
			"as auto-indent does to a paste"
		fault.Remedy = "take the staircase out"
	case m.mode == flattened:
		fault.Message = "the lines from here on have lost their indentation"
		fault.Remedy = "indent the lines as the schema nests them"
	case m.fate == placedWithTabs:
		fault.Cause = Tab
		fault.Message = what + " has a tab of its own where its indent belongs"
		fault.Remedy = "put the indent before the tab"
	case row.tabs > 0:
		fault.Cause = Tab
		fault.Message = what + " is indented with a tab, and YAML takes only spaces"
		fault.Remedy = "indent with spaces"
		if m.variant == nil {
			fault.Remedy = "indent with spaces, as " + what
		}
	case m.variant == nil:
		fault.Message = fmt.Sprintf("%s stands %s too far %s", what, far, side)
	case m.sibling == "-":
		fault.Message = fmt.Sprintf("%s is %s %s of the other items of `%s`", what, far, side, m.owner)
	case m.sibling != "":
		fault.Message = fmt.Sprintf("%s is %s %s of `%s`, its sibling", what, far, side, m.sibling)
	case m.owner != "":
		fault.Message = fmt.Sprintf("%s belongs under `%s`, and stands %s too far %s", what, m.owner, far, side)
	default:
		fault.Message = fmt.Sprintf("%s is %s %s of the lines below it", what, far, side)
	}
	return fault
}

func (s *search) tokenFault(m *move, edit slip) Fault {
	index, v := m.index+edit.below, m.variant
	fault := Fault{Cause: edit.cause, first: index, last: index}
	say := func(message, remedy string) { fault.Message, fault.Remedy = message, remedy }
	key := "the line"
	if v.HasKey {
		key = "`" + v.name + "`"
	} else if m.owner != "" {
		key = "an item of `" + m.owner + "`"
	}
	value := "the value of " + key
	if !v.HasKey && m.owner == "" {
		value = "a value on this line"
	}
	switch edit.cause {
	case Indentation:
		say(key+" stands further from its dash than the keys below it", "leave one space after the dash")
	case Tab:
		say("a tab follows the dash, and YAML takes only spaces there", "put a space after the dash")
	case MissingColon:
		say(key+" has no colon after it", "add the colon")
		if edit.detail == inBrackets {
			say("a key within the braces has no colon after it", "add the colon")
		}
	case MissingSpace:
		say(key+" has no space after its colon, so the line is one word", "add a space after the colon")
		if edit.detail == "-" {
			say("the dash has no space after it, so it starts no list item", "add a space after the dash")
		}
	case MissingDash:
		say("this list item has lost its dash", "add the dash")
		if v.HasKey {
			say(key+" starts a list item, but has no dash before it", "add the dash")
		}
		fault.regroups = m.sibling != "" || m.fit == untyped
	case ExtraDash:
		say("the dash before "+key+" starts a list item where none belongs", "remove the dash")
		fault.regroups = m.sibling != "" || m.fit == untyped
	case MissingBar:
		say("the text under "+key+" has no `|` before it, so it is read as YAML", "add `|` to keep the text as it is")
	case UnclosedQuote:
		say(fmt.Sprintf("the %s that opens %s is never closed", edit.detail, value), "close the quote")
	case UnclosedBracket:
		say(value+" lacks its closing `"+edit.detail+"`", "close the bracket")
		if edit.detail == extraBracket {
			say(value+" closes a bracket that is not open", "remove the extra bracket")
		}
	case MissingComma:
		say("a comma is missing before the next value", "add the comma")
		if edit.detail != "" {
			say("a comma has no value to go with it", "remove the comma")
		}
	case StraySpace:
		say("the image has a space after its colon, which YAML reads as the end of a key", "remove the space")
	case BadEscape:
		say("`"+edit.detail+"` is not an escape that YAML has in double quotes", "keep the backslashes as text")
		if edit.sign == "/" {
			fault.Remedy = "write the slashes without a backslash"
		}
	case StrayCharacter:
		say(describeStray(key, edit))
	case JoinedLines:
		say("a second line starts within the line of "+key, "part the two lines")
		fault.regroups = true
	case KeyTwice:
		say(key+" stands twice on its line", "remove the second "+key)
	case MissingParent:
		say("the line `"+v.Text+"` is missing above this one", "add `"+v.Text+"`")
		fault.regroups = true
	case LeftoverBrackets:
		say(key+" is set to `"+edit.detail+"`, and yet has lines under it", "remove the `"+edit.detail+"`")
	default:
		say(needsQuotes(key, edit.detail), "put the value in quotes")
		if edit.detail == "key" {
			say("the key "+key+" starts with a sign that is syntax to YAML", "put the key in quotes")
		}
	}
	return fault
}

// describeStray names no letter or digit, since the line may hold a secret.
func describeStray(key string, edit slip) (message, remedy string) {
	sign := "character"
	if !strings.ContainsFunc(edit.sign, isWordRune) {
		sign = "`" + edit.sign + "`"
	}
	switch edit.detail {
	case doubledSign:
		return "a " + sign + " is doubled on the line of " + key, "remove one " + sign
	case signForQuotes:
		return "the value of " + key + " stands in backticks, which are no quotes to YAML", "put it in quotes instead"
	case spacedAlias:
		return "a space parts the alias or anchor of " + key + " from its name", "remove the space"
	case straySign:
		return "a stray " + sign + " stands on the line of " + key, "remove the " + sign
	}
	meant := strings.TrimPrefix(edit.detail, "for ")
	return "a " + sign + " stands where " + key + " needs " + meant, "write " + meant
}

// asideFault describes a line that is joined to the one above, or set aside.
func (s *search) asideFault(m *move) Fault {
	fault := Fault{Cause: StrayText, first: m.index, last: m.index, regroups: true}
	text := strings.TrimSpace(s.lines[m.index])
	switch {
	case m.fate == joined:
		fault.Cause = WrappedLine
		fault.Message = "this is the rest of the value of `" + m.owner + "`, wrapped onto a line of its own"
		fault.Remedy = "join it to the line above"
	case m.fate == unexplained:
		fault.Cause, fault.unlikely = Unexplained, true
	case otherCommentSign(text) != "":
		fault.Message = "`" + otherCommentSign(text) + "` starts no comment in YAML"
		fault.Remedy = "start the comment with `#`"
	case asComment(text) == "":
		fault.Message, fault.Remedy = "these signs are no YAML that fits here", "remove them"
	default:
		fault.Message, fault.Remedy = "this text is no key and no item, and has no `#` before it", "make it a comment"
	}
	return fault
}

func needsQuotes(key, culprit string) string {
	switch culprit {
	case ": ", "":
		return "the value of " + key + " holds `: `, which YAML reads as the end of a key"
	case `"`, "'":
		return "a " + culprit + " within the value of " + key + " ends it early"
	}
	return "the value of " + key + " starts with " + culprit + ", which is syntax to YAML"
}
