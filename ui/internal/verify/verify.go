// Package verify asks the installed consumer about a private copy of a file. Nothing here runs unless the user asks.
//
// The copy is the project as its owner would build it. Each consumer has a file here, which prepares that
// and reads the reply.
package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/model"
)

// TimeLimit is how long a consumer may take.
const TimeLimit = time.Minute

var (
	// ErrNoConsumer reports a file that no consumer reads by itself, or only when it starts for good.
	ErrNoConsumer = errors.New("no consumer can try this file by itself, so there is nobody to ask")
	// ErrCannotJudge reports a sound tool whose answer says nothing of the file.
	ErrCannotJudge = errors.New("cannot vouch for the file")
)

// copyName is the name of a file that is asked about alone. The user's own name never reaches a command line.
const copyName = "yamend-copy.yaml"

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

	// onlyLocals is true for Terraform code, of which nothing else is evaluated.
	onlyLocals bool
}

// Summary says the answer in one line.
func (a *Answer) Summary() string {
	switch {
	case a.Accepted && a.onlyLocals:
		return "`" + a.Command + "` accepts its syntax and its locals"
	case a.Accepted:
		return "`" + a.Command + "` accepts it"
	case a.Surprising:
		return "`" + a.Command + "` refuses it, although yamend found no error"
	}
	return "`" + a.Command + "` refuses it"
}

// inquiry is one file that is being asked about.
type inquiry struct {
	*fixer.Report
	recipe  fixer.Recipe
	unsaved []model.File
	mirror  *mirror
	// question is the one that was asked last.
	question question
}

// Ask runs the file's consumer on a copy of its text, with a time limit and no shell.
// Where the consumer reads other files too, those that are unsaved stand in for the ones on disk.
func Ask(ctx context.Context, report *fixer.Report, unsaved ...model.File) (*Answer, error) {
	ask := askers[report.Target.Consumer]
	if ask == nil {
		return nil, ErrNoConsumer
	}
	m, err := newMirror()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(m.root)
	in := &inquiry{Report: report, recipe: report.Recipe(), unsaved: unsaved, mirror: m}
	got, err := ask(in, ctx)
	if err != nil {
		return nil, err
	}
	return in.answer(got)
}

var askers = map[model.Consumer]func(*inquiry, context.Context) (reply, error){
	model.Kubeadm:        (*inquiry).askKubeadm,
	model.Kubectl:        (*inquiry).askKubectl,
	model.Kustomize:      (*inquiry).askKustomize,
	model.Helm:           (*inquiry).askHelm,
	model.Terraform:      (*inquiry).askTerraform,
	model.TerraformSplit: (*inquiry).askTerraform,
}

// ask runs a question, unless the copy could not be made.
func (in *inquiry) ask(ctx context.Context, q question) (reply, error) {
	in.question = q
	if in.mirror.err != nil {
		return reply{}, in.mirror.err
	}
	return q.run(ctx)
}

// copyAlone writes the file's text under copyName, in a folder of the mirror, and returns its path.
func (in *inquiry) copyAlone(folder string) string {
	place := filepath.Join(in.mirror.root, folder, copyName)
	in.mirror.write(place, in.File.Bytes())
	return place
}

// copyProject copies the folders of some files, as those files now are, and returns the place of the file itself.
func (in *inquiry) copyProject(files ...string) string {
	for _, path := range files {
		in.mirror.add(filepath.Dir(path))
	}
	in.mirror.layOverCopies(in.unsaved)
	in.mirror.layOver(in.File)
	return in.mirror.place(in.File.Path)
}

// unreachable holds the signs that a tool never got as far as the file.
var unreachable = []string{
	"connection refused", "was refused", "Unable to connect to the server", "failed to download openapi",
	"no configuration has been provided", "must be logged in",
	"terraform init", "tofu init", "missing in charts/ directory", "Could not resolve host",
}

// answer puts a reply into the user's terms.
func (in *inquiry) answer(got reply) (*Answer, error) {
	output := in.withOwnPaths(got.output)
	for _, sign := range unreachable {
		if got.refusesWith(sign) {
			const quoted = 300
			end := strings.Fields(output[max(0, len(output)-quoted):])
			return nil, fmt.Errorf("`%s` could not judge the file: %s", in.question.name, strings.Join(end, " "))
		}
	}
	answer := &Answer{
		Command:    in.question.name,
		Accepted:   got.accepted,
		Surprising: !got.accepted && in.Count(model.Error) == 0,
		Output:     output,
		onlyLocals: in.isTerraformCode(),
	}
	if !got.accepted {
		answer.Line = in.lineOf(output)
	}
	return answer, nil
}

// withOwnPaths takes the mirror out of the paths that a tool has printed.
func (in *inquiry) withOwnPaths(output string) string {
	const separator = string(filepath.Separator)
	if in.question.folder != "" {
		output = strings.ReplaceAll(output, in.question.folder+separator, "")
	}
	output = strings.ReplaceAll(output, in.mirror.placeOfResolved(""), "")
	output = strings.ReplaceAll(output, in.mirror.root+separator, "")
	return strings.TrimSpace(strings.ReplaceAll(output, copyName, filepath.Base(in.File.Path)))
}

// lineOf returns the line of the file that a complaint is about, or 0.
func (in *inquiry) lineOf(output string) int {
	complaint := fixer.Recognise(output)
	findings, matching := complaint.Rank(in.Report)
	if matching > 0 {
		return findings[0].Line
	}
	name := filepath.Base(in.File.Path)
	isProject := in.recipe.Start != "" || in.isTerraformCode()
	// Helm gives a template's own line as `NAME:LINE`. Any other is a line of what it has rendered.
	isRendered := in.Target.Consumer == model.Helm && !strings.Contains(output, fmt.Sprintf("%s:%d", name, complaint.Line))
	if isRendered || isProject && !strings.Contains(output, name) {
		return 0
	}
	return complaint.Locate(in.Report)
}
