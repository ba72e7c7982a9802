package index

import (
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/source"
)

// podID names a pod. Its zero value stands for no pod.
type podID struct{ namespace, name string }

// podFiles lists, for each pod, the files of one folder that define it, in the order of their names.
type podFiles map[podID][]string

// LastOtherPodFile returns the last file, other than the one being checked, from which a kubelet
// would load a pod in the same folder. It returns "" where there is none.
func (v *View) LastOtherPodFile(namespace, name string) string {
	last := func(x *Index) string {
		files := x.podFilesIn(path.Dir(v.name))[podID{namespace, name}]
		for _, file := range slices.Backward(files) {
			if file != v.name {
				return file
			}
		}
		return ""
	}
	return ask(v, question{"pod", namespace + "/" + name}, last, same)
}

// findPodFiles passes over the files whose names start with a dot, as a kubelet does.
func (x *Index) findPodFiles(folder string) podFiles {
	files := podFiles{}
	for _, name := range x.snapshot.List(folder) {
		if strings.HasPrefix(path.Base(name), ".") {
			continue
		}
		pod := x.podIn(name)
		if pod.name != "" {
			files[pod] = append(files[pod], name)
		}
	}
	return files
}

// podIn names the pod in a file's first document, which is the only one that a kubelet reads.
func (x *Index) podIn(name string) podID {
	text := x.text(name)
	return x.pods.of(name, text, func(podID) podID {
		root := firstRoot(text)
		if root.Get("kind").Text() != "Pod" {
			return podID{}
		}
		metadata := root.Get("metadata")
		return podID{metadata.Get("namespace").Text(), metadata.Get("name").Text()}
	})
}

// HoldsStaticPods reports whether the file's folder is one that a kubelet runs pods from.
func (v *View) HoldsStaticPods() bool {
	folder := path.Dir(v.name)
	if path.Base(folder) != "manifests" {
		return false
	}
	isUsualPlace := path.Base(path.Dir(folder)) == "kubernetes"
	return isUsualPlace || v.Stat(path.Join(folder, "kube-apiserver.yaml")) != source.Missing
}
