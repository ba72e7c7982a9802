package main

import (
	"os"
	"os/exec"
	"path/filepath"
)

// install returns the path of one of a release's programs, fetching the package if need be.
func (p pin) install(program, folder string) string {
	prefix := filepath.Join(folder, "kubernetes-server-"+p.binary)
	path := filepath.Join(prefix, "bin", program)
	_, err := os.Stat(path)
	if err != nil {
		pinned := "kubernetes-server=" + p.binary
		must(exec.Command("micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", pinned).Run())
	}
	return path
}

// help returns what a program says to some arguments and `--help`. It gets no network, and little time.
func help(path string, arguments ...string) string {
	command := exec.Command("unshare", "-n", "timeout", "5", path)
	command.Args = append(append(command.Args, arguments...), "--help")
	output, err := command.CombinedOutput()
	if len(output) == 0 {
		must(err) // a refusal is an answer, but silence is not
	}
	return string(output)
}
