package fixer

import (
	"github.com/yamend/yamend/model"
)

// Applied is a fix that was made.
type Applied struct {
	Rule, Title string
	// Line is where its finding stood when it was made.
	Line    int
	Remarks []string
	// Path is that of its file.
	Path string
}

// Choice picks the fix to make for a finding, or nil.
type Choice func(model.Finding) *model.Fix

// SafeFixes picks the safe fixes of errors and warnings.
func SafeFixes(f model.Finding) *model.Fix {
	fix := BestFixes(f)
	if fix != nil && fix.Safe {
		return fix
	}
	return nil
}

// BestFixes picks the best fix of each error and warning, safe or not.
func BestFixes(f model.Finding) *model.Fix {
	if f.Severity < model.Warning || len(f.Fixes) == 0 {
		return nil
	}
	return f.Fixes[0]
}
