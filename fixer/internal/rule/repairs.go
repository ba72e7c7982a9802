package rule

import (
	"fmt"

	"github.com/yamend/yamend/fixer/internal/layout"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// Repairs returns the readings of the layout search as fixes. Every fault of the document shares them.
func (d *Document) Repairs() []*Fix {
	if d.repairs == nil {
		for rank, reading := range d.Repair.Readings {
			title := reading.Faults[0].Remedy
			if rank > 0 {
				title = differingRemedy(reading, d.Repair.Readings[0])
			}
			if more := len(reading.Faults) - 1; more == 1 {
				title += ", and mend one more slip"
			} else if more > 1 {
				title += fmt.Sprintf(", and mend %d more slips", more)
			}
			d.repairs = append(d.repairs, &Fix{Title: title, Safe: rank == 0 && d.repairIsSafe(), Change: tree.Change{Edits: reading.Edits}})
		}
	}
	return d.repairs
}

// repairIsSafe holds where there is one reading, and no consumer took the text as it is.
func (d *Document) repairIsSafe() bool {
	return d.Repair.Clear && (d.Broken != nil || d.Refused && (d.Dropped || !d.Repair.Reshapes))
}

func differingRemedy(reading, best layout.Reading) string {
	for i, fault := range reading.Faults {
		if i >= len(best.Faults) || best.Faults[i].Remedy != fault.Remedy {
			return fault.Remedy
		}
	}
	return reading.Faults[0].Remedy + ", in another way"
}
