package verify

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yamend/yamend/model"
)

func (in *inquiry) isTerraformCode() bool {
	return slices.Contains([]string{".tf", ".tofu"}, filepath.Ext(in.File.Path))
}

func (in *inquiry) askTerraform(ctx context.Context) (reply, error) {
	program := "terraform"
	if in.isForOpenTofu() || !isInstalled(program) && isInstalled("tofu") {
		program = "tofu"
	}
	q := question{name: program + " console", argv: []string{program, "console", "-no-color"}}
	if in.isTerraformCode() {
		q.copy = in.copyProject(in.File.Path)
		q.folder = in.mirror.place(filepath.Dir(in.File.Path))
		q.stdin = "[" + strings.Join(in.Locals(), ", ") + "]"
		in.mirror.linkNeighbours(in.File.Path)
	} else {
		in.copyAlone("")
		q.folder = in.mirror.root
		q.stdin = decodingOf(in.Target.Consumer)
	}
	got, err := in.ask(ctx, q)
	// The console prints the error of a local, and then goes on as if its value were unknown.
	if strings.Contains("\n"+got.output, "\nError: ") {
		got.accepted = false
	}
	if got.accepted && in.isTerraformCode() {
		err = q.mustRead(ctx, in.mirror)
	}
	return got, err
}

// isForOpenTofu reports whether the file is code in a module that Terraform would not read in full.
func (in *inquiry) isForOpenTofu() bool {
	entries, _ := os.ReadDir(filepath.Dir(in.File.Path)) // the file's own name still tells
	isOpenTofus := func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".tofu" }
	return filepath.Ext(in.File.Path) == ".tofu" || in.isTerraformCode() && slices.ContainsFunc(entries, isOpenTofus)
}

// decodingOf returns the expression with which a consumer reads the copy of a YAML file.
func decodingOf(consumer model.Consumer) string {
	const text = `file("` + copyName + `")`
	if consumer == model.TerraformSplit {
		return `jsonencode([for piece in split("\n---", ` + text + `) : yamldecode(trimspace(piece))])`
	}
	return `jsonencode(yamldecode(` + text + `))`
}
