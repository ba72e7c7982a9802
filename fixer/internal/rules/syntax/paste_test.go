package syntax

import (
	"testing"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/rule"
)

func TestTextThatOnlyLooksLikeAWrapperIsLeftAlone(t *testing.T) {
	const script = "apiVersion: v1\nkind: ConfigMap\ndata:\n  run.sh: |\n    set -e\n"
	for name, text := range map[string]string{
		"a command within a script":     script + "kubectl get pods\n    echo done\n",
		"a script's last command":       script + "kubectl get pods\n",
		"a command before the next key": script + "helm list\n  mode: fast\n",
		"a script's own EOF":            script + "    cat <<EOF\n    hello\nEOF\n",
		"a script at the margin":        script + "cat <<EOF\nmode: fast\nEOF\n",
		"a page's opening fence":        script + "```sh\n    ls\n    ```\n",
		"a page's closing fence":        script + "    ```sh\n    ls\n```\n",
		"a page's prompt":               script + "$ ls\n",
		"a page's bullet":               script + "+ one\n    + two\n",
		"a fence within quotes":         "text: \"one\n```\n  two\"\n",
		"a key like a prompt":           "mode: fast\n$ : dollar\n",
		"nothing but a command":         "kubectl get pods\n",
	} {
		file := &rule.Text{Context: &rule.Context{Setting: classify.Setting{Manifest: true}}, Text: text}
		findPastedSurroundings(file)
		for _, problem := range file.Take() {
			t.Errorf("%s: %s", name, problem.Message)
		}
	}
}
