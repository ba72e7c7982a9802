package fixer

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestARulesNameStillIgnoresTheFaultsThatLeftIt(t *testing.T) {
	const text = `apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec:
  replicas: -1 #REPLICAS
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  parallelism: -1 #PARALLELISM
  template:
    spec:
      restartPolicy: Never
      containers: [{name: web, image: nginx}]
`
	const (
		comment         = "# yamend:ignore invalid-combination"
		replicasLine    = 5
		parallelismLine = 15
	)
	commented := strings.NewReplacer("#REPLICAS", comment, "#PARALLELISM", comment).Replace(text)
	cases := map[string]struct {
		text   string
		ignore []string
		lines  []int
	}{
		"nothing ignored":    {text, nil, []int{replicasLine, parallelismLine}},
		"the former name":    {text, []string{"invalid-combination"}, []int{parallelismLine}},
		"the present name":   {text, []string{"out-of-range"}, nil},
		"on the line":        {commented, nil, []int{parallelismLine}},
		"above the document": {comment + "\n" + text, nil, []int{parallelismLine + 1}},
	}
	for name, each := range cases {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{"input.yaml": {Data: []byte(each.text)}}
			report, err := Open(Options{FS: files, Ignore: each.ignore}).Check(t.Context(), "input.yaml")
			if err != nil {
				t.Fatal(err)
			}
			var lines []int
			for _, finding := range report.Findings {
				lines = append(lines, finding.Line)
			}
			if !slices.Equal(lines, each.lines) {
				t.Errorf("findings stand on the lines %v, want %v", lines, each.lines)
			}
		})
	}
}
