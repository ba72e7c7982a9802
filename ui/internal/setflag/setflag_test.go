package setflag

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestValuesAreReadAsHelmReadsThem(t *testing.T) {
	for given, want := range map[string]string{
		"a.b=1,a.c=TRUE,d=null":          `{"a":{"b":1,"c":true},"d":null}`,
		"zip=01234,ratio=1.5,empty=":     `{"empty":"","ratio":"1.5","zip":"01234"}`,
		"hosts={a,2},next=x=y":           `{"hosts":["a",2],"next":"x=y"}`,
		"env[1].name=MODE":               `{"env":[null,{"name":"MODE"}]}`,
		`labels.example\.com/tier=a\,b`:  `{"labels":{"example.com/tier":"a,b"}}`,
		"grid[0][1]=x":                   `{"grid":[[null,"x"]]}`,
		"a=1,b,c=2":                      `key "b" has no value`,
		"a[x]=1":                         `needs an index`,
		strings.Repeat("a.", 40) + "b=1": `nested more than 30 deep`,
	} {
		values, err := Parse([]string{given})
		got, _ := json.Marshal(values)
		if string(got) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gives %s and %v, want %s", given, got, err, want)
		}
	}
}
