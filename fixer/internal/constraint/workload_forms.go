package constraint

import (
	"strconv"
	"strings"
	"time"
	// A machine with no zone files must give the same verdict as any other.
	_ "time/tzdata"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"
)

// These are the forms of the kinds that make, scale or guard pods.

var (
	percentage = &Form{
		Is:    "a number, or a percentage such as `25%`",
		Fault: upstream(validation.IsValidPercent),
		Mend:  withoutSpaces,
	}
	share       = &Form{Is: "a number, or a percentage of at most `100%`", Fault: shareFault, Mend: withoutSpaces}
	managerName = &Form{
		Is:    "a path after a domain, as in `example.com/controller`",
		Fault: upstreamField(validation.IsDomainPrefixedPath),
	}
	timeZone = &Form{
		Is:    "the name of a zone in the tz database, such as `Europe/Berlin` or `Etc/UTC`",
		Fault: timeZoneFault,
		Mend:  timeZoneMeant,
	}
	anyAPIVersion = &Form{
		Is:    "a version after at most one group, as in `apps/v1`",
		Fault: unless(hasOneSlashAtMost, "unexpected GroupVersion string"),
	}
	groupAndVersion = &Form{Is: "a group and a version, as in `apps/v1`", Fault: groupAndVersionFault}
)

func hasOneSlashAtMost(text string) bool { return strings.Count(text, "/") <= 1 }

func withoutSpaces(text string) string { return strings.ReplaceAll(text, " ", "") }

func shareFault(text string) string {
	fault := percentage.Fault(text)
	percent, _ := strconv.Atoi(strings.TrimSuffix(text, "%"))
	if fault == "" && percent > hundredPercent {
		return "must not be greater than 100%"
	}
	return fault
}

func groupAndVersionFault(text string) string {
	if strings.LastIndex(text, "/") < 1 {
		return "apiVersion must specify API group"
	}
	return anyAPIVersion.Fault(text)
}

func timeZoneFault(text string) string {
	switch {
	case text == "":
		return "timeZone must be nil or non-empty string"
	case strings.EqualFold(text, "Local"):
		return "timeZone must be an explicit time zone"
	}
	// A zone is looked up as a file, which would take a path with `//` or `./` in it too.
	for part := range strings.SplitSeq(text, "/") {
		if part == "" || part[0] == '.' {
			return "unknown time zone"
		}
	}
	_, err := time.LoadLocation(text)
	if err != nil {
		return "unknown time zone"
	}
	return ""
}

// timeZoneMeant writes a zone as most are written: `America/New_York`, or in capitals where it has no region.
func timeZoneMeant(text string) string {
	if !strings.Contains(text, "/") {
		return strings.ToUpper(text)
	}
	letters := []rune(strings.ReplaceAll(strings.ToLower(strings.Trim(text, "/ ")), " ", "_"))
	for i, letter := range letters {
		if i == 0 || !unicode.IsLetter(letters[i-1]) {
			letters[i] = unicode.ToUpper(letter)
		}
	}
	return string(letters)
}
