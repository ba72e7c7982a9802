package node

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// here is one document, held against the machine. Its problems and fixes are relative to the document.
type here struct {
	*rule.Document
	file  *rule.Project
	piece *rule.Piece
}

// onThisNode makes the check that hands each document of a kubeadm file, and each Pod, to a function.
// It does nothing unless the user has asked for that.
func onThisNode(visit func(here)) []rule.Check {
	run := func(f *rule.Project) {
		if f.Machine == nil || f.Partial {
			return
		}
		for h := range documentsOf(f) {
			visit(h)
		}
	}
	return []rule.Check{rule.ProjectCheck{Run: run}}
}

func documentsOf(f *rule.Project) iter.Seq[here] {
	return func(yield func(here) bool) {
		for _, piece := range f.Pieces {
			if f.Target.Consumer != model.Kubeadm && piece.Kind != "Pod" {
				continue
			}
			d := f.Open(piece)
			if d.Root != nil && !yield(here{d, f, piece}) {
				return
			}
		}
	}
}

// report moves a problem and its fixes from the document to the file.
func (h here) report(problem rule.Problem) {
	problem.Span = h.piece.At(problem.Span)
	for _, fix := range problem.Fixes {
		fix.Parts, fix.Change = []rule.Part{h.piece.Change(fix.Change)}, tree.Change{}
	}
	h.file.Report(problem)
}

// kubelet is the machine's kubelet. What it demands of its machine is the same in every release.
func (h here) kubelet() model.Target { return consumer.Everything(model.Kubelet) }

// look returns what stands at a path of the machine, or nil for nothing.
// Where that cannot be told, it fails, and says so at a span.
func (h here) look(name string, span model.Span) (info fs.FileInfo, known bool) {
	info, err := h.file.Machine.Stat(nameOnMachine(name))
	if errors.Is(err, fs.ErrPermission) {
		h.report(rule.Problem{
			Span:    span,
			Message: rule.Show(name) + " was not checked, since this user may not look there",
			Help:    "run yamend as root",
			Effects: []rule.Effect{{Severity: model.Note}},
		})
		return nil, false
	}
	return info, true
}

// read returns a file of the machine, or "" and the reason.
func (h here) read(name string) (string, error) {
	file, err := model.LoadFS(h.file.Machine, nameOnMachine(name))
	return file.Text, err
}

func nameOnMachine(absolute string) string { return cmp.Or(path.Clean(absolute)[1:], ".") }

// isHostPath reports whether a value is a path that can be looked for.
func isHostPath(value string) bool { return path.IsAbs(value) && !isFilledInLater(value) }

// other returns the file's first document of a kind.
func (h here) other(kind string) (here, bool) {
	for other := range documentsOf(h.file) {
		if other.piece.Kind == kind {
			return other, true
		}
	}
	return here{}, false
}

// isFirst reports whether the document is the file's first of a kind. A second one has a finding of its own.
func (h here) isFirst(kind string) bool {
	if h.piece.Kind != kind {
		return false
	}
	for _, above := range slices.Backward(h.file.Pieces[:h.piece.Index]) {
		if above.Kind == kind {
			return false
		}
	}
	return true
}

// commandLines lists those of the document.
func (h here) commandLines() []*commandLine {
	var lines []*commandLine
	for _, n := range h.Nodes {
		var line *commandLine
		if n.TypeName() == "Container" {
			line = readContainer(h.Document, n)
		} else if n.Field != nil && (n.Name() == "extraArgs" || n.Name() == "kubeletExtraArgs") {
			line = readExtraArgs(h.Document, n)
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines
}
