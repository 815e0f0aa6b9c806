package lsp_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

type runReport struct {
	Status string
	Result json.RawMessage
	Error  struct{ Code, Screenshot string }
}

func (e *editor) beginRun(name string) int {
	return e.begin("workspace/executeCommand", object{"command": "flow-lsp.run", "arguments": []string{e.uri(name)}})
}

func (e *editor) reportOf(id int) (report runReport) {
	e.t.Helper()
	e.decode(e.answer(id), &report)
	return report
}

func (e *editor) lensTitles(name string) (titles []string) {
	var lenses []struct{ Command struct{ Title string } }
	e.call("textDocument/codeLens", e.about(name), &lenses)
	for _, lens := range lenses {
		titles = append(titles, lens.Command.Title)
	}
	return titles
}

func TestARunLeavesHintsAndItsFailure(t *testing.T) {
	t.Setenv("SHOP_PASSWORD", "s3cret-word")
	e := start(t, capable, map[string]string{
		"flow.config.yaml": shopConfig, "site/index.html": "<h1>Tea</h1><input>", "a.params.json": `{"want": "Coffee"}`, "a.flow": "saved text",
	})
	e.open("a.flow", `flow {
  in shop {
    fill { css "input" } $secrets.password
    for $_ in [1, 2] {
      $title = extract { css "h1" }
      store title $title
    }
    assert $store.title == $params.want
  }
}`)
	report := e.reportOf(e.beginRun("a.flow"))
	same(t, []string{report.Status, report.Error.Code}, []string{"failed", "assert-failed"})
	same(t, strings.HasPrefix(report.Error.Screenshot, e.dir), true)
	e.awaitMethod("$/progress", `line 5: $title = extract`)
	e.awaitMethod("$/progress", `"kind":"end"`)
	e.awaitMethod("window/showMessage", "a.flow failed: a.flow:8")
	same(t, e.awaitCodes("a.flow", "assert-failed")[0].Range.Start.Line, 7)
	hints := markerCase{editor: e, name: "a.flow"}.hints()
	for _, want := range []string{`password«`, ` → "***"»`, `"h1" }«✓ 2× `, ` → "Tea"»`} {
		if !strings.Contains(hints, want) {
			t.Errorf("no %s in %s", want, hints)
		}
	}

	e.replace("a.flow", "flow {\n", "flow {\n\n")
	same(t, e.awaitCodes("a.flow", "assert-failed")[0].Range.Start.Line, 8)
	e.replace("a.flow", "$params.want", `"Tea"`)
	e.awaitCodes("a.flow")
	same(t, string(e.reportOf(e.beginRun("a.flow")).Result), `{"title":"Tea"}`)
	e.awaitMethod("window/showMessage", "a.flow passed")
	e.arrived.L.Lock()
	defer e.arrived.L.Unlock()
	for _, m := range e.inbox {
		same(t, strings.Contains(string(m.Params), "s3cret"), false)
	}
}

func TestARunBlocksNoEditAndCanBeStopped(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	e := start(t, capable, map[string]string{"flow.config.yaml": "platforms: { shop: { url: " + site.URL + " } }"})
	for way, stop := range map[string]func(id int, token json.RawMessage){
		"the lens": func(int, json.RawMessage) {
			e.call("workspace/executeCommand", object{"command": "flow-lsp.stop", "arguments": []string{e.uri("a.flow")}}, nil)
		},
		"the progress": func(_ int, token json.RawMessage) { e.notify("window/workDoneProgress/cancel", object{"token": token}) },
		"the request":  func(id int, _ json.RawMessage) { e.notify("$/cancelRequest", object{"id": id}) },
	} {
		e.open("a.flow", "flow { in shop { wait false timeout 600000 } }")
		same(t, e.lensTitles("a.flow")[:2], []string{"Run flow", "Run headed"})
		id := e.beginRun("a.flow")
		var progress struct{ Token json.RawMessage }
		if err := json.Unmarshal(e.awaitMethod("$/progress", "wait false").Params, &progress); err != nil {
			t.Fatal(err)
		}
		same(t, e.lensTitles("a.flow"), []string{"Stop"})
		same(t, e.answer(e.beginRun("a.flow")).Error != nil, true)
		e.replace("a.flow", "wait", "break wait")
		e.awaitCodes("a.flow", "break-outside-while")
		stop(id, progress.Token)
		if status := e.reportOf(id).Status; status != "cancelled" {
			t.Errorf("stopped by %s, the run is %s", way, status)
		}
	}
}

func TestARunEndsWithTheEditor(t *testing.T) {
	e := start(t, capable, nil)
	e.open("a.flow", "flow { wait false timeout 600000 }")
	e.beginRun("a.flow")
	e.awaitMethod("$/progress", "wait false")
	e.toServer.Close()
	same(t, <-e.ended, nil)
}
