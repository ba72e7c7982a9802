package mend

// This file is the one table of prices. Of the repairs that leave the fewest faults, the cheapest is taken.
// As in the layout search, one slip of the hand with no evidence for it costs about 100.
const (
	// Evident is the price below which the template itself shows the slip, wherever the fault then lies.
	Evident = 90
	// Margin is how much dearer than the best a repair may be and still be offered.
	Margin = 45

	// priceCaseOnly is for a name that differs from a known one only in case, and priceNearName for any other slip.
	// priceFurtherName is added for each name that is nearer.
	priceCaseOnly    = 20
	priceNearName    = 45
	priceFurtherName = 10
	// priceLostRoot is for a `.` where `$` was meant, and priceLostRootWithin for one in the helper that then fails.
	priceLostRoot       = 50
	priceLostRootWithin = 80
	// priceInComment is for an action that was meant to be switched off with `#`.
	priceInComment = 15
	// priceRawValue is for a `toYaml` where Go has printed a map in its own way, or has refused to take one for text.
	priceRawValue = 30
	// priceLostQuote is for a value that is not in quotes, where the fault lies in that value.
	priceLostQuote = 55

	// priceGlued is for a trim dash that has joined two lines, and priceOtherTrim for any other near the fault.
	priceGlued     = 55
	priceOtherTrim = 125
	// priceLostLineBreak is for `indent` where the line break before it has been trimmed, or there is none.
	priceLostLineBreak = 35
	// priceIndentedTwice is for spaces before an action that indents its own first line too.
	priceIndentedTwice = 45
	// priceLostIndent is taken off where an action that starts its line joins the line above, or has several lines.
	priceLostIndent = 15

	// These are for the column that an action's lines are given. By custom an action stands in that column itself.
	priceOwnColumn = 50
	// priceAgreedColumn is for the usual place under the key above, where the line below stands too.
	priceAgreedColumn = 70
	// priceSearchedColumn is for the column that the layout search gives the lines.
	priceSearchedColumn = 80
	// priceChildColumn is for a place under the key above, and priceSiblingColumn for one beside the line above.
	priceChildColumn   = 95
	priceSiblingColumn = 100
	// priceOuterColumn is for a place beside a line further out.
	priceOuterColumn = 110
	// priceLeavingOwnColumn is added where the number agreed with the action's own column, and would no longer.
	priceLeavingOwnColumn = 70

	// priceRewording is for the ordinary fix of a key or a value, and priceRelayout for one that moves or parts lines.
	// priceLaterFix is added for each reading that the ordinary search likes better.
	priceRewording = 60
	priceRelayout  = 92
	priceLaterFix  = 12
	// priceActionMoved is added for each action whose number such a fix changes along with literal lines.
	priceActionMoved = 40
	// priceLineShifted is for moving a literal line near the fault where the ordinary search has not proposed that.
	priceLineShifted = 120
	// pricePerLine is added for each line between a slip without evidence and the fault.
	pricePerLine = 4

	// priceEndMoved is for an `end` on the wrong line, before what the move gains is taken off. See ends.go.
	priceEndMoved = 130
)
