package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
)

func (in *inquiry) askHelm(ctx context.Context) (reply, error) {
	q := question{name: "helm template", argv: append([]string{"helm", "template", "."}, in.valueFlags()...)}
	if in.recipe.Start == "" {
		q.folder = in.emptyChart()
		in.copyAlone(filepath.Join(emptyChartName, "templates"))
		return in.ask(ctx, q)
	}
	q.copy = in.copyProject(in.recipe.Start)
	q.folder = in.mirror.place(filepath.Dir(in.recipe.Start))
	got, err := in.ask(ctx, q)
	if got.refusesWith("library charts are not installable") {
		library := q.folder
		q.folder = in.emptyChart()
		in.mirror.link(filepath.Join(q.folder, "charts", "library"), library)
		got, err = in.ask(ctx, q)
	}
	if got.accepted {
		err = q.mustRead(ctx, in.mirror)
	}
	return got, err
}

const emptyChartName = "chart"

// emptyChart makes a chart with nothing in it, to hold what Helm does not render by itself, and returns its folder.
func (in *inquiry) emptyChart() string {
	folder := filepath.Join(in.mirror.root, emptyChartName)
	in.mirror.write(filepath.Join(folder, "Chart.yaml"), []byte("apiVersion: v2\nname: chart\nversion: 0.1.0\n"))
	return folder
}

// valueFlags gives Helm what the user gave as -f and --set. All of it goes in files, since it may be secret.
func (in *inquiry) valueFlags() []string {
	var contents [][]byte
	for _, file := range in.recipe.Values {
		contents = append(contents, file.Bytes())
	}
	if len(in.recipe.Set) > 0 {
		set, err := json.Marshal(in.recipe.Set)
		in.mirror.err = cmp.Or(in.mirror.err, err)
		contents = append(contents, set)
	}
	var flags []string
	for i, content := range contents {
		place := filepath.Join(in.mirror.root, fmt.Sprintf("values-%d.yaml", i+1))
		in.mirror.write(place, content)
		flags = append(flags, "--values", place)
	}
	return flags
}
