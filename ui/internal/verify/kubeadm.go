package verify

import (
	"errors"
	"slices"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// firstToValidateUpgrades is the first kubeadm whose `config validate` reads an UpgradeConfiguration.
const firstToValidateUpgrades = 136

var errUpgradeUnread = errors.New("kubeadm validates an UpgradeConfiguration only from 1.36 on, " +
	"so this one cannot vouch for the file")

// kubeadmPassesOver reports whether the installed kubeadm accepts a file without reading all of its own kinds there.
func kubeadmPassesOver(report *fixer.Report) bool {
	isUpgrade := func(d model.Document) bool { return d.Kind == "UpgradeConfiguration" }
	if report.Target.Consumer != model.Kubeadm || !slices.ContainsFunc(report.Documents, isUpgrade) {
		return false
	}
	release, known := KubeadmRelease()
	return !known || release < firstToValidateUpgrades
}
