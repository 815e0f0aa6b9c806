package batch

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/journal"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

// results writes the rows' outcomes in order. They wait in the journal, so a slow row holds up no other and costs no memory.
type results struct {
	out     *json.Encoder
	journal *journal.Journal
	shard   Shard

	mu   sync.Mutex
	plan []plannedRow
	// next is the index of the first row that is not accounted for.
	next  int
	tally Tally
	// err is the first failure to read or write. The tally goes on after it.
	err error
}

func newResults(w io.Writer, plan []plannedRow, kept *journal.Journal, shard Shard) *results {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return &results{out: out, journal: kept, shard: shard, plan: plan}
}

func (r *results) row(number int) plannedRow {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.plan[number-1]
}

func (r *results) ended(number int) error {
	r.mu.Lock()
	r.plan[number-1].hasEnded = true
	r.mu.Unlock()
	return r.flush()
}

// flush writes the outcomes up to the first row that is still to end.
func (r *results) flush() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.next < len(r.plan) && (!r.plan[r.next].isDue || r.plan[r.next].hasEnded) {
		r.account()
	}
	return r.err
}

// finish writes the rest, once nothing is running.
func (r *results) finish() (*Tally, error) {
	for r.next < len(r.plan) {
		r.account()
	}
	return &r.tally, r.err
}

func (r *results) account() {
	row := r.plan[r.next]
	if r.next++; !r.shard.has(row.Row) {
		return
	}
	outcome := Outcome{Job: row.Job, Report: *emptyReport(exec.Cancelled, nil), Resumed: !row.hasEnded}
	switch r.journal.Row(row.key).State {
	case journal.NotStarted:
		r.tally.NotStarted++
		return
	case journal.Passed:
		if r.tally.Passed++; outcome.Resumed {
			r.tally.PassedEarlier++
		}
	case journal.CutOff:
		r.tally.CutOff, outcome.CutOff = append(r.tally.CutOff, row.Job), true
	default:
		r.tally.Failed = append(r.tally.Failed, row.Job)
	}
	if r.err != nil {
		return
	}
	if err := r.journal.Report(row.key, &outcome.Report); err != nil {
		r.err = fmt.Errorf("cannot read the result of %s from the journal: %w", row.Job, project.Cause(err))
	} else if err := r.out.Encode(outcome); err != nil {
		r.err = fmt.Errorf("the results could not be printed (%w); `--resume` prints them again", project.Cause(err))
	}
}
