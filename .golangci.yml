version: "2"
linters:
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # These close what was only read, clean up after a result is known, or write to a stream with nowhere else to report to.
      exclude-functions: [(*os.File).Close, os.Remove, os.RemoveAll, fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      ignore-rules: [availble, cahce, pathces, taem] # the examples' slips
    gocritic:
      disabled-checks: [ifElseChain, appendAssign, argOrder] # strings.Contains(set, character) is meant
    staticcheck:
      checks: [all, -QF1001] # "not (a and b)" often reads better than its expansion
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
