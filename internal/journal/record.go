package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	formatName = "flow-lsp rows"
	version    = 1
)

// record is one line of the file: the header, a part of a plan, a start or an end.
type record struct {
	Journal string `json:"journal,omitempty"`
	Version int    `json:"version,omitempty"`

	// Plan has the keys of the rows from number From on. A plan from 1 replaces the one before.
	Plan []string `json:"plan,omitempty"`
	From int      `json:"from,omitempty"`

	Start string `json:"start,omitempty"`

	End    string          `json:"end,omitempty"`
	State  State           `json:"state,omitempty"`
	Report json.RawMessage `json:"report,omitempty"`
}

var header = record{Journal: formatName, Version: version}

// marshal writes one line, and leaves a user's < and & as they are.
func marshal(v any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return line.Bytes(), err
}

// replay reads the file. A last line with no line break was cut short by a crash, and never counted.
func (j *Journal) replay() error {
	lines := bufio.NewReader(j.file)
	const opening = `{"journal":"`
	if start, _ := lines.Peek(len(opening)); string(start) != opening[:len(start)] {
		return errors.New("it is some other kind of file")
	}
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			return fmt.Errorf("its line %d is damaged: %w", number, err)
		}
		if number == 1 && (r.Journal != formatName || r.Version != version) {
			return fmt.Errorf("it has version %d, and this release reads version %d", r.Version, version)
		}
		j.apply(r, int64(len(line)))
	}
}

// apply takes in the record that comes next in the file.
func (j *Journal) apply(r record, size int64) {
	if r.From == 1 {
		for key, row := range j.rows {
			row.Number = 0
			j.rows[key] = row
		}
	}
	for i, key := range r.Plan {
		row := j.rows[key]
		row.Number = r.From + i
		j.rows[key] = row
	}
	if r.Start != "" {
		j.rows[r.Start] = Row{Number: j.rows[r.Start].Number, State: CutOff}
	}
	if r.End != "" {
		j.rows[r.End] = Row{j.rows[r.End].Number, r.State, j.size, size}
	}
	j.size += size
}

// add returns once the records would outlast a power cut.
func (j *Journal) add(records ...record) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.size == 0 {
		records = slices.Insert(records, 0, header)
	}
	// A crash or a full disk may have left half a record.
	if err := j.file.Truncate(j.size); err != nil {
		return err
	}
	for _, r := range records {
		line, err := marshal(r)
		if err == nil {
			_, err = j.file.WriteAt(line, j.size)
		}
		if err != nil {
			return err
		}
		j.apply(r, int64(len(line)))
	}
	return j.file.Sync()
}
