package batch

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/control"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/params"
	"github.com/flow-lsp/flow-lsp/internal/project"
	"github.com/flow-lsp/flow-lsp/internal/report"
	"github.com/flow-lsp/flow-lsp/internal/rows"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

// maxBadRows is how many of a data file's problems are named.
const maxBadRows = 50

// input is what the runs of all rows are made from.
type input struct {
	// request has the text, so that an edit during the batch does not reach its later rows.
	request exec.Request
	project *project.Project
	// common are the params that every row gets.
	common *value.Object
	file   *rows.File
}

// open checks the flow or the runbook, and opens the data file.
func (r Rows) open(ctx context.Context, secrets *value.Object) (_ *input, err error) {
	in := &input{request: r.Request}
	if text, err := project.ReadFile(r.Request.Path); err == nil {
		in.request.Text = &text
	}
	checking := control.With(ctx, control.Hooks{Batch: control.Batch{OnlyCheck: true}})
	if checked := exec.Run(checking, in.request, nil); checked.Error != nil {
		return nil, Refusal{checked}
	} else if in.request.Text == nil {
		return nil, fmt.Errorf("%s changed while it was being read", r.Request.Path)
	}
	in.project = (&project.Loader{ConfigPath: r.Request.Config}).For(r.Request.Path)

	in.request.ParamsFile = ""
	if in.common, err = params.Read(r.Request.ParamsFile, nil, ""); err != nil {
		return nil, err
	}
	given := slices.Collect(maps.Keys(r.Request.ParamTexts))
	for _, object := range []*value.Object{in.common, secrets} {
		for name := range object.All() {
			given = append(given, name)
		}
	}
	in.file, err = rows.Open(r.Data, rows.ParamsOf(r.Request.Path, *in.request.Text, in.project), given)
	return in, err
}

func (in *input) paramsOf(row rows.Row) (*value.Object, error) {
	fields := row.Params.Builder()
	for name, v := range in.common.All() {
		if err := fields.Set(name, v); err != nil {
			return nil, err
		}
	}
	return fields.Object(), nil
}

// check reads every row, of all shards, and names those that could not be run.
func (in *input) check(ctx context.Context, c *crew, name string) (plan []plannedRow, _ error) {
	var problems []string
	var bad int
	keys := keys{}
	for row, err := range in.file.All() {
		if !c.mayStart(ctx) {
			return nil, context.Canceled
		}
		if err == nil {
			err = in.misfit(row)
		}
		if err == nil {
			plan = append(plan, plannedRow{Job: Job{Row: row.Number, Line: row.Line}, key: keys.next(row.Params)})
		} else if bad++; bad <= maxBadRows {
			problems = append(problems, err.Error())
		}
	}
	if bad > 0 {
		if bad > maxBadRows {
			problems = append(problems, fmt.Sprintf("and %d more", bad-maxBadRows))
		}
		failure := fault.New(fault.InvalidParams, "nothing was run, as %s has %s", name, report.Count(bad, "problem"))
		failure.Hints = problems
		return nil, failure
	}
	for _, note := range in.file.Notes() {
		c.Watcher.Noted(note)
	}
	return plan, nil
}

func (in *input) misfit(row rows.Row) error {
	given, err := in.paramsOf(row)
	if err == nil {
		_, err = params.Complete(given, in.request.ParamTexts, in.project)
	}
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		err = errors.New(strings.Join(append([]string{failure.Message}, failure.Hints...), "; "))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", in.file.Place(row), err)
	}
	return nil
}

// keys names rows by what they hold, so that they are known again in a file that was sorted, added to or saved another way.
// It counts the rows of each content, since equal rows are still two jobs.
type keys map[[12]byte]int

func (k keys) next(row *value.Object) string {
	sorted, _ := json.Marshal(value.Plain(row)) // A value is always JSON.
	sum := sha256.Sum256(sorted)
	content := [12]byte(sum[:])
	k[content]++
	return fmt.Sprintf("%x-%d", content, k[content])
}

// contentOf is the part of a key that equal rows share.
func contentOf(key string) string {
	content, _, _ := strings.Cut(key, "-")
	return content
}
