package report

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/ui/internal/display"
)

// jsonVersion changes only if a field changes its meaning. Fields may be added within a version.
const jsonVersion = 1

type jsonFormat struct{ Options }

type jsonFile struct {
	Path      string         `json:"path"`
	Target    jsonTarget     `json:"target"`
	Status    string         `json:"status"`
	Documents []jsonDocument `json:"documents"`
	Findings  []jsonFinding  `json:"findings"`
	Unreached []jsonLines    `json:"unreached,omitempty"`
	Verified  *jsonAnswer    `json:"verified,omitempty"`
}

type jsonTarget struct {
	Consumer string `json:"consumer,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
}

type jsonDocument struct {
	Line       int    `json:"line"`
	EndLine    int    `json:"endLine"`
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Name       string `json:"name,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Source     string `json:"source,omitempty"`
	Status     string `json:"status"`
	Unchecked  string `json:"unchecked,omitempty"`
}

type jsonFinding struct {
	Rule      string        `json:"rule"`
	Severity  string        `json:"severity"`
	Document  int           `json:"document"`
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"endLine"`
	EndColumn int           `json:"endColumn"`
	Message   string        `json:"message"`
	Help      string        `json:"help,omitempty"`
	Affects   jsonTarget    `json:"affects"`
	Refused   bool          `json:"refused"`
	Says      string        `json:"says,omitempty"`
	Fixes     []jsonFix     `json:"fixes"`
	Joint     *jsonJoint    `json:"jointFix,omitempty"`
	Built     *jsonBuilt    `json:"built,omitempty"`
	Related   []jsonRelated `json:"related,omitempty"`
}

type jsonLines struct {
	Line    int `json:"line"`
	EndLine int `json:"endLine"`
}

type jsonBuilt struct {
	Name  string   `json:"name"`
	Line  int      `json:"line"`
	Lines []string `json:"lines"`
}

type jsonRelated struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type jsonFix struct {
	ID      int        `json:"id"`
	Title   string     `json:"title"`
	Safety  string     `json:"safety"`
	Remarks []string   `json:"remarks,omitempty"`
	Edits   []jsonEdit `json:"edits,omitempty"`
	Recode  bool       `json:"recode,omitempty"`
	Hidden  bool       `json:"hidden,omitempty"`
}

type jsonJoint struct {
	Title   string          `json:"title"`
	Remarks []string        `json:"remarks,omitempty"`
	Files   []jsonFileEdits `json:"files"`
}

type jsonFileEdits struct {
	Path   string     `json:"path"`
	IsNew  bool       `json:"new,omitempty"`
	Edits  []jsonEdit `json:"edits,omitempty"`
	Hidden bool       `json:"hidden,omitempty"`
}

type jsonEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

type jsonAnswer struct {
	Command  string `json:"command"`
	Accepted bool   `json:"accepted"`
	Line     int    `json:"line,omitempty"`
	Output   string `json:"output"`
}

func targetOf(target model.Target) jsonTarget {
	if target.To == 0 {
		return jsonTarget{Consumer: string(target.Consumer)}
	}
	return jsonTarget{string(target.Consumer), target.From.String(), target.To.String()}
}

func (j jsonFormat) Join(w io.Writer, files []string) error {
	return array(w, fmt.Sprintf(`{"version":%d,"files":[`, jsonVersion), files, "]}")
}

func (j jsonFormat) File(file *File) string {
	out := jsonFile{Path: file.File.Path, Target: targetOf(file.Target), Status: file.Status().String(), Findings: []jsonFinding{}}
	for i := range file.Documents {
		d := j.document(file, i)
		out.Documents = append(out.Documents, jsonDocument{d.Line, d.EndLine, d.APIVersion, d.Kind, d.Name, d.Namespace, d.Source, d.Status.String(), d.Unchecked})
	}
	for _, run := range file.Unreached {
		out.Unreached = append(out.Unreached, jsonLines{run.First, run.Last})
	}
	ids := map[*model.Fix]int{}
	for _, f := range file.Shown {
		out.Findings = append(out.Findings, j.finding(file, f, ids))
	}
	if answer := file.Answer; answer != nil {
		out.Verified = &jsonAnswer{answer.Command, answer.Accepted, answer.Line, j.answer(file)}
	}
	return encode(out)
}

func (j jsonFormat) finding(file *File, f model.Finding, ids map[*model.Fix]int) jsonFinding {
	out := jsonFinding{
		Rule:      f.Rule,
		Severity:  f.Severity.String(),
		Document:  f.Document,
		Line:      f.Line,
		Column:    f.Column,
		EndLine:   f.EndLine,
		EndColumn: f.EndColumn,
		Message:   j.mask(file, f, f.Message),
		Help:      j.mask(file, f, f.Help),
		Affects:   targetOf(f.Affects),
		Refused:   f.Refused,
		Says:      j.mask(file, f, f.Says),
		Fixes:     []jsonFix{},
	}
	for _, fix := range f.Fixes {
		out.Fixes = append(out.Fixes, j.fix(file, f, fix, ids))
	}
	if f.Joint != nil {
		out.Joint = j.joint(file, f)
	}
	if f.Built != nil {
		out.Built = j.built(file, f)
	}
	for _, other := range f.Related {
		out.Related = append(out.Related, jsonRelated{other.Path, other.Line, j.mask(file, f, other.Message)})
	}
	return out
}

// joint hides all the edits if those of any file show a secret, so that nobody makes a part of them.
func (j jsonFormat) joint(file *File, f model.Finding) *jsonJoint {
	out := &jsonJoint{Title: j.mask(file, f, f.Joint.Title)}
	for _, remark := range f.Joint.Remarks {
		out.Remarks = append(out.Remarks, j.mask(file, f, remark))
	}
	isHidden := !j.ShowSecrets && slices.ContainsFunc(f.Joint.Files, func(part model.FileEdits) bool {
		if part.IsNew {
			return false
		}
		other, err := file.Workspace().Check(context.Background(), part.Path)
		return err != nil || display.NewSource(other).Reveals(&model.Fix{Edits: part.Edits})
	})
	for _, part := range f.Joint.Files {
		each := jsonFileEdits{Path: part.Path, IsNew: part.IsNew, Hidden: isHidden}
		for _, edit := range part.Edits {
			if !isHidden {
				each.Edits = append(each.Edits, jsonEdit{edit.Start, edit.End, edit.Text})
			}
		}
		out.Files = append(out.Files, each)
	}
	return out
}

func (j jsonFormat) built(file *File, f model.Finding) *jsonBuilt {
	lines := file.lines().BuiltLines(f, 0, j.ShowSecrets)
	if lines == nil {
		return nil
	}
	out := &jsonBuilt{Name: f.Built.Name, Line: lines[0].Number}
	for _, line := range lines {
		out.Lines = append(out.Lines, line.Text)
	}
	return out
}

// fix writes the edits only the first time, since a thousand findings may share one fix.
func (j jsonFormat) fix(file *File, f model.Finding, fix *model.Fix, ids map[*model.Fix]int) jsonFix {
	out := jsonFix{ID: ids[fix], Title: j.mask(file, f, fix.Title), Safety: display.Safety(fix), Recode: fix.Recode}
	for _, remark := range fix.Remarks {
		out.Remarks = append(out.Remarks, j.mask(file, f, remark))
	}
	if out.ID > 0 {
		return out
	}
	out.ID = len(ids) + 1
	ids[fix] = out.ID
	if out.Hidden = !j.ShowSecrets && file.lines().Reveals(fix); !out.Hidden {
		for _, edit := range fix.Edits {
			out.Edits = append(out.Edits, jsonEdit{edit.Start, edit.End, edit.Text})
		}
	}
	return out
}
