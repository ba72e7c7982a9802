package node

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnknownCapability finds a capability that Linux does not have.
var UnknownCapability = &rule.Rule{
	Name:    "unknown-capability",
	Summary: "A container adds or drops a capability that Linux does not have.",
	Explanation: "The API server takes any name. The container then runs without the capability that it needs, " +
		"or with one that was meant to be dropped, or its runtime refuses it. The fix writes the nearest name.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl)},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Container + `    securityContext:
      capabilities:
        add: [NET_ADMN]
`,
		Was:     "NET_ADMN",
		Becomes: "NET_ADMIN",
	},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.MapsOf("Capabilities"), Visit: findUnknownCapabilities}},
	SelfContained: true,
}

// capabilities are those of Linux 5.9 and later, and the word for all of them.
var capabilities = strings.Fields(`ALL
	AUDIT_CONTROL AUDIT_READ AUDIT_WRITE BLOCK_SUSPEND BPF CHECKPOINT_RESTORE CHOWN DAC_OVERRIDE DAC_READ_SEARCH
	FOWNER FSETID IPC_LOCK IPC_OWNER KILL LEASE LINUX_IMMUTABLE MAC_ADMIN MAC_OVERRIDE MKNOD NET_ADMIN
	NET_BIND_SERVICE NET_BROADCAST NET_RAW PERFMON SETFCAP SETGID SETPCAP SETUID SYSLOG SYS_ADMIN SYS_BOOT
	SYS_CHROOT SYS_MODULE SYS_NICE SYS_PACCT SYS_PTRACE SYS_RAWIO SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG WAKE_ALARM`)

func findUnknownCapabilities(d *rule.Document, set *tree.Node) {
	for _, list := range []string{"add", "drop"} {
		for n := range d.Strings(set, list) {
			// Runtimes take any case, and some of them the prefix too.
			name := strings.TrimPrefix(strings.ToUpper(n.Value), "CAP_")
			if slices.Contains(capabilities, name) || isFilledInLater(name) {
				continue
			}
			problem := rule.Problem{
				Span:    d.Place(n),
				Message: "Linux has no capability " + rule.Show(n.Value),
				Askable: true,
			}
			problem.Fixes = rule.OfferValues(d, n, spell.Near(name, capabilities)...)
			d.Report(problem)
		}
	}
}
