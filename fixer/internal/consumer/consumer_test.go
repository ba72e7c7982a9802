package consumer

import (
	"testing"

	"github.com/yamend/yamend/model"
)

func TestEveryPublicConsumerHasOneRow(t *testing.T) {
	for _, name := range model.Consumers() {
		if Named(name).Name != name || len(Named(name).Signatures) == 0 {
			t.Errorf("%s has no row, or no signature", name)
		}
	}
	if len(table) != len(model.Consumers())+len(OwnFileReaders()) {
		t.Errorf("%d rows for %d consumers", len(table), len(model.Consumers()))
	}
}
