package layout

// This file is the one table of prices. The unit is a hundredth of one slip of the hand: the
// search takes the account of the text whose slips and remaining oddities cost the least.
// Prices only rank readings. Whether the best one is safe is a matter of evidence: see evidence.go.

// unreachable is more than any reading costs.
const unreachable = 1 << 30

// Margins between readings.
const (
	// clearMargin is how much dearer every other reading must be for the best one to be safe.
	clearMargin = 35
	// rivalMargin is how much dearer a reading may be and still be offered.
	rivalMargin = 60
	// beamDepth is how much dearer than the best a state may be and stay in the beam. It is just
	// under costMisfit, so that a line which fits nowhere is dropped as soon as one reading fits.
	beamDepth = 245
)

// Moving lines.
const (
	// costSlip is the unit: one line, or the head of one block, stands one column off.
	costSlip = 100
	// costWholeStep is added for a whole level, which a hand is a little less likely to miss by.
	costWholeStep = 5
	// costPerColumn is added for each column of a longer move, up to costFarMove.
	costPerColumn = 5
	costFarMove   = 45
	// costOddMove is added for a long move by an odd number of columns, which no editor makes.
	costOddMove = 50
	// costSpread is for a move that goes on past its own block, as when a selection was too long.
	costSpread = 40
	// costSoundLine is for each further line of such a move, so that the fewest sound lines move.
	costSoundLine = 1
	// costPerRider is for each line that moves with its key, up to mostRiders of them, for the same reason.
	costPerRider = 1
	mostRiders   = 24
	// costLeftBehind is for a sound line that gets another parent because the block above it was moved.
	costLeftBehind = 40
	// costMode is for an auto-indent staircase, however many lines it has.
	costMode = 125
	// costStairStart caps what is added for the indent at which such a paste began.
	costStairStart = 40
	// costFlatPaste is for a run of lines that lost all their indentation.
	costFlatPaste = 145
	// costLeavingBlock is for each level that a line of no known column closes. With nothing
	// else to go by, a line stays with the one above.
	costLeavingBlock = 2
)

// The document's own habits.
const (
	// costHabit is for an indent or a list style that the rest of the document does not have.
	costHabit = 15
	// costOtherListStyle is less, because many files mix the two common ways to indent a list.
	costOtherListStyle = 5
	// costMovingOffHabit is added where a line is moved to such an indent. A repair that makes
	// the file less regular has most likely moved the sound line.
	costMovingOffHabit = 30
	// costKeyAtTop is for an unknown key at the top of an object, which has few besides spec and status.
	costKeyAtTop = 50
	// costKeyUnderNewParent is for moving a key that the document has only under other parents.
	costKeyUnderNewParent = 65
	// costKeyUnseen is for moving a key of which the document says nothing.
	costKeyUnseen = 25
)

// Tabs. How wide the author saw a tab is unknown. Two, four and eight columns cost nothing.
const (
	// costStrayTab is for a tab that took no room, or that of one space.
	costStrayTab = 20
	// costOddTab is for any other width, as where one tab stands for a whole indent.
	costOddTab = 40
)

// Editing a line.
const (
	// costValue is for the quotes or brackets without which a value cannot parse at all.
	costValue = 50
	// costLostSpace is for the space after a colon or a dash, the easiest character to miss.
	costLostSpace = 75
	// costLostColon is for a colon that is not there, and costWrongColon for `;` or `=` in its place.
	costLostColon  = 90
	costWrongColon = 45
	// costLostBar is for the `|` before an embedded file.
	costLostBar = 80
	// costLostDash is for a dash that was overwritten with a space.
	costLostDash = 110
	// costDashDeleted is added where its space went too, and costDashHalfDeleted where only the dash did.
	costDashDeleted     = 10
	costDashHalfDeleted = 25
	// costItemLike is taken off where the line is like the other items, in its first key or its form.
	costItemLike = 30
	// costExtraDash is for a dash typed over the indentation, and costDashTypedIn is added for one typed into it.
	costExtraDash   = 100
	costDashTypedIn = 10
	// costQuotedItem is for taking an item that reads as `key: value` for text.
	costQuotedItem = 110
	// costDoubled is for a character or a key that was typed or pasted twice.
	costDoubled = 45
	// costStray is for any other sign that does not belong, or stands for another.
	costStray = 85
	// costStrayLetter is for a letter or digit, whose loss may change a word.
	costStrayLetter = 95
	// costLeftoverBrackets is for the `{}` or `[]` of a default that was left above new children.
	costLeftoverBrackets = 60
)

// Parting, joining, adding and setting aside lines.
const (
	// costLostLineEnd is for two lines that became one.
	costLostLineEnd = 85
	// costGlued is added where not even a space shows where they meet.
	costGlued = 15
	// costOffGap is added where the second line does not get the indent that the gap before it shows.
	costOffGap = 10
	// costWrapped is for the rest of a long line that was wrapped to the margin, and
	// costWrappedShort for that of a line which seems too short for it.
	costWrapped      = 70
	costWrappedShort = 105
	// costWrappedIndented is added where the rest does not stand at the margin.
	costWrappedIndented = 60
	// costLostParent is for a line with a key that is gone. It is within clearMargin of moving
	// a block by one level, so that neither is safe where both fit.
	costLostParent = 130
	// costRareParent is added where several keys would fit, and this is not the usual one.
	costRareParent = 10
	// costLostHash is for text beside a comment that lost its own `#`.
	costLostHash = 75
	// costLoneProse is for a sentence with no comment beside it.
	costLoneProse = 120
	// costJunk is for any other stray text, and costMoreJunk for each further line of it.
	costJunk     = 160
	costMoreJunk = 60
	// costUnexplained is the standing rival of every line that cannot be read: something else
	// happened here. It has no repair, and keeps that line from hiding the other slips.
	costUnexplained = 260
)

// What a reader would stumble over in the result.
const (
	// costOddReading is for a value with a lone quote, a trailing colon or a key inside, for a new
	// key made of prose or base64, and for a flag with a dash fewer.
	costOddReading = 90
	// costUnfamiliarKey is for making a key of a word that neither the document nor any schema has.
	costUnfamiliarKey = 30
	// costNull is for a key that is left with nothing under it.
	costNull = 45
	// costRareNull is for an item with nothing in it, and for such a key where no line has an indent to go by.
	costRareNull = 2 * costNull
	// costEmptyBlock is for a `|` with no text.
	costEmptyBlock = 150
	// costOddValue is for a scalar of the wrong type or outside its enum, or an odd key with no schema.
	costOddValue = 60
	// costBareItem is for adding or removing a dash where no schema says whether a list belongs.
	costBareItem = 20
	// costRareLead is added where the new item starts with a key that few items do.
	costRareLead = 50
	// costMixedList is for making a map the next item of a list of plain values.
	costMixedList = 60
	// costRareText is for an embedded file in an annotation or a variable, where few stand.
	costRareText = 55
)

// What the schema holds against a reading.
const (
	// costMisfit is for an unknown key or the wrong shape.
	costMisfit = 250
	// costAbsurd is for making text where none belongs, and for a document that is one word. Any misfit is likelier.
	costAbsurd = 2 * costMisfit
	// costOddKey is for a key that its map takes, but that nobody would write there.
	costOddKey = 200
	// costMisspelt is for a key that misspells a field, and costRecalled for one that half remembers it.
	// Both are less than a move, so that such a key stays for the rule that renames it.
	costMisspelt = 70
	costRecalled = 90
	// costDuplicate is for a repeated key. With no schema, that is about as likely as a move.
	costDuplicate        = 200
	costUntypedDuplicate = 120
	// costMissing is for a field that the server demands, and costUsuallyThere for one that only OpenAPI does.
	costMissing      = 160
	costUsuallyThere = 20
	// costRareField is for a field that only some releases have, which few manifests use.
	// Moving a line to make one costs costMovingToRareField.
	costRareField         = 20
	costMovingToRareField = 105
	// These are for a label, or a key of another free map, that reads like a field further out:
	// one with a value, one that opens a block, and one that is already written there.
	costLabelLikeField = 40
	costLabelLikeBlock = 70
	costLabelLikeTwin  = 110
)

// Lines of a block scalar or of a plain one.
const (
	// costTextTorn is for moving some lines of a text and not the deeper ones below, which changes it.
	costTextTorn = 40
	// costTextDragged is for moving a sound line of a text only because the one above it slid.
	costTextDragged = 8
	// costTextCutShort is for ending a text at a line, although the text goes on below that line.
	costTextCutShort = 120
	// costTextOverrun is for taking YAML after a gap for more of a text that moves with its key.
	costTextOverrun = 25
	// These are for taking into a text a line that stands outside it and reads as YAML: a comment,
	// the header of another text, a key after prose, a key among keys, and each key after that.
	costCommentAsText    = 30
	costHeaderAsText     = 70
	costKeyAfterProse    = 50
	costKeyAsText        = 12
	costFurtherKeyAsText = 6
	// costItemSwallowed is for taking an item for more of the item above, and costWordSwallowed
	// for so taking a lone word that stands where the items' text does.
	costItemSwallowed = 140
	costWordSwallowed = 160
	// costKeySwallowed is for taking `key:value` for more of the word above.
	costKeySwallowed = 120
	// costWordRunsOn is for a second line of a value that is no sentence, and costWordMoved is
	// added for moving that line too.
	costWordRunsOn = 45
	costWordMoved  = 50
)
