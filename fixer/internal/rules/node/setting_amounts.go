package node

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/quantity"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// reservable lists what parseResourceList, in the kubelet's server.go, takes.
var reservable = []string{"cpu", "memory", "ephemeral-storage", "pid"}

const notAQuantity = "quantities must match the regular expression"

func checkAmounts(c configuration) {
	for _, entry := range slices.Concat(c.entries("kubeReserved"), c.entries("systemReserved")) {
		checkReservation(c, entry)
	}
	for _, size := range c.texts("containerLogMaxSize") {
		amount, isValid := readAmount(c, size, "failed to parse container log max size "+strconv.Quote(size.Value))
		if isValid {
			checkTinySize(c, size, amount)
		}
	}
}

func checkReservation(c configuration, entry *tree.Node) {
	if !slices.Contains(reservable, entry.Name()) {
		says := fmt.Sprintf("cannot reserve %q resource", entry.Name())
		c.refuseKey(entry, "the kubelet cannot reserve "+rule.Show(entry.Name()), says, reservable)
		return
	}
	if !isSettled(entry) {
		return
	}
	amount, isValid := readAmount(c, entry, notAQuantity)
	if isValid && amount < 0 {
		says := fmt.Sprintf("resource quantity for %q cannot be negative", entry.Name())
		c.refuse(entry, "a reserved amount cannot be negative", says)
	}
	if isValid && (entry.Name() == "memory" || entry.Name() == "ephemeral-storage") {
		checkTinySize(c, entry, amount)
	}
}

// leastLikelySize is above any count of mebibytes that is commonly written, and below any useful count of bytes.
const leastLikelySize = 1 << 16

// checkTinySize warns of a size that has lost its unit, or has `m` for `Mi`.
func checkTinySize(c configuration, n *tree.Node, bytes float64) {
	number, unit := quantity.Split(n.Value)
	if bytes > 0 && bytes < leastLikelySize && isBytesBySlip(unit) {
		message := fmt.Sprintf("%s means %g bytes", rule.Show(n.Value), bytes)
		c.reportValue(runsOn(c.target), n, message, number+"Mi")
	}
}

// isBytesBySlip reports whether a small size has a unit that does not show it to be meant.
func isBytesBySlip(unit string) bool { return unit == "" || unit == "m" }

// readAmount returns the quantity that a string holds. It reports one that holds none.
func readAmount(c configuration, n *tree.Node, says string) (float64, bool) {
	amount, isValid := quantity.Parse(n.Value)
	// Unlike the API server, the kubelet does not trim these strings.
	if isValid && n.Value == strings.TrimSpace(n.Value) {
		return amount, true
	}
	problem := exits(c.target, says)
	problem.Help = "write a number with a unit such as `m`, `Mi` or `Gi`"
	c.reportValue(problem, n, rule.Show(n.Value)+" is not a quantity", amountsMeant(n)...)
	return 0, false
}

// amountsMeant lists what a string that is no quantity may stand for.
func amountsMeant(n *tree.Node) []string {
	// A threshold has this sign where it is written as a flag.
	threshold, hasSign := strings.CutPrefix(n.Value, "<")
	if hasSign {
		return []string{threshold}
	}
	number, written := quantity.Split(strings.ReplaceAll(n.Value, " ", ""))
	_, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return nil
	}
	var amounts []string
	units, _ := quantity.UnitsMeant(n.Name(), written)
	for _, unit := range units {
		amounts = append(amounts, number+unit)
	}
	return amounts
}
