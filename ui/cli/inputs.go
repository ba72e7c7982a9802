package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
	"github.com/yamend/yamend/ui/internal/setflag"
	"github.com/yamend/yamend/ui/internal/verify"
)

const defaultStdinName = "<stdin>"

var errNoPath = errors.New("name a file or a folder, or - for standard input")

// inputs are the files of a command, and the workspace that holds them.
type inputs struct {
	entries   []paths.Entry
	workspace *fixer.Workspace
	// options are those that the workspace was opened with.
	options fixer.Options
	// alone is true where one file was named.
	alone bool
}

// gather finds the files of some paths, with those that the kustomizations named among them lead to.
func (in *invocation) gather(args []string) (inputs, error) {
	named, err := in.gatherNamed(args)
	if err != nil {
		return inputs{}, err
	}
	return named.withReached(in.exclude), nil
}

// gatherNamed finds the files of some paths, and reads standard input if that is one of them.
func (in *invocation) gatherNamed(args []string) (inputs, error) {
	if len(args) == 0 {
		return inputs{}, errNoPath
	}
	options, err := in.optionsOfFlags()
	if err != nil {
		return inputs{}, err
	}
	definitions, err := in.definitions()
	if err != nil {
		return inputs{}, err
	}
	options.CRDs = slices.Concat(definitions...)
	all := inputs{entries: paths.Expand(slices.Concat(args, in.values), in.exclude), options: options}
	if in.project != "" {
		all.entries, all.options.Neighbours, err = paths.InProject(in.project, all.entries, in.exclude)
		if err != nil {
			return inputs{}, fmt.Errorf("--project: %w", err)
		}
	}
	piped := in.readPiped(&all)
	all.alone = len(all.entries) == 1 && !all.entries[0].Found
	all.options.Paths = paths.Readable(all.entries)
	for _, entry := range all.entries {
		// Within a project, the verdict must not depend on which of its files were named.
		if entry.Err == nil && !entry.Found && in.project == "" {
			all.options.CRDs = append(all.options.CRDs, entry.Path)
		}
	}
	all.options.AddsFiles = in.all && !slices.Contains(args, paths.Stdin)
	all.workspace = fixer.Open(all.options).With(piped...)
	for i, files := range definitions {
		if !slices.ContainsFunc(files, all.workspace.Defines) {
			in.notice("yamend: --crds: %s holds no v1 CRD, and no JSON schema named KIND_VERSION.json", in.crds[i])
		}
	}
	return all, nil
}

// optionsOfFlags returns what the flags say of a workspace.
func (in *invocation) optionsOfFlags() (fixer.Options, error) {
	disk := paths.NewDisk()
	options := fixer.Options{
		Ignore:  in.ignore,
		FS:      disk,
		Locate:  disk.Locate,
		Kubeadm: sync.OnceValues(verify.KubeadmRelease),
		Machine: thisMachine{disk},
		OnNode:  in.onNode,
	}
	if in.target != "" {
		target, notice, err := model.ParseTarget(in.target)
		if err != nil {
			return options, fmt.Errorf("--for: %w", err)
		}
		options.Target = target
		if notice != "" {
			in.notice("yamend: %s", notice)
		}
	}
	for _, name := range in.ignore {
		_, known := fixer.LookupRule(name)
		if !known {
			return options, fmt.Errorf("--ignore: there is no rule %q; `%s rules` lists them", name, in.program)
		}
	}
	for _, path := range in.values {
		if _, err := model.Load(path); err != nil {
			return options, fmt.Errorf("--values: %w", err)
		}
	}
	options.Values = in.values
	var err error
	options.Set, err = setflag.Parse(in.set)
	if err != nil {
		return options, fmt.Errorf("--set: %w", err)
	}
	return options, nil
}

// definitions returns the files of each path that was given to --crds.
func (in *invocation) definitions() ([][]string, error) {
	var all [][]string
	for _, given := range in.crds {
		entries := paths.Definitions(given)
		for _, entry := range entries {
			err := entry.Err
			// A catalogue has thousands of JSON schemas, and few of them will be needed.
			if err == nil && !entry.IsInDoubt() {
				_, err = model.Load(entry.Path)
			}
			if err != nil {
				return nil, fmt.Errorf("--crds: %w", err)
			}
		}
		all = append(all, paths.Readable(entries))
	}
	return all, nil
}

// readPiped returns standard input as a file, if it is among the entries and can be read.
// It takes the place of the file whose name it goes by, so that file is neither checked nor written.
func (in *invocation) readPiped(all *inputs) []model.File {
	index := slices.IndexFunc(all.entries, func(entry paths.Entry) bool { return entry.Piped })
	if index < 0 {
		return nil
	}
	path := cmp.Or(in.stdinName, defaultStdinName)
	file, err := model.Read(path, in.stdin)
	all.entries[index].Path = path
	all.entries[index].Err = err
	if err != nil {
		return nil
	}
	locate := all.options.Locate
	all.entries = slices.DeleteFunc(all.entries, func(entry paths.Entry) bool {
		return !entry.Piped && entry.Err == nil && locate(entry.Path) == locate(path)
	})
	return []model.File{file}
}

// withReached adds the files that the named kustomizations lead to, after the others.
func (all inputs) withReached(excluded []string) inputs {
	var reached []string
	for _, entry := range all.entries {
		if entry.Err == nil && !entry.Found && !entry.Piped {
			reached = append(reached, all.workspace.Reached(entry.Path)...)
		}
	}
	if len(reached) == 0 {
		return all
	}
	isListed := map[string]bool{}
	for _, path := range all.options.Paths {
		isListed[all.options.Locate(path)] = true
	}
	added := slices.DeleteFunc(paths.Expand(reached, excluded), func(entry paths.Entry) bool {
		return isListed[all.options.Locate(entry.Path)]
	})
	all.entries = slices.Concat(all.entries, added)
	all.options.Paths = slices.Concat(all.options.Paths, reached)
	all.workspace = fixer.Open(all.options).With(all.workspace.Changed()...)
	return all
}

// checkEach checks the entries on every core, and hands each report or error to a function.
func (all inputs) checkEach(ctx context.Context, do func(index int, checked *fixer.Report, err error)) {
	paths.Check(ctx, all.workspace, all.entries, do)
}
