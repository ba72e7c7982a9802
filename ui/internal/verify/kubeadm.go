package verify

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yamend/yamend/model"
)

// firstToValidateUpgrades is the first kubeadm whose `config validate` reads an UpgradeConfiguration.
const firstToValidateUpgrades = 136

// askKubeadm runs in the user's working folder, since a relative `kubeConfigPath` starts there.
func (in *inquiry) askKubeadm(ctx context.Context) (reply, error) {
	place := in.copyAlone("")
	q := question{name: "kubeadm config validate", argv: []string{"kubeadm", "config", "validate", "--config", place}}
	got, err := in.ask(ctx, q)
	if got.refusesWith("unknown flag: --config") || got.refusesWith("invalid subcommand") { // before 1.28
		q.name = "kubeadm config images list"
		q.argv = []string{"kubeadm", "config", "images", "list", "--config", place}
		if in.holds("JoinConfiguration") {
			return reply{}, q.cannotVouch("before 1.28, no command of kubeadm only validates a JoinConfiguration")
		}
		got, err = in.ask(ctx, q)
	}
	if got.refusesWith("kubeConfigPath") {
		// The file's owner may as well run kubeadm beside it.
		q.folder = filepath.Dir(in.File.Path)
		if beside, err := q.run(ctx); err == nil && !beside.refusesWith("kubeConfigPath") {
			got = beside
		}
	}
	if got.accepted && in.holds("UpgradeConfiguration") {
		if release, known := KubeadmRelease(); !known || release < firstToValidateUpgrades {
			return reply{}, q.cannotVouch("kubeadm validates an UpgradeConfiguration only from 1.36 on")
		}
	}
	return got, err
}

// holds reports whether the file has a document of a kind.
func (in *inquiry) holds(kind string) bool {
	return slices.ContainsFunc(in.Documents, func(d model.Document) bool { return d.Kind == kind })
}

// KubeadmRelease returns the release of the kubeadm on the PATH.
func KubeadmRelease() (model.Release, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, "kubeadm", "version", "-o", "short")
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err != nil {
		return 0, false
	}
	return model.ParseRelease(strings.TrimSpace(string(output)))
}
