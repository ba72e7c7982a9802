package rule

import (
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// IsProgramFile reports whether the document is one that a program reads from the disk, such as an audit policy.
func (d *Document) IsProgramFile() bool { return consumer.Named(d.Reader()).ReadsOwnFile }

// StrictFrom returns the first release that refuses a program's file for an unknown or repeated key at a node,
// or 0 where none does. The settings of an admission plugin are decoded apart from the file that holds them.
func (d *Document) StrictFrom(n *tree.Node) model.Release {
	for holder := n.Parent; holder != nil; holder = holder.Parent {
		if holder.Name() == "configuration" && holder.Type.Known() {
			return holder.Type.StrictFrom()
		}
	}
	return d.Root.Type.StrictFrom()
}

// isEverStrict reports whether any release of the target refuses a program's file for an unknown key at a node.
func (d *Document) isEverStrict(n *tree.Node) bool {
	from := d.StrictFrom(n)
	return from > 0 && from <= d.Range(d.Reader()).To
}

// StrictEffects returns what an unknown or repeated key does to a program's file.
func (d *Document) StrictEffects(n *tree.Node, says string) []Effect {
	effects := []Effect{Tolerates(d.Reader())}
	if from := d.StrictFrom(n); from > 0 {
		effects = append(effects, Rejects(d.Reader(), says).Between(from, 0))
	}
	return effects
}

// ProgramsReject lists the effects of a fault for which each program refuses its own file.
func ProgramsReject(says ...string) []Effect {
	var effects []Effect
	for _, program := range consumer.OwnFileReaders() {
		effects = append(effects, Rejects(program, says...))
	}
	return effects
}
