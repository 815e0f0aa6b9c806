package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

func init() { register("run", benchmarkRun) }

// A runWork is a flow in bench/run, and its twin in playwright.mjs.
type runWork struct {
	name, page string
	// want is what both must have read from the page.
	want []string
}

// A runMeasure runs a command and gives its cost. 0 stands for the time that the page itself reports.
type runMeasure func(*exec.Cmd) (float64, error)

func runTimedByPage(cmd *exec.Cmd) (float64, error) {
	_, err := timeCommand(cmd)
	return 0, err
}

func benchmarkRun(ctx context.Context, env environment) ([]row, error) {
	bench := runBench{environment: env, folder: filepath.Join(env.root, "bench", "run")}
	var err error
	if bench.node, err = env.tool("node"); err != nil {
		return nil, err
	}
	if bench.chromium, err = env.tool("chromium"); err != nil {
		return nil, err
	}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(bench.folder, "site"))))
	defer server.Close()
	bench.site = server.URL

	form := runWork{"form", "form.html", runFormResults()}
	var rows []row
	for _, each := range []struct {
		row
		runWork
		measure runMeasure
		rounds  int
	}{
		{row{work: "300 mixed steps on a form", unit: milliseconds, target: 0.5}, form, runTimedByPage, 5},
		{row{work: "A one-step flow, start to exit", unit: milliseconds, target: 0.6}, runWork{"one-step", "form.html", []string{"New order"}}, timeCommand, 11},
		{row{work: "`extract_all` over 10,000 rows", unit: milliseconds, target: 1}, runWork{"read-rows", "table.html", runTotals()}, runTimedByPage, 5},
		{row{work: "A click by `:has(td:text-is(…))` in 10,000 rows", unit: milliseconds, target: 1}, runWork{"click-row", "table.html", []string{"INV-9000"}}, runTimedByPage, 5},
		{row{work: "Peak memory on the form, the browser aside", unit: mebibytes, target: 0.3}, form, commandPeakMemory, 3},
	} {
		results, err := inTurns(each.rounds, bench.contenders(ctx, each.runWork, each.measure)...)
		if err != nil {
			return nil, err
		}
		each.ours, each.peer, each.theirs = results[0].median(), "Playwright", results[1].median()
		rows = append(rows, each.row)
	}
	return rows, nil
}

type runBench struct {
	environment
	folder, site, node, chromium string
}

// contenders gives ours, then Playwright's. Each fails unless it read what the work should.
func (b runBench) contenders(ctx context.Context, work runWork, measure runMeasure) []contender {
	verified := func(program string, args ...string) contender {
		return func() (float64, error) {
			var output bytes.Buffer
			cmd := exec.CommandContext(ctx, program, args...)
			cmd.Dir, cmd.Stdout, cmd.Env = b.folder, &output, append(os.Environ(), "BENCH_PAGE="+b.site+"/"+work.page)
			cost, err := measure(cmd)
			if err != nil {
				return 0, err
			}
			var result struct {
				Seen    []string
				Elapsed float64 `json:",string"`
			}
			if err := json.Unmarshal(output.Bytes(), &result); err != nil || !slices.Equal(result.Seen, work.want) {
				return 0, fmt.Errorf("%s did not do the work; it printed %.300s", cmd, &output)
			}
			if cost == 0 {
				cost = result.Elapsed
			}
			return cost, nil
		}
	}
	return []contender{
		verified(b.binary, "run", work.name+".flow", "--browser", b.chromium, "--out", b.scratch),
		verified(b.node, "playwright.mjs", work.name, b.chromium),
	}
}

func runFormResults() (seen []string) {
	countries, deliveries := []string{"France", "Germany", "Poland"}, []string{"Post", "Courier"}
	for i := range 30 {
		order := fmt.Sprintf("Customer %d|c%[1]d@example.com|%[1]d Mill Lane|Order %[1]d|%s|%s|%t", i, countries[i%3], deliveries[i%2], i%2 == 0)
		seen = append(seen, order, fmt.Sprint(i+1))
	}
	return seen
}

func runTotals() (seen []string) {
	for i := range 10_000 {
		seen = append(seen, fmt.Sprintf("%d.50", i*3))
	}
	return seen
}
