package tree

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Class is what a scalar is to kubectl and kubeadm, which read YAML 1.1.
type Class uint8

// The classes. A Date is a string to kubectl, but not to kustomize or Terraform.
const (
	String Class = iota
	Date
	Null
	Bool
	Int
	Float
	// Classes is how many there are.
	Classes
)

// IsString reports whether kubectl keeps the text as it is.
func (c Class) IsString() bool { return c <= Date }

func (c Class) String() string {
	return [...]string{"a string", "a string", "null", "a boolean", "a number", "a number"}[c]
}

var floatSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)
})

// Classify reads unquoted text as resolve in go.yaml.in/yaml/v2 v2.4.2 does.
func Classify(text string) Class {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON",
		"n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		return Float
	}
	first := text[0]
	startsLikeNumber := first >= '0' && first <= '9' || first == '+' || first == '-' || first == '.'
	if !startsLikeNumber || strings.HasPrefix(text, "--") {
		return String
	}
	if _, ok := ParseDate(text); ok {
		return Date
	}
	if strings.Trim(text, "0123456789abcdefABCDEFxXoO_+-.") != "" {
		return String
	}
	digits := strings.ReplaceAll(text, "_", "")
	if _, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return Int
	}
	if _, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return Int
	}
	if _, err := strconv.ParseFloat(digits, 64); err == nil && floatSyntax().MatchString(digits) {
		return Float
	}
	return String
}

var dateLayouts = []string{
	"2006-1-2",
	"2006-1-2T15:4:5.999999999Z07:00",
	"2006-1-2t15:4:5.999999999Z07:00",
	"2006-1-2 15:4:5.999999999",
}

// ParseDate reads the forms of a YAML timestamp.
func ParseDate(text string) (time.Time, bool) {
	if len(text) >= len("2006-1-2") && text[4] == '-' {
		for _, layout := range dateLayouts {
			if moment, err := time.Parse(layout, text); err == nil {
				return moment, true
			}
		}
	}
	return time.Time{}, false
}

// Reading returns unquoted text as kubectl passes it on: `on` is true, and `012` is 10.
func Reading(text string) string {
	digits := strings.ReplaceAll(text, "_", "")
	switch Classify(text) {
	case Null:
		return "null"
	case Bool:
		return strconv.FormatBool(strings.ContainsAny(text[:1], "yYtT") || strings.EqualFold(text, "on"))
	case Int:
		if number, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return strconv.FormatInt(number, 10)
		}
	case Float:
		if number, err := strconv.ParseFloat(digits, 64); err == nil {
			if number > -1e21 && number < 1e21 {
				return strconv.FormatFloat(number, 'f', -1, 64)
			}
			return strconv.FormatFloat(number, 'g', -1, 64)
		}
	}
	return text
}

// Int returns the whole number that kubectl reads, if it reads one.
func (n *Node) Int() (int64, bool) {
	if !n.Is(Scalar) || n.Resolve().Class < Int {
		return 0, false
	}
	if n.Resolve().Class == Int {
		number, err := strconv.ParseInt(strings.ReplaceAll(n.Text(), "_", ""), 0, 64)
		return number, err == nil
	}
	number, err := strconv.ParseInt(Reading(n.Text()), 10, 64)
	return number, err == nil
}

// True reports whether kubectl reads the node as true.
func (n *Node) True() bool {
	return n.Is(Scalar) && n.Resolve().Class == Bool && Reading(n.Text()) == "true"
}

// IsOldBool reports whether a scalar is a boolean in YAML 1.1 alone, as `yes` and `off` are.
func (n *Node) IsOldBool() bool {
	return n.Class == Bool && !strings.EqualFold(n.Value, "true") && !strings.EqualFold(n.Value, "false")
}
