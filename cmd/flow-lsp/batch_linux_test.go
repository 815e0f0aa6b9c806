package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	osexec "os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/batch"
)

var rowCount = flag.Int("rows", 24, "how many rows must survive killed browsers and a killed process")

// bank is a site on which each row pays once, and the commands that are run against it.
type bank struct {
	faultyRun
	dir string

	mu   sync.Mutex
	paid map[int]int
}

// openBank calls onPay once a payment is made, and before the page hears of it. Its result is whether the page does.
func openBank(t *testing.T, rows int, onPay func(b *bank, row int, request *http.Request) bool) *bank {
	t.Parallel()
	b := &bank{faultyRun: faultyRun{t: t, temp: shortTempDir(t)}, dir: t.TempDir(), paid: map[int]int{}}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method != http.MethodPost {
			fmt.Fprint(w, `<!doctype html><form method=post><input name=row><button>Pay</button></form>`)
			return
		}
		row, _ := strconv.Atoi(request.FormValue("row"))
		b.mu.Lock()
		b.paid[row]++
		isFirst := b.paid[row] == 1
		b.mu.Unlock()
		if !isFirst || onPay(b, row, request) {
			fmt.Fprintf(w, "<!doctype html><h1>Paid %d</h1>", row)
		} else {
			fmt.Fprint(w, "<!doctype html><h1>Try later</h1>")
		}
	}))
	t.Cleanup(site.Close)
	data := "row\n"
	for row := range rows {
		data += fmt.Sprintln(row + 1)
	}
	for name, text := range map[string]string{
		"flow.config.yaml": "platforms: { bank: { url: " + site.URL + " } }",
		"pay.flow":         `flow { in bank { fill { css "input" } $params.row click { css "button" } timeout 600000 assert extract { css "h1" } == "Paid {$params.row}" } }`,
		"rows.csv":         data,
	} {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func (b *bank) start(args string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stdout.Reset()
	b.cmd = osexec.CommandContext(b.t.Context(), "flow-lsp", strings.Fields(args)...)
	b.cmd.Dir, b.cmd.Env, b.cmd.Stdout = b.dir, append(os.Environ(), "TMPDIR="+b.temp), &b.stdout
	stderr, err := b.cmd.StderrPipe()
	if err := errors.Join(err, b.cmd.Start()); err != nil {
		b.t.Fatal(err)
	}
	b.progress = bufio.NewScanner(stderr)
}

func (b *bank) signal(signal os.Signal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.cmd.Process.Signal(signal); err != nil {
		b.t.Error(err)
	}
}

// end waits for this exit status, which is -1 for a process that was killed.
func (b *bank) end(status int) {
	b.t.Helper()
	for b.progress.Scan() {
		fmt.Fprintln(b.t.Output(), b.progress.Text())
	}
	if _ = b.cmd.Wait(); b.cmd.ProcessState.ExitCode() != status {
		b.t.Fatalf("%v, want %d", b.cmd.ProcessState, status)
	}
	b.awaitNoBrowser()
}

func (b *bank) outcomes() (all []batch.Outcome) {
	for line := range bytes.Lines(b.stdout.Bytes()) {
		var outcome batch.Outcome
		if err := json.Unmarshal(line, &outcome); err != nil {
			b.t.Fatalf("%v in %s", err, line)
		}
		all = append(all, outcome)
	}
	return all
}

func (b *bank) timesPaid(row int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.paid[row]
}

const payRows = "run pay.flow --data rows.csv "

func TestRowsSurviveKilledBrowsersAndAKilledProcess(t *testing.T) {
	const jobs, crashes = 3, 4
	rows := *rowCount
	fifth := rows / 5
	var payments atomic.Int64
	b := openBank(t, rows, func(b *bank, _ int, request *http.Request) bool {
		switch int(payments.Add(1)) {
		case fifth, 2 * fifth, 3 * fifth:
			b.kill(b.browserProcesses("--remote-debugging-pipe"))
			<-request.Context().Done()
		case 4 * fifth:
			b.signal(os.Kill)
			<-request.Context().Done()
		}
		return true
	})
	b.start(payRows + fmt.Sprint("--jobs ", jobs))
	b.end(-1)
	b.start(payRows)
	b.end(2)
	b.start(payRows + fmt.Sprint("--resume --jobs ", jobs))
	b.end(1)

	outcomes, cutOff, unpaid := b.outcomes(), 0, []string{}
	for i, outcome := range outcomes {
		paid := b.timesPaid(i + 1)
		if outcome.Row != i+1 || paid > 1 || outcome.CutOff == (outcome.Status == exec.Passed) || !outcome.CutOff && paid == 0 {
			t.Errorf("line %d, paid %d times: %+v", i+1, paid, outcome)
		}
		if outcome.CutOff {
			if cutOff++; paid == 0 {
				unpaid = append(unpaid, strconv.Itoa(outcome.Row))
			}
		}
	}
	if len(outcomes) != rows || cutOff < crashes || cutOff > crashes*jobs {
		t.Fatalf("%d of %d rows are accounted for, and %d were cut off", len(outcomes), rows, cutOff)
	}

	// Having looked at the bank, a person asks for those that it never got.
	if len(unpaid) > 0 {
		b.start(payRows + "--rerun " + strings.Join(unpaid, ","))
		b.end(1)
	}
	for row := range rows {
		if paid := b.timesPaid(row + 1); paid != 1 {
			t.Errorf("row %d was paid %d times", row+1, paid)
		}
	}
	if left, _ := os.ReadDir(b.temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestASignalLetsRowsFinishAndASecondCutsThemOff(t *testing.T) {
	waiting := make(chan struct{})
	b := openBank(t, 4, func(_ *bank, row int, request *http.Request) bool {
		if row == 1 {
			close(waiting)
			<-request.Context().Done()
		}
		return true
	})
	b.start(payRows + "--jobs 1")
	<-waiting
	b.signal(os.Interrupt)
	b.awaitProgress("to finish")
	b.signal(os.Interrupt)
	b.awaitProgress("0 passed, 1 cut off, 3 not started")
	b.end(1)
	if got := b.outcomes(); len(got) != 1 || !got[0].CutOff || got[0].Status != exec.Cancelled {
		t.Errorf("%+v", got)
	}

	b.start(payRows + "--resume")
	b.awaitProgress("3 passed, 1 cut off")
	b.end(1)
	b.start(payRows + "--rerun cut-off")
	b.end(0)
	if first, second := b.timesPaid(1), b.timesPaid(2); first != 2 || second != 1 {
		t.Errorf("the rows were paid %d and %d times", first, second)
	}
}

func TestASlowRowHoldsUpNoOtherAndHasTheJournalToItself(t *testing.T) {
	last := make(chan struct{})
	b := openBank(t, 4, func(b *bank, row int, _ *http.Request) bool {
		switch row {
		case 1:
			<-last
		case 4:
			second := osexec.Command("flow-lsp", strings.Fields(payRows+"--resume")...)
			second.Dir = b.dir
			if said, _ := second.CombinedOutput(); !bytes.Contains(said, []byte("another flow-lsp is running these rows")) {
				t.Errorf("a second process said %s", said)
			}
			close(last)
		}
		return true
	})
	b.start(payRows + "--jobs 2")
	b.end(0)
	if got := b.outcomes(); len(got) != 4 || got[0].Row != 1 || got[3].Row != 4 {
		t.Errorf("%+v", got)
	}
}

func TestAPassOnRetryIsFlaky(t *testing.T) {
	b := openBank(t, 0, func(*bank, int, *http.Request) bool { return false })
	b.start("test --param row=1 --retries 3 --junit junit.xml")
	b.end(0)
	junit, _ := os.ReadFile(filepath.Join(b.dir, "junit.xml"))
	if summary := b.stdout.String(); !strings.Contains(summary, "0 passed, 1 flaky") || !strings.Contains(summary, "= trace: ") ||
		bytes.Count(junit, []byte("<flakyFailure")) != 1 || b.timesPaid(1) != 2 {
		t.Errorf("after %d attempts: %s%s", b.timesPaid(1), summary, junit)
	}
}
