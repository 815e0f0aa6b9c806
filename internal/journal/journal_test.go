package journal

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func opened(t *testing.T, path string) *Journal {
	t.Helper()
	j, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(j.Close)
	return j
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func states(j *Journal) map[string]State {
	all := map[string]State{}
	for key, row := range j.Rows() {
		all[key] = row.State
	}
	return all
}

func TestACrashAtAnyByteLosesOnlyTheRecordBeingWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	j := opened(t, path)
	known := map[int64]map[string]State{0: {}}
	for _, step := range []func() error{
		func() error { return j.Plan([]string{"a", "b"}) },
		func() error { return j.Start("a") },
		func() error { return j.Start("b") },
		func() error { return j.End("b", Failed, "line\nbreak") },
		func() error { return j.End("a", Passed, "<paid>") },
		func() error { return j.Start("b") },
	} {
		must(t, step())
		known[j.size] = states(j)
	}
	j.Close()
	whole, _ := os.ReadFile(path)

	var want map[string]State
	for size := range len(whole) + 1 {
		if now, isWhole := known[int64(size)]; isWhole {
			want = now
		}
		must(t, os.WriteFile(path, whole[:size], 0o600))
		j := opened(t, path)
		if got := states(j); !maps.Equal(got, want) {
			t.Fatalf("cut at %d: %v, want %v", size, got, want)
		}
		if size%7 != 0 {
			j.Close()
			continue
		}
		must(t, j.End("c", Passed, size))
		j.Close()
		j = opened(t, path)
		var report int
		if must(t, j.Report("c", &report)); report != size || len(j.Rows()) != len(want)+1 {
			t.Fatalf("after a cut at %d: %d and %v", size, report, j.Rows())
		}
		j.Close()
	}
}

func TestANewPlanKeepsWhatTheOldRowsDid(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	j := opened(t, path)
	var keys []string
	for i := range 2500 {
		keys = append(keys, fmt.Sprint(i+1))
	}
	must(t, j.Plan(keys), j.End("1", Passed, "<paid>"), j.Plan(keys[1:]))
	j.Close()
	j = opened(t, path)
	var report string
	must(t, j.Report("1", &report))
	if first, last := j.Row("1"), j.Row("2500"); first.Number != 0 || first.State != Passed || report != "<paid>" || last.Number != 2499 {
		t.Errorf("%+v, %q, %+v", first, report, last)
	}

	must(t, j.Restart())
	if previous := opened(t, path+".previous"); len(j.Rows()) != 0 || previous.Row("1").State != Passed {
		t.Errorf("after a restart: %d rows, and %+v kept", len(j.Rows()), previous.Row("1"))
	}
}

func TestWhatCannotBeTrustedIsRefusedAndLeftAlone(t *testing.T) {
	const head = `{"journal":"flow-lsp rows","version":1}` + "\n"
	for text, want := range map[string]string{
		"id,amount":                        "other kind",
		"id\n1\n":                          "other kind",
		head + "{\n{}\n":                   "line 2 is damaged",
		strings.Replace(head, "1", "2", 1): "has version 2",
	} {
		path := filepath.Join(t.TempDir(), "j")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := Open(path)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q gave %v, and became %q", text, err, after)
		}
	}
}

func TestOnlyOneHoldsAJournal(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	first := opened(t, path)
	if _, err := Open(path); !errors.Is(err, ErrBusy) {
		t.Errorf("a second Open gave %v", err)
	}
	first.Close()
	opened(t, path)
}
