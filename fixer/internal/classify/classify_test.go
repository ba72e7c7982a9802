package classify

import (
	"strings"
	"testing"
)

func TestTemplatesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a:\n{% if b %}\n  c: d\n{% endif %}\n":          "Jinja",
		"a:\n  {# why #}\n  c: d\n":                      "Jinja",
		"{#\n  why\n#}\na: {{ b }}\n":                    "Jinja",
		"a: |\n  text\n{% for b in c %}\n  {{ b }}\n":    "Jinja",
		"a: [\n  {% if b %}\n  c,\n  {% endif %}\n  ]\n": "Jinja",
		"#% if a %#\nb: c\n#% endif %#\n":                "Jinja",
		"{% set a = pillar.get('a') %}\nb: c\n":          "Salt",
		"#!jinja|yaml\na: b\n":                           "Salt",
		"<% if a %>\nb: c\n<% end %>\n":                  "ERB",
		"a: <%= b ? 1 : 2 %>\n":                          "ERB",
		"a: \"<%= ENV[\"B\"] %>\"\n":                     "ERB",
		"a:\n% for b in c:\n- ${b}\n% endfor\n":          "Mako",
		"<%!\nimport os\n%>\na: b\n":                     "Mako",
		"a:\n%{ for b in c ~}\n- ${b}\n%{ endfor ~}\n":   "Terraform",
		"a: ${b ? \"c\" : \"d\"}\n":                      "Terraform",
		"a:\n  b: c\n  ${indent(2, d)}\n":                "Terraform",
		"#@ load(\"@ytt:data\", \"data\")\na: b\n":       "ytt",
		"#@data/values\n---\na: b\n":                     "ytt",
		"a: #@ data.values.a\n":                          "ytt",
		"<#if a>\nb: c\n</#if>\n":                        "FreeMarker",
		"#if($a)\nb: c\n#end\n":                          "Velocity",
		"a: <?php echo $b ?>\n":                          "PHP",
		"{{#each a}}\n- b\n{{/each}}\n":                  "Handlebars",
		"a: b\n  {{- include \"c\" . }}\n":               "a Go template",
		"a: {{ .B }}\n":                                  "a Go template",
		"a: \"{{ b \"c\" }}\"\n":                         AnyTemplate,
		"a: [{{ b }}]\n":                                 AnyTemplate,
		"a-{{ b }}: c\n":                                 AnyTemplate,
		"{\n  \"a\": {{ b }},\n  \"c\": 1\n}\n":          AnyTemplate,
		"a: #{Replicas}#\n":                              "tokens",
		"a: @project.version@\n":                         "Maven",
	} {
		got := Template("input.yaml", text)
		if !strings.Contains(got, want) {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestPlainYAMLAndSlipsAreNoTemplates(t *testing.T) {
	for _, text := range []string{
		"a: \"{% if b %}\"\nc: '<%= d %>'\n",
		"a: |\n  {% if b %}\n  <% c %>\n  #@ load(\"d\")\n  %{ if e }\n",
		"a: \"b\n  {% c %} d\"\n",
		"a: the host\n  {{ host }} is down\n",
		"# {% if a %} <% b %>\n#@author someone\n#!/usr/bin/env kubectl\na: b # {{ c }}\n",
		"a: b-{{ c }}\nd: ${E}\nf:\n- ${G}\n",
		"%YAML 1.1\n---\na: b\n",
		"a:\n- b\n${C}\n",
		"a: {{}\n",
		"a: {{b: c}\n",
		"a: {{b: {c: d}}\n",
		"{{\n  \"a\": {\"b\": {}}\n}\n",
		"a: {# why\n  b: c}\n",
		"a: %{b}\nc: <%d\ne: @f\n",
		"a: {{ $labels.instance }} is down\n",
		"a: b {{ c }}: d\n",
	} {
		got := Template("input.yaml", text)
		if got != "" {
			t.Errorf("%q is taken for %s", text, got)
		}
	}
}

func TestANameVouchesForTagsInStrings(t *testing.T) {
	if Template("a.yaml.j2", "a: \"{{ b }}\"\n") != "a Jinja template" || Template("a.yaml.j2", "a: b\n") != "" {
		t.Error("a .j2 file is a template exactly where it has a tag")
	}
}

func TestOnlyTagsThatYAMLCannotReadAreActions(t *testing.T) {
	for text, want := range map[string]int{
		"a: {{ b }}\n":                  1,
		"<% if a %>\nb: c\n<% end %>\n": 2,
		"a: <%= b %>\n":                 0,
		"a: #@ b\n c: [\n":              0,
	} {
		got := len(Actions(text))
		if got != want {
			t.Errorf("%q has %d actions, want %d", text, got, want)
		}
	}
}

func TestEncryptedFilesAreKnownEvenWhenBroken(t *testing.T) {
	const value = Ciphertext + "data:AAAA,type:str]"
	for text, want := range map[string]bool{
		"a: b\nsops:\n  mac: " + value + "\n":                 true,
		"a: [\nsop\n  mac: " + value + "\n":                   true,
		"a: b\nsops:\n  enc: |\n    c\n    mac: " + value:     true,
		`{"a":"b","sops":{"mac":"` + value + `"}}`:            true,
		"a: |\n  sops:\n    mac: " + value + "\n":             false,
		`a: '{"sops":{"mac":"` + value + `"}}'`:               false,
		"a: " + value + "\n# sops:\n#   mac: " + value + "\n": false,
		"sops:\n  enabled: true\n":                            false,
	} {
		if IsEncrypted(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
