// Package verify asks the installed consumer about a private copy of a file. Nothing here runs unless the user asks.
package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// TimeLimit is how long a consumer may take.
const TimeLimit = time.Minute

// ErrNoConsumer reports a file that no consumer reads by itself, or only when it starts for good.
var ErrNoConsumer = errors.New("no consumer can try this file by itself, so there is nobody to ask")

// Answer is a consumer's word.
type Answer struct {
	Command  string
	Accepted bool
	// Surprising is true where the consumer refuses a file in which yamend found no error.
	Surprising bool
	// Output is its complaint, or its warnings.
	Output string
	// Line is the line of the file that the complaint is about, or 0.
	Line int
}

// Summary says the answer in one line.
func (a *Answer) Summary() string {
	switch {
	case a.Accepted:
		return "`" + a.Command + "` accepts it"
	case a.Surprising:
		return "`" + a.Command + "` refuses it, although yamend found no error"
	}
	return "`" + a.Command + "` refuses it"
}

// question is a command to run in a prepared folder.
type question struct {
	name   string
	argv   []string
	folder string
	stdin  string
}

// Ask runs the file's consumer on a copy of its text, with a time limit and no shell.
// Where the consumer reads other files too, those that are unsaved stand in for the ones on disk.
func Ask(ctx context.Context, report *fixer.Report, unsaved ...model.File) (*Answer, error) {
	root, err := os.MkdirTemp("", "yamend-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	q, err := prepare(report, &workspace{root: root, unsaved: unsaved})
	if err != nil {
		return nil, err
	}
	accepted, output, err := q.run(ctx)
	isTooOld := strings.Contains(output, "unknown flag: --config") || strings.Contains(output, "invalid subcommand")
	if err == nil && q.argv[0] == "kubeadm" && isTooOld {
		q.name = "kubeadm config images list"
		q.argv = []string{"kubeadm", "config", "images", "list", "--config", copyName} // before 1.28
		accepted, output, err = q.run(ctx)
	}
	if err != nil {
		return nil, err
	}
	output = strings.ReplaceAll(strings.ReplaceAll(output, q.folder+string(filepath.Separator), ""), root, "")
	output = strings.TrimSpace(strings.ReplaceAll(output, copyName, filepath.Base(report.File.Path)))
	for _, sign := range unreachable {
		if !accepted && strings.Contains(output, sign) {
			const quoted = 300
			end := strings.Fields(output[max(0, len(output)-quoted):])
			return nil, fmt.Errorf("`%s` could not judge the file: %s", q.name, strings.Join(end, " "))
		}
	}
	if accepted && kubeadmPassesOver(report) {
		return nil, errUpgradeUnread
	}
	answer := &Answer{
		Command:    q.name,
		Accepted:   accepted,
		Surprising: !accepted && report.Count(model.Error) == 0,
		Output:     output,
	}
	if !accepted {
		complaint := fixer.Recognise(output)
		answer.Line = complaint.Locate(report)
		findings, matching := complaint.Rank(report)
		if matching > 0 {
			answer.Line = findings[0].Line
		}
	}
	return answer, nil
}

// unreachable holds the signs that a tool never got as far as the file.
var unreachable = []string{
	"connection refused", "was refused", "Unable to connect to the server", "failed to download openapi",
	"no configuration has been provided",
	"must be logged in", "terraform init", "missing in charts/ directory",
}

func (q question) run(ctx context.Context) (accepted bool, output string, err error) {
	program, err := exec.LookPath(q.argv[0])
	if err != nil {
		return false, "", fmt.Errorf("%s is not on the PATH, so it cannot be asked", q.argv[0])
	}
	ctx, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	command := exec.CommandContext(ctx, program, q.argv[1:]...)
	var complaints capped
	command.Dir = q.folder
	command.Stdin = strings.NewReader(q.stdin)
	command.Stderr = &complaints
	command.WaitDelay = time.Second
	command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1") // or Terraform asks its makers for updates
	err = command.Run()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return false, "", fmt.Errorf("`%s` gave no answer: %w", q.name, ctx.Err())
	case err != nil && !errors.As(err, &exit):
		return false, "", fmt.Errorf("`%s` did not run: %w", q.name, err)
	}
	return err == nil, complaints.text.String(), nil
}

// capped keeps the start of what is written to it.
type capped struct{ text strings.Builder }

func (c *capped) Write(data []byte) (int, error) {
	const most = 16 << 10
	c.text.Write(data[:min(len(data), most-c.text.Len())])
	return len(data), nil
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
