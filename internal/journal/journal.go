// Package journal keeps on disk what became of each row of a batch, so that the batch can go on after any crash.
// docs/batches.md gives the format, which every later release must read.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/gofrs/flock"
)

// State is how far a row has come.
type State string

// A row is CutOff from its start until its end is recorded, and also if that end was not its own doing.
const (
	NotStarted State = ""
	CutOff     State = "cut-off"
	Failed     State = "failed"
	Passed     State = "passed"
)

// Row is what is known of one row.
type Row struct {
	// Number is its place in the latest plan, or 0 if it was only in an earlier one.
	Number int
	State  State
	// endAt and endSize locate the record of its end, if it has one. Reports stay on disk, so that memory stays flat.
	endAt, endSize int64
}

// Journal is an open file of records. It is safe for concurrent use, and no other process can open it meanwhile.
type Journal struct {
	path string
	lock *flock.Flock

	mu   sync.Mutex
	file *os.File
	// size is where the last whole record ends.
	size int64
	rows map[string]Row
}

// ErrBusy means that another process has the journal open.
var ErrBusy = errors.New("another flow-lsp is running these rows")

// Open reads the journal at path, or starts one. It changes nothing in the file.
func Open(path string) (*Journal, error) {
	j := &Journal{path: path, lock: flock.New(path + ".lock")}
	if isOurs, err := j.lock.TryLock(); err != nil {
		return nil, err
	} else if !isOurs {
		return nil, ErrBusy
	}
	if err := j.open(); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

func (j *Journal) open() (err error) {
	j.size, j.rows = 0, map[string]Row{}
	if j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	return j.replay()
}

// Close lets another process open the journal. Every record is on disk already.
func (j *Journal) Close() {
	_ = j.file.Close()
	_ = j.lock.Close()
}

// Restart begins an empty journal, and keeps the last one beside it.
func (j *Journal) Restart() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.size == 0 {
		return nil
	}
	if err := errors.Join(j.file.Close(), os.Rename(j.path, j.path+".previous")); err != nil {
		return err
	}
	return j.open()
}

// Rows returns every row that the journal knows, by its key.
func (j *Journal) Rows() map[string]Row {
	j.mu.Lock()
	defer j.mu.Unlock()
	return maps.Clone(j.rows)
}

// Row returns what is known of one row.
func (j *Journal) Row(key string) Row {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.rows[key]
}

// Plan records the keys of all rows, in order.
func (j *Journal) Plan(keys []string) error {
	const keysPerRecord = 1000
	var records []record
	for chunk := range slices.Chunk(keys, keysPerRecord) {
		records = append(records, record{Plan: chunk, From: 1 + len(records)*keysPerRecord})
	}
	return j.add(records...)
}

// Start records that a row is about to act. The row must not, unless this succeeds.
func (j *Journal) Start(key string) error { return j.add(record{Start: key}) }

// End records how a row ended.
func (j *Journal) End(key string, state State, report any) error {
	data, err := marshal(report)
	if err != nil {
		return err
	}
	return j.add(record{End: key, State: state, Report: data})
}

// Report reads into report what End was last given for a row. It leaves it alone if the row started and never ended.
func (j *Journal) Report(key string, report any) error {
	row := j.Row(key)
	if row.endSize == 0 {
		return nil
	}
	var end record
	if err := json.NewDecoder(io.NewSectionReader(j.file, row.endAt, row.endSize)).Decode(&end); err != nil {
		return fmt.Errorf("the record at byte %d is damaged: %w", row.endAt, err)
	}
	return json.Unmarshal(end.Report, report)
}
