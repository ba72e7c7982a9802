package fixer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yamend/yamend/fixer/internal/rules/sample"
)

func TestTheLastOfManyKubeadmDocumentsIsConverted(t *testing.T) {
	const timeout = "apiServer:\n  timeoutForControlPlane: 9m\n"
	oldCluster := strings.Replace(sample.Cluster, "v1beta4", "v1beta3", 1)
	for name, last := range map[string]string{
		"deprecated-api": oldCluster + timeout,
		"half-upgraded":  sample.Cluster + timeout,
	} {
		report := checkText(t, "kubeadm@1.34", sample.Init+strings.Repeat("---\n"+sample.Kubelet, 150)+"---\n"+last)
		if !strings.Contains(listFindings(report), name) {
			t.Errorf("no %s among:\n%s", name, listFindings(report))
		}
		fixed := mustFix(t, report, BestFixes).File.Text
		if !strings.HasPrefix(fixed, sample.Init+"timeouts:\n  controlPlaneComponentHealthCheck: 9m\n") {
			t.Errorf("%s: the timeout did not move to the first document:\n%.200s", name, fixed)
		}
	}
}

func TestARepeatedKeyOfALargeMapHasAFix(t *testing.T) {
	var text strings.Builder
	text.WriteString(sample.ConfigMap + "data:\n")
	for i := range 1500 {
		fmt.Fprintf(&text, "  key%d: a\n", i)
	}
	report := checkText(t, "kubectl@1.34", text.String()+"  key0: b\n")
	if strings.Count(mustFix(t, report, BestFixes).File.Text, "key0:") != 1 {
		t.Errorf("neither of the two was removed:\n%s", listFindings(report))
	}
}

func TestColoursFarIntoALineAreToldFromQuotedOnes(t *testing.T) {
	const bold = "\x1b[1m"
	start := "    args: [" + strings.Repeat("a, ", 500)
	coloured := bold + sample.Container + start + bold + `b, "` + bold + `c"]` + "\n"
	fixed := mustFix(t, checkText(t, "kubectl@1.34", coloured), SafeFixes).File.Text
	if strings.Contains(fixed, bold+"b") || !strings.Contains(fixed, bold+"c") {
		t.Errorf("only the colour within quotes should stay, but the line ends in %q", fixed[len(fixed)-30:])
	}
}
