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

func init() { register("trace", benchmarkTrace) }

// benchmarkTrace times whole runs of the form's flow, which passes. It never waits for its page, so no picture is free.
func benchmarkTrace(ctx context.Context, env environment) ([]row, error) {
	chromium, err := env.tool("chromium")
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(env.root, "bench", "run")
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(folder, "site"))))
	defer server.Close()

	traced := func(mode string) contender {
		return func() (float64, error) {
			var output bytes.Buffer
			cmd := exec.CommandContext(ctx, env.binary, "run", "form.flow", "--trace", mode, "--browser", chromium, "--out", env.scratch)
			cmd.Dir, cmd.Stdout, cmd.Env = folder, &output, append(os.Environ(), "BENCH_PAGE="+server.URL+"/form.html")
			took, err := timeCommand(cmd)
			var result struct{ Seen []string }
			if err == nil && (json.Unmarshal(output.Bytes(), &result) != nil || !slices.Equal(result.Seen, runFormResults())) {
				err = fmt.Errorf("%s did not do the work; it printed %.300s", cmd, &output)
			}
			return took, err
		}
	}
	results, err := inTurns(9, traced("failure"), traced("off"))
	if err != nil {
		return nil, err
	}
	return []row{{
		work: "300 mixed steps with `--trace failure`, start to exit", unit: milliseconds,
		ours: results[0].median(), peer: "`--trace off`", theirs: results[1].median(), target: 1.1,
	}}, nil
}
