package constraints

import (
	"github.com/yamend/yamend/fixer/internal/names"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// deviceRequestCheck finds a claim's reference to a request that it lacks. It belongs to the rule dangling-name.
// No row can say this, since a reference may join the names of a request and of one of its alternatives.
var deviceRequestCheck = rule.ValueCheck{Of: rule.MapsOf("DeviceClaim"), Visit: checkDeviceRequests}

func checkDeviceRequests(d *rule.Document, claim *tree.Node) {
	if d.Partial {
		return
	}
	exists := map[string]bool{}
	for _, request := range d.Need(claim, "requests").Items() {
		name := d.Need(request, "name").Text()
		if !names.Label.Allows(name) || exists[name] {
			return // a row reports that name, and it may be the one that is sought
		}
		exists[name] = true
		for _, alternative := range d.Need(request, "firstAvailable").Items() {
			exists[name+"/"+d.Need(alternative, "name").Text()] = true
		}
	}
	for _, list := range []string{"constraints", "config"} {
		for n := range d.Strings(claim, list, "requests") {
			if !exists[n.Value] {
				d.Report(rule.Problem{
					Span:    d.Place(n),
					Message: "there is no request " + rule.Show(n.Value),
					Help:    "name one of `requests`, or one of its `firstAvailable` as `request/alternative`",
					Effects: []rule.Effect{rule.Rejects(model.Kubectl, "must be the name of a request in the claim")},
					Askable: true,
				})
			}
		}
	}
}
