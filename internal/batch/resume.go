package batch

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/journal"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

const (
	journalsDir = "journals"
	rerunAll    = "all"
	rerunCutOff = "cut-off"
)

// Rerun names the rows to run although they passed or were cut off. It is a flag's value.
type Rerun struct {
	all, cutOff bool
	numbers     []int
}

// Set adds `all`, `cut-off` or row numbers, with commas between.
func (r *Rerun) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		switch number, err := strconv.Atoi(word); {
		case word == rerunAll:
			r.all = true
		case word == rerunCutOff:
			r.cutOff = true
		case err == nil && number > 0:
			r.numbers = append(r.numbers, number)
		default:
			return errors.New("write row numbers such as 7,12, or `cut-off`, or `all`")
		}
	}
	return nil
}

func (*Rerun) String() string { return "" }

// Type is what help calls the value.
func (*Rerun) Type() string { return "ROWS" }

// journalName is the same wherever the project is moved to, and from whichever folder it is run.
func (r Rows) journalName(around *project.Project) string {
	hash := sha256.New()
	for _, path := range []string{r.Request.Path, r.Data} {
		if inside, err := filepath.Rel(around.Dir, project.Absolute(path)); err == nil && path != "-" {
			path = inside
		}
		fmt.Fprintf(hash, "%s\x00", filepath.ToSlash(path))
	}
	name := fmt.Sprintf("%.40s-%x", filepath.Base(r.Request.Path), hash.Sum(nil)[:6])
	if r.Shard.count > 0 {
		name += fmt.Sprintf("-%d-of-%d", r.Shard.index, r.Shard.count)
	}
	return name + ".jsonl"
}

func (r Rows) openJournal(around *project.Project) (kept *journal.Journal, err error) {
	path := r.Journal
	if path == "" {
		path = project.Relative(filepath.Join(around.WorkDir(), journalsDir, r.journalName(around)))
		err = around.MakePrivateDir(journalsDir)
	} else {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		kept, err = journal.Open(path)
	}
	if errors.Is(err, journal.ErrBusy) {
		return nil, fault.New(fault.InvalidParams, "nothing was run, as %v", err).WithHint("it holds %s", path)
	} else if err != nil {
		return nil, fault.New(fault.InvalidParams, "cannot use the journal %s: %v", path, project.Cause(err)).
			WithHint("`--journal FILE` keeps a new one elsewhere, in which no row has run")
	}
	return kept, nil
}

// schedule marks the rows that are due, and records the plan. It refuses whatever might repeat a row unasked.
func (r Rows) schedule(plan []plannedRow, kept *journal.Journal) error {
	if last := slices.Max(append(r.Rerun.numbers, 0)); last > len(plan) {
		return fault.New(fault.InvalidParams, "--rerun names row %d, and the last row of %s is %d", last, r.Data, len(plan))
	}
	goesOn := !r.Rerun.all && (r.Resume || r.Rerun.cutOff || r.Rerun.numbers != nil)
	var err error
	if goesOn {
		err = r.checkResume(plan, kept.Rows())
	} else if !r.Rerun.all {
		err = r.checkFreshStart(kept.Rows())
	}
	if err != nil {
		return err
	}
	if !goesOn {
		if err := kept.Restart(); err != nil {
			return errUnrecorded(err)
		}
	}

	keys, due := make([]string, len(plan)), 0
	for i := range plan {
		row := &plan[i]
		state := kept.Row(row.key).State
		isWanted := state == journal.NotStarted || state == journal.Failed ||
			state == journal.CutOff && r.Rerun.cutOff || slices.Contains(r.Rerun.numbers, row.Row)
		if keys[i], row.isDue = row.key, isWanted && r.Shard.has(row.Row); row.isDue {
			due++
		}
	}
	if err := kept.Plan(keys); err != nil {
		return errUnrecorded(err)
	}
	r.Watcher.Planned(due)
	return nil
}

// checkFreshStart keeps a command that is simply typed again from redoing half a batch.
func (r Rows) checkFreshStart(known map[string]journal.Row) error {
	count := map[journal.State]int{}
	for _, row := range known {
		if row.Number > 0 && r.Shard.has(row.Number) {
			count[row.State]++
		}
	}
	if count[journal.CutOff] == 0 && (count[journal.Passed] == 0 || count[journal.NotStarted] == 0) {
		return nil
	}
	return fault.New(fault.InvalidParams, "nothing was run, as the last run of these rows did not finish: %d passed, %d cut off, %d not started",
		count[journal.Passed], count[journal.CutOff], count[journal.NotStarted]).
		WithHint("`--resume` goes on from there").WithHint(hintAfresh)
}

const hintAfresh = "`--rerun all` runs every row of the file, even those that passed"

// checkResume makes sure that no row which has acted could be taken for a new one.
func (r Rows) checkResume(plan []plannedRow, known map[string]journal.Row) error {
	if len(known) == 0 && r.Journal == "" {
		return fault.New(fault.InvalidParams, "nothing was run, as there is no earlier run of %s with %s to resume", r.Request.Path, r.Data).
			WithHint("if a file was renamed or --shard differs, `--journal FILE` names the journal, which is in .flow/%s", journalsDir).
			WithHint("to start from the first row, leave out --resume and --rerun")
	}
	gone := maps.Clone(known)
	for _, row := range plan {
		if earlier, isKnown := known[row.key]; isKnown && r.Shard.count > 0 && earlier.Number != row.Row {
			return fault.New(fault.InvalidParams, "nothing was run, as %s has moved since the last run, and another shard may have run it", row.Job).
				WithHint("between runs in shards, change rows where they stand, and add rows only at the end")
		}
		delete(gone, row.key)
	}
	maps.DeleteFunc(gone, func(_ string, row journal.Row) bool { return row.Number == 0 })
	return cmp.Or(checkChanged(plan, known, gone), checkTwins(plan, known, gone))
}

// checkChanged refuses a new row beside one that has acted and is gone.
func checkChanged(plan []plannedRow, known, gone map[string]journal.Row) error {
	firstNew := slices.IndexFunc(plan, func(row plannedRow) bool {
		_, isKnown := known[row.key]
		return !isKnown
	})
	acted := map[journal.State]string{journal.Passed: "passed", journal.CutOff: "was cut off"}
	for _, row := range slices.SortedFunc(maps.Values(gone), func(a, b journal.Row) int { return a.Number - b.Number }) {
		if firstNew >= 0 && acted[row.State] != "" {
			return fault.New(fault.InvalidParams, "nothing was run, as %s is new, and the last run's row %d, which %s, is gone: it may be the same row, changed",
				plan[firstNew].Job, row.Number, acted[row.State]).
				WithHint("put that row back as it was; a spreadsheet may have rewritten its dates or numbers").WithHint(hintAfresh)
		}
	}
	return nil
}

// checkTwins refuses to guess which of several equal rows was removed, if they had not come equally far.
func checkTwins(plan []plannedRow, known, gone map[string]journal.Row) error {
	goneStates := map[string][]journal.State{}
	for key, row := range gone {
		if states := goneStates[contentOf(key)]; !slices.Contains(states, row.State) {
			goneStates[contentOf(key)] = append(states, row.State)
		}
	}
	for _, row := range plan {
		if slices.ContainsFunc(goneStates[contentOf(row.key)], func(state journal.State) bool { return state != known[row.key].State }) {
			return fault.New(fault.InvalidParams, "nothing was run, as a row equal to %s was removed, and it is not known which of them has run", row.Job).
				WithHint("put that row back").WithHint(hintAfresh)
		}
	}
	return nil
}
