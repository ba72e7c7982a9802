package chart

import (
	"fmt"
	"strconv"
	"strings"
	"text/template"
	"time"
)

// durationFunctions are those that Helm 4.3 adds. All but the first take what is no duration for zero.
func durationFunctions() template.FuncMap {
	const day = 24 * time.Hour
	return template.FuncMap{
		"mustToDuration":       toDuration,
		"durationNanoseconds":  wholeUnits(time.Nanosecond),
		"durationMicroseconds": wholeUnits(time.Microsecond),
		"durationMilliseconds": wholeUnits(time.Millisecond),
		"durationSeconds":      units(time.Second),
		"durationMinutes":      units(time.Minute),
		"durationHours":        units(time.Hour),
		"durationDays":         units(day),
		"durationWeeks":        units(7 * day),
		"durationRoundTo":      func(value, step any) time.Duration { return orZero(value).Round(orZero(step)) },
		"durationTruncateTo":   func(value, step any) time.Duration { return orZero(value).Truncate(orZero(step)) },
	}
}

// toDuration reads a duration with its units, or a number of seconds.
func toDuration(value any) (time.Duration, error) {
	text := strings.TrimSpace(fmt.Sprint(value))
	if duration, err := time.ParseDuration(text); err == nil {
		return duration, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("could not parse duration %q", text)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

func orZero(value any) time.Duration {
	duration, _ := toDuration(value) // that is zero on a failure
	return duration
}

func units(unit time.Duration) func(any) float64 {
	return func(value any) float64 { return float64(orZero(value)) / float64(unit) }
}

func wholeUnits(unit time.Duration) func(any) int64 {
	return func(value any) int64 { return int64(orZero(value) / unit) }
}
