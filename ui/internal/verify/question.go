package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// question is a command to run in a prepared folder.
type question struct {
	name string
	argv []string
	// folder is "" for the user's own working folder.
	folder string
	stdin  string
	// copy is where the file's text stands.
	copy string
}

// reply is what came of a question.
type reply struct {
	accepted bool
	// output is what the tool wrote to standard error.
	output string
}

func (r reply) refusesWith(words string) bool {
	return !r.accepted && strings.Contains(r.output, words)
}

func (q question) run(ctx context.Context) (reply, error) {
	program, err := exec.LookPath(q.argv[0])
	if err != nil {
		return reply{}, fmt.Errorf("%s is not on the PATH, so it cannot be asked", q.argv[0])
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
		return reply{}, fmt.Errorf("`%s` gave no answer: %w", q.name, ctx.Err())
	case err != nil && !errors.As(err, &exit):
		return reply{}, fmt.Errorf("`%s` did not run: %w", q.name, err)
	}
	return reply{accepted: err == nil, output: complaints.text.String()}, nil
}

// mustRead fails where a tool that has accepted a project never read the file. Only the tool knows what its ignore
// files, conditions and overrides leave out. So it is asked again, with the copy made into text that nothing parses.
func (q question) mustRead(ctx context.Context, m *mirror) error {
	m.write(q.copy, []byte("{{ ]\n"))
	if m.err != nil {
		return m.err
	}
	spoilt, err := q.run(ctx)
	if spoilt.accepted {
		return q.cannotVouch("it does not read the file")
	}
	return err
}

func (q question) cannotVouch(why string) error {
	return fmt.Errorf("`%s` %w: %s", q.name, ErrCannotJudge, why)
}

// capped keeps the start of what is written to it.
type capped struct{ text strings.Builder }

func (c *capped) Write(data []byte) (int, error) {
	const most = 16 << 10
	c.text.Write(data[:min(len(data), most-c.text.Len())])
	return len(data), nil
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
