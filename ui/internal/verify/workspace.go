package verify

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// copyName is the name of a file that is asked about alone. The user's own name never reaches a command line.
const copyName = "yamend-copy.yaml"

// workspace is a private folder that mirrors parts of the disk, so that relative paths still lead where they did.
type workspace struct {
	root    string
	unsaved []model.File
	copied  int64
	err     error
}

func prepare(report *fixer.Report, w *workspace) (question, error) {
	q := question{folder: w.root}
	file, owner := report.File, report.Owner
	alone := func(name, text string) { w.write(filepath.Join(w.root, name), []byte(text)) }
	consumer := report.Target.Consumer
	switch consumer {
	case "", model.APIServer, model.Scheduler, model.Kubelet, model.Client:
		return q, ErrNoConsumer
	case model.Kubeadm:
		q.name = "kubeadm config validate"
		q.argv = []string{"kubeadm", "config", "validate", "--config", copyName}
	case model.Kubectl:
		q.name = "kubectl apply --dry-run=server"
		q.argv = []string{"kubectl", "apply", "--dry-run=server", "-f", copyName}
	case model.Kustomize:
		q.name = "kustomize build"
		q.argv = []string{"kustomize", "build", "."}
		_, err := exec.LookPath("kustomize")
		if err != nil {
			_, err := exec.LookPath("kubectl")
			if err == nil {
				q.name = "kubectl kustomize"
				q.argv = []string{"kubectl", "kustomize", "."}
			}
		}
		if strings.HasPrefix(strings.ToLower(filepath.Base(file.Path)), "kustomization") {
			owner = file.Path
		}
		if owner != "" {
			return w.within(q, file, append([]string{owner}, report.Reached(owner)...))
		}
		alone("kustomization.yaml", "resources:\n- "+copyName+"\n")
	case model.Helm:
		q.name = "helm template"
		q.argv = []string{"helm", "template", "."}
		if filepath.Base(owner) == "Chart.yaml" {
			return w.within(q, file, []string{owner})
		}
		alone("Chart.yaml", "apiVersion: v2\nname: chart\nversion: 0.1.0\n")
		alone(filepath.Join("templates", copyName), string(file.Bytes()))
	default:
		q.name = "terraform console"
		q.argv = []string{"terraform", "console", "-no-color"}
		q.stdin = `jsonencode(yamldecode(file("` + copyName + `")))`
		if consumer == model.TerraformSplit {
			q.stdin = `jsonencode([for piece in split("\n---", file("` + copyName + `"))` +
				` : yamldecode(trimspace(piece))])`
		}
		if filepath.Ext(file.Path) == ".tf" {
			q.stdin = "[" + strings.Join(report.Locals(), ", ") + "]"
			return w.within(q, file, []string{file.Path})
		}
	}
	alone(copyName, string(file.Bytes()))
	return q, w.err
}

// within mirrors the folders of some files with the file's own text in its place, and asks in the first of them.
func (w *workspace) within(q question, file model.File, files []string) (question, error) {
	for _, path := range files {
		w.mirror(filepath.Dir(path))
	}
	for _, other := range w.unsaved {
		_, err := os.Stat(w.place(other.Path))
		if err == nil { // it lies in one of those folders
			w.write(w.place(other.Path), other.Bytes())
		}
	}
	w.write(w.place(file.Path), file.Bytes())
	q.folder = w.place(filepath.Dir(files[0]))
	return q, w.err
}

func (w *workspace) place(path string) string {
	absolute, err := filepath.Abs(path)
	w.err = cmp.Or(w.err, err)
	return filepath.Join(w.root, strings.TrimPrefix(absolute, filepath.VolumeName(absolute)))
}

func (w *workspace) write(path string, content []byte) {
	w.err = cmp.Or(w.err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
}

func (w *workspace) mirror(folder string) {
	const most = 256 << 20
	w.err = cmp.Or(w.err, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		holdsTheCopy := strings.HasPrefix(w.root, path+string(filepath.Separator)+"yamend-")
		isLeftOut := strings.HasPrefix(entry.Name(), ".") || holdsTheCopy
		if entry.IsDir() && path != folder && isLeftOut {
			return fs.SkipDir
		}
		info, err := os.Stat(path)
		_, done := os.Stat(w.place(path))
		if err != nil || !info.Mode().IsRegular() || done == nil {
			return nil //nolint:nilerr // a dangling link is the consumer's to report
		}
		w.copied += info.Size()
		if w.copied > most {
			return fmt.Errorf("%s holds more than %d MiB, too much to copy", folder, most>>20)
		}
		content, err := os.ReadFile(path)
		w.write(w.place(path), content)
		return err
	}))
}
