package secret

import (
	"strings"
	"testing"
)

func TestCredentialsThatAreHandedOnAreHidden(t *testing.T) {
	const (
		plugin  = "kind: Config\nusers:\n- name: login\n  user:\n    exec:\n"
		kubelet = "apiVersion: kubelet.config.k8s.io/v1\n"
	)
	for _, text := range []string{
		plugin + "      args:\n      - --oidc-client-secret=hunter2\n      - shown\n",
		plugin + "      args:\n      - --client-secret\n      - hunter2\n      - shown\n",
		plugin + "      args: [--client-secret, hunter2, shown]\n",
		plugin + "      env:\n      - name: AWS_SECRET_ACCESS_KEY\n        value: hunter2\n" +
			"      - name: AWS_PROFILE\n        value: shown\n",
		kubelet + "providers:\n- env: [{name: REGISTRY_TOKEN, value: hunter2}, {name: REGION, value: shown}]\n",
		kubelet + "staticPodURLHeader:\n  Authorization: [Bearer hunter2abc]\nstaticPodURL: shown\n",
		"kind: Config\nclusters:\n- cluster:\n    proxy-url: http://shown:hunter2@proxy:3128\n",
		`{"current-context":"shown","users":[{"user":{"config":{"refresh-token":"hunter2"}}}]}`,
	} {
		got := hide(text, Find(text, []int{0}).spans)
		if strings.Contains(got, "hunter2") || !strings.Contains(got, "shown") {
			t.Errorf("%s\ngave:\n%s", text, got)
		}
	}
}
