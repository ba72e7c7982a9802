package helm

import (
	"strings"
	"sync"
)

// The names that a template may call: Go's own, Helm 3.19's, and those of Sprig 3.3.
const (
	goFunctions = `
		and call html index slice js len not or print printf println urlquery eq ge gt le lt ne
	`
	helmFunctions = `
		include tpl required lookup toToml fromToml toYaml toYamlPretty mustToYaml fromYaml fromYamlArray
		fromJsonArray
	`
	sprigFunctions = `
		abbrev abbrevboth add add1 add1f addf adler32sum ago all any append atoi b32dec b32enc b64dec b64enc base
		bcrypt biggest buildCustomCert camelcase cat ceil chunk clean coalesce compact concat contains date
		dateInZone dateModify date_in_zone date_modify decryptAES deepCopy deepEqual default derivePassword dict dig
		dir div divf duration durationRound empty encryptAES ext fail first float64 floor fromJson genCA
		genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey get
		getHostByName has hasKey hasPrefix hasSuffix hello htmlDate htmlDateInZone htpasswd indent initial initials
		int int64 isAbs join kebabcase keys kindIs kindOf last list lower max maxf merge mergeOverwrite min minf mod
		mul mulf mustAppend mustChunk mustCompact mustDateModify mustDeepCopy mustFirst mustFromJson mustHas
		mustInitial mustLast mustMerge mustMergeOverwrite mustPrepend mustRegexFind mustRegexFindAll mustRegexMatch
		mustRegexReplaceAll mustRegexReplaceAllLiteral mustRegexSplit mustRest mustReverse mustSlice mustToDate
		mustToJson mustToPrettyJson mustToRawJson mustUniq mustWithout must_date_modify nindent nospace now omit
		osBase osClean osDir osExt osIsAbs pick pluck plural prepend quote randAlpha randAlphaNum randAscii
		randBytes randInt randNumeric regexFind regexFindAll regexMatch regexQuoteMeta regexReplaceAll
		regexReplaceAllLiteral regexSplit repeat replace rest reverse round semver semverCompare seq set sha1sum
		sha256sum sha512sum shuffle slice snakecase sortAlpha split splitList splitn squote sub subf substr swapcase
		ternary title toDate toDecimal toJson toPrettyJson toRawJson toString toStrings trim trimAll trimPrefix
		trimSuffix trimall trunc tuple typeIs typeIsLike typeOf uniq unixEpoch unset until untilStep untitle upper
		urlJoin urlParse uuidv4 values without wrap wrapWith
	`
)

// functions is in the form that the template parser takes, which only asks whether a name is there.
var functions = sync.OnceValue(func() map[string]any {
	names := map[string]any{}
	for name := range strings.FieldsSeq(goFunctions + helmFunctions + sprigFunctions) {
		names[name] = true
	}
	return names
})
