package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/uri"
)

func init() { register("live", benchmarkLive) }

// The clock stops when line 3 starts: `in` has then opened and loaded the page.
const liveFlow = "flow {\n  in site {\n    store title extract { css \"h1\" }\n  }\n}\n"

// benchmarkLive times the lens in two servers, of which one keeps its browser open.
func benchmarkLive(ctx context.Context, env environment) ([]row, error) {
	page, err := filepath.Rel(env.scratch, filepath.Join(env.root, "bench", "run", "site", "form.html"))
	if err != nil {
		return nil, err
	}
	path := filepath.Join(env.scratch, "live.flow")
	for file, text := range map[string]string{path: liveFlow, filepath.Join(env.scratch, "flow.config.yaml"): fmt.Sprintf("platforms: { site: { url: %q } }\n", "./"+filepath.ToSlash(page))} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	var contenders []contender
	for _, keepBrowser := range []bool{true, false} {
		client, err := startLSPClient(exec.CommandContext(ctx, env.binary), nil)
		if err != nil {
			return nil, err
		}
		defer liveClose(client)
		options := object{"keepBrowser": keepBrowser, "showsStatus": true}
		if _, err := client.call("initialize", object{"capabilities": object{}, "initializationOptions": options}); err != nil {
			return nil, err
		}
		contenders = append(contenders, func() (float64, error) { return liveTimeToFirstStep(client, string(uri.File(path))) })
	}
	results, err := inTurns(15, contenders...)
	if err != nil {
		return nil, err
	}
	return []row{{
		work: "From the lens to the first step on the page, with the browser kept open", unit: milliseconds,
		ours: results[0].median(), peer: "a cold run", theirs: results[1].median(), target: 0.2,
	}}, nil
}

func liveTimeToFirstStep(client *lspClient, address string) (took float64, err error) {
	start := time.Now()
	err = client.send(object{"id": 0, "method": "workspace/executeCommand", "params": object{"command": "flow-lsp.run", "arguments": []string{address}}})
	for err == nil {
		var message lspMessage
		switch message, err = client.receive(); {
		case message.Method == "flow-lsp/step" && strings.Contains(string(message.Params), `"start":{"line":2,`):
			took = millisecondsSince(start)
		case err != nil || message.Method != "":
		case took == 0 || !strings.Contains(string(message.Result), `"title":"New order"`):
			return 0, fmt.Errorf("the run did not read the page: %s %v", message.Result, message.Error)
		default:
			return took, nil
		}
	}
	return 0, err
}

// liveClose lets a server close its browser and remove the profile.
func liveClose(client *lspClient) {
	_ = client.notify("exit", nil)
	_ = client.process.Wait()
}
