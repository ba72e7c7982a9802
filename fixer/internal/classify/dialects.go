package classify

import (
	"regexp"
	"sync"
)

// place is a set of the places on a line where a dialect's tag may start.
type place uint8

const (
	// atEntry is where a key or a list item's text would start.
	atEntry place = 1 << iota
	// atValue is where the value of a key would start.
	atValue
	// inKey is anywhere in a key that has no quotes.
	inKey
	// inComment is the start of a comment that has its line to itself.
	inComment
	// asValue is the start of a comment that stands where a value is missing.
	asValue
	// alone is the start of a line that has no dash and no key.
	alone

	outsideStrings = atEntry | atValue | inKey
)

// dialect is one kind of tag of a template language.
type dialect struct {
	// name completes the sentence "this file is ...".
	name string
	// A tag starts with open. It counts only if close stands somewhere after it, which a slip of the hand seldom gives.
	open, close string
	places      place
	// form, if set, must match the rest of the line after open.
	form func() *regexp.Regexp
	// prints is true where the tag gives a value. The same text is common in the middle of an ordinary string.
	prints bool
	// extensions are the endings of the names of such templates.
	extensions []string
}

// AnyTemplate names a file whose tags many languages share.
const AnyTemplate = "a template"

// dialects lists the tags, the most telling first. A file is named after the first row that has a tag in it.
var dialects = []dialect{
	{name: "a Salt template", open: "#!", places: inComment, form: form(`(jinja|mako|wempy|genshi|cheetah)\b`)},
	{name: "a Salt template", open: "{%", close: "%}", places: outsideStrings, extensions: []string{".sls"},
		form: form(`.*\b(salt|pillar|grains)[\[.]`)},
	{name: "a Mako template", open: "<%", close: ">", places: atEntry, extensions: []string{".mako"},
		form: form(`!|(def|block|inherit|namespace|include|page|doc)\b[^%]*>`)},
	{name: "a Mako template", open: "%", places: atEntry,
		form: form(` ?((if|elif|for|while) .*:|else:|end(if|for|while))\s*$`)},
	{name: "a Jinja template", open: "{%", close: "%}", places: outsideStrings,
		extensions: []string{".j2", ".jinja", ".jinja2", ".njk"}},
	{name: "a Jinja template", open: "{#", close: "#}", places: outsideStrings},
	{name: "a Jinja template", open: "#%", close: "%#", places: inComment, form: form(`[-+]? *(if|for|set) `)},
	{name: "a Jinja template", open: "[%", close: "%]", places: outsideStrings, form: form(`[-+]? `)},
	{name: "an ERB or EJS template", open: "<%", close: "%>", places: outsideStrings, form: form(`[^=]|$`),
		extensions: []string{".erb", ".ejs", ".epp"}},
	{name: "an ERB or EJS template", open: "<%=", close: "%>", places: outsideStrings, prints: true},
	{name: "a Terraform template", open: "%{", close: "}", places: outsideStrings, extensions: []string{".tftpl"},
		form: form(`~?\s*(if|else|endif|for|endfor)\b`)},
	{name: "a ytt template", open: "#@", places: inComment,
		form: form(`(data|overlay|schema|yaml|assert|library)/[a-z]| ?(load\(|(if|for|def)[ /].*:|\w+ = )`)},
	{name: "a ytt template", open: "#@ ", places: asValue},
	{name: "a FreeMarker template", open: "<#", close: ">", places: outsideStrings, extensions: []string{".ftl"},
		form: form(`(if|list|assign|include|import|macro)\b|--`)},
	{name: "a Velocity template", open: "#if", places: inComment, form: velocityCall, extensions: []string{".vm"}},
	{name: "a Velocity template", open: "#foreach", places: inComment, form: velocityCall},
	{name: "a Velocity template", open: "#set", places: inComment, form: velocityCall},
	{name: "a PHP template", open: "<?", close: "?>", places: outsideStrings, form: form(`php|=`)},
	{name: "a Handlebars or Mustache template", open: "{{", close: "}}", places: outsideStrings,
		extensions: []string{".hbs", ".mustache"}, form: form(`~?[#^]\w`)},
	{name: GoTemplate, open: "{{", places: outsideStrings, extensions: []string{".gotmpl"},
		form: form(`-? *((if|range|with|define|template|include|toYaml) |end *-?}}|/\*)`)},
	{name: GoTemplate, open: "{{", places: outsideStrings, prints: true, form: form(`-? *\$?\.\w`)},
	// A doubled brace of a flow map is followed by a brace, a key or nothing.
	{name: AnyTemplate, open: "{{", places: outsideStrings, prints: true, extensions: []string{".tpl", ".tmpl"},
		form: form(` *([^\s{}"'\w]|\{ *\w+ *}|("[^"]*"|'[^']*'|[\w./-]+)([^\w./:-]|$))`)},
	{name: AnyTemplate, open: "{{", close: "}}", places: atValue, form: form(`\s*$`)},
	// A variable in capitals is envsubst's, and concerns its own document alone.
	{name: "a Terraform template", open: "${", close: "}", places: alone, prints: true, form: form(`[a-z].*}\s*$`)},
	{name: "a Terraform template", open: "${", close: "}", prints: true, form: form(`[^}]*(\(| \? )`)},
	{name: "a template with #{ } tokens", open: "#{", close: "}", places: asValue, form: form(` ?[\w.]+ ?}`)},
	{name: "a template for Maven's filtering", open: "@", places: atValue, form: form(`\w+(\.[\w-]+)+@\s*$`)},
}

var velocityCall = form(` ?\( *!?\$.*\)\s*$`)

// GoTemplate names the language that Helm renders.
const GoTemplate = "a Go template"

// form compiles a pattern on first use, since most runs meet no template.
func form(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) })
}
