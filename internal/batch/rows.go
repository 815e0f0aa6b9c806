package batch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/journal"
	"github.com/flow-lsp/flow-lsp/internal/project"
	"github.com/flow-lsp/flow-lsp/internal/rows"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

// Rows is one flow or runbook, to run for each row of a file.
type Rows struct {
	Options
	Data string
	// Journal names the file of what became of each row, in place of the one under .flow.
	Journal string
	// Resume goes on from the journal. So does any Rerun but that of all rows.
	Resume bool
	Rerun  Rerun
	// Results receives each row's Outcome as a line of JSON, in row order.
	Results io.Writer
}

// Tally accounts for each of the shard's rows once.
type Tally struct {
	// PassedEarlier are among the Passed.
	Passed, PassedEarlier, NotStarted int
	Failed, CutOff                    []Job
}

// IsEmpty reports whether no row has a result. The tally may be nil.
func (t *Tally) IsEmpty() bool { return t == nil || t.Passed+len(t.Failed)+len(t.CutOff) == 0 }

// plannedRow is the little that is kept in memory of every row.
type plannedRow struct {
	Job
	key string
	// isDue means that the row is to be run now, and hasEnded that it was.
	isDue, hasEnded bool
}

// rowRun is a Rows that is ready to run.
type rowRun struct {
	*crew
	*input
	journal *journal.Journal
	results *results
	person  *person
}

// Run checks every row, and then runs those that are due. If its error comes with no tally, nothing was run.
func (r Rows) Run(ctx context.Context) (*Tally, error) {
	c, err := newCrew(r.Options)
	if err != nil {
		return nil, err
	}
	in, err := r.open(ctx, c.secrets)
	if err != nil {
		return nil, err
	}
	defer in.file.Close()
	plan, err := in.check(ctx, c, r.Data)
	if err != nil {
		return nil, err
	}
	kept, err := r.openJournal(in.project)
	if err != nil {
		return nil, err
	}
	defer kept.Close()
	if err := r.schedule(plan, kept); err != nil {
		return nil, err
	}

	run := rowRun{c, in, kept, newResults(r.Results, plan, kept, r.Shard), newPerson()}
	run.request.OutDir = cmp.Or(r.Request.OutDir, in.project.NewRunDir())
	if err := run.results.flush(); err != nil {
		return nil, err
	}
	due := func(yield func(rows.Row) bool) {
		for row, err := range in.file.All() {
			if err != nil {
				run.giveUp(err)
				return
			}
			if run.results.row(row.Number).isDue && !yield(row) {
				return
			}
		}
	}
	trouble := work(ctx, run.crew, due, func(row rows.Row) {
		if err := run.do(ctx, row); err != nil {
			run.giveUp(err)
		}
	})
	tally, err := run.results.finish()
	return tally, cmp.Or(trouble, err)
}

// do runs a row and records its end. Its error is one that the next row would meet too.
func (r rowRun) do(ctx context.Context, row rows.Row) error {
	planned := r.results.row(row.Number)
	request := r.request
	request.OutDir = filepath.Join(request.OutDir, fmt.Sprint("row-", row.Number))
	params, err := r.paramsOf(row)
	if err != nil {
		return err
	}
	request.Params = value.JSON(params)
	r.person.share(&request, planned.Job)

	r.Watcher.Started(planned.Job)
	var hasBegun bool
	var unrecorded error
	report, lostBrowser := r.run(ctx, planned.Job, request, func() error {
		unrecorded = r.journal.Start(planned.key)
		hasBegun = unrecorded == nil
		return unrecorded
	})
	switch {
	case unrecorded != nil:
		return errUnrecorded(unrecorded)
	case !hasBegun && report.Refused():
		return Refusal{report}
	case !hasBegun && report.Status == exec.Cancelled:
		return nil
	}

	outcome, state := Outcome{Job: planned.Job, Report: *report}, journal.Failed
	switch {
	case report.Status == exec.Passed:
		state = journal.Passed
	case hasBegun && (report.Status == exec.Cancelled || lostBrowser || hasCode(report, fault.Internal)):
		state, outcome.CutOff = journal.CutOff, true
	}
	if report.Status == exec.Cancelled {
		r.isStopped.Store(true) // A person who aborts at a confirmation means all rows.
	}
	unrecorded = r.journal.End(planned.key, state, report)
	r.ended(outcome)
	if unrecorded != nil {
		return fmt.Errorf("%s %s, but %w", planned.Job, report.Status, errUnrecorded(unrecorded))
	}
	return r.results.ended(row.Number)
}

func errUnrecorded(err error) error {
	return fmt.Errorf("the journal cannot be written: %w", project.Cause(err))
}
