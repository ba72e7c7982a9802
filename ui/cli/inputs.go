package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/paths"
	"github.com/yamend/yamend/ui/internal/verify"
)

const defaultStdinName = "<stdin>"

var errNoPath = errors.New("name a file or a folder, or - for standard input")

// inputs are the files of a command, and the checker that knows their project.
type inputs struct {
	entries []paths.Entry
	checker *fixer.Checker
	target  model.Target
	// stdin reads standard input, once.
	stdin func() (model.File, error)
	// alone is true where one file was named.
	alone bool
}

// gather finds the files of some paths. With follow, a kustomization that is named brings in the files that it leads to.
func (in *invocation) gather(args []string, follow bool) (*inputs, error) {
	if len(args) == 0 {
		return nil, errNoPath
	}
	options := fixer.Options{Ignore: in.ignore, FS: paths.Disk{}, Locate: paths.Locator(), Kubeadm: sync.OnceValues(verify.KubeadmRelease)}
	if in.target != "" {
		target, notice, err := model.ParseTarget(in.target)
		if err != nil {
			return nil, fmt.Errorf("--for: %w", err)
		}
		if options.Target = target; notice != "" {
			in.notice("yamend: %s", notice)
		}
	}
	for _, name := range in.ignore {
		if _, known := fixer.LookupRule(name); !known {
			return nil, fmt.Errorf("--ignore: there is no rule %q; `%s rules` lists them", name, in.program)
		}
	}
	for _, entry := range paths.Expand(in.crds, nil) {
		if _, _, err := entry.Load(); err != nil {
			return nil, fmt.Errorf("--crds: %w", err)
		}
		options.CRDs = append(options.CRDs, entry.Path)
	}
	stdinName := cmp.Or(in.stdinName, defaultStdinName)
	all := &inputs{entries: paths.Expand(args, in.exclude), target: options.Target, stdin: sync.OnceValues(func() (model.File, error) { return model.Read(stdinName, in.stdin) })}
	all.alone = len(all.entries) == 1 && !all.entries[0].Found
	for _, entry := range all.entries {
		if entry.Path == paths.Stdin {
			entry.Path = stdinName
		}
		if options.Paths = append(options.Paths, entry.Path); !entry.Found {
			options.CRDs = append(options.CRDs, entry.Path)
		}
	}
	all.checker = fixer.New(options)
	var reached []string
	for _, entry := range all.entries {
		if follow && !entry.Found {
			reached = append(reached, all.checker.Reached(entry.Path)...)
		}
	}
	if reached != nil {
		options.Paths = append(options.Paths, reached...)
		all.entries, all.checker = paths.Expand(slices.Concat(args, reached), in.exclude), fixer.New(options)
	}
	return all, nil
}

// check loads and checks an entry. It returns nil, and no error, for a file that turns out to be none of ours.
func (all *inputs) check(checker *fixer.Checker, entry paths.Entry) (*fixer.Report, error) {
	if entry.Path == paths.Stdin {
		file, err := all.stdin()
		if err != nil {
			return nil, err
		}
		return checker.Check(file)
	}
	file, wanted, err := entry.Load()
	if !wanted {
		return nil, err
	}
	return checker.Check(file)
}
