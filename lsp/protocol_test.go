package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

const (
	shopConfig = "platforms:\n  shop: { url: ./site, secrets: { password: { env: SHOP_PASSWORD } } }\n"
	pulling    = `{"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}}`
)

func errorCode(m message) int {
	if m.Error == nil {
		return 0
	}
	return m.Error.Code
}

func TestLifecycle(t *testing.T) {
	e := connect(t, nil)
	same(t, errorCode(e.try("textDocument/hover", object{})), -32002)
	e.notify("textDocument/didOpen", object{})
	e.call("initialize", object{"processId": nil, "rootUri": nil, "capabilities": object{"general": 7}}, nil)
	same(t, errorCode(e.try("initialize", object{})), -32600)
	e.call("shutdown", nil, nil)
	same(t, errorCode(e.try("workspace/symbol", object{"query": ""})), -32600)
	e.notify("exit", nil)
	same(t, <-e.ended, nil)
}

func TestExitWithoutShutdownIsAnError(t *testing.T) {
	e := start(t, `{}`, nil)
	e.notify("exit", nil)
	if <-e.ended == nil {
		t.Error("no error")
	}
}

func TestTheServerEndsWithItsInput(t *testing.T) {
	e := start(t, `{}`, nil)
	e.toServer.Close()
	same(t, <-e.ended, nil)
}

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	e := start(t, `{}`, nil)
	e.open("a.flow", "flow { }")
	e.notify("no/such", object{})
	e.notify("$/cancelRequest", object{"id": 999})
	e.notify("$/cancelRequest", object{"id": []int{}})
	e.notify("textDocument/didChange", object{"textDocument": 1})
	e.notify("textDocument/didChange", e.about("unopened.flow", "contentChanges", []object{{"text": "x"}}))
	for _, raw := range []string{`{"jsonrpc": "2.0", "id": `, `{"jsonrpc": "2.0"}`, `7`} {
		e.sendRaw(raw)
		e.await(func(m message) bool { return m.Error != nil && string(m.ID) == "null" })
	}
	same(t, errorCode(e.try("no/such", nil)), -32601)
	same(t, errorCode(e.try("textDocument/hover", nil)), -32602)
	same(t, errorCode(e.try("textDocument/hover", e.about("a.flow", "position", "here"))), -32602)
	same(t, errorCode(e.try("workspace/executeCommand", object{"command": "flow-lsp.run"})), -32602)
	same(t, string(e.try("textDocument/hover", e.about("absent.flow", "position", position{})).Result), "null")
	e.call("textDocument/hover", e.about("a.flow", "position", position{99, 99}), nil)
}

func TestHalfACharacterIsNotTheEnd(t *testing.T) {
	e := start(t, pulling, nil)
	e.open("a.flow", `flow { store a "" }`)
	// An editor that counts in UTF-16 can send half of a surrogate pair.
	e.sendRaw(fmt.Sprintf(`{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {"textDocument": {"uri": %q, "version": 2},
		"contentChanges": [{"range": {"start": {"line": 0, "character": 16}, "end": {"line": 0, "character": 17}}, "text": "\ud83d\" break"}]}}`, e.uri("a.flow")))
	same(t, codesOf(e.pull("a.flow")), []string{"no-config", "break-outside-while"})
}

func TestPositionEncodings(t *testing.T) {
	for name, c := range map[string]struct {
		unit   source.Unit
		column int
	}{"utf-8": {source.Bytes, 19}, "utf-16": {source.UTF16, 16}, "utf-32": {source.Characters, 15}, "unheard-of": {source.UTF16, 16}} {
		e := connect(t, map[string]string{"flow.config.yaml": shopConfig})
		var result struct {
			Capabilities struct{ PositionEncoding string }
		}
		e.call("initialize", object{"capabilities": object{"general": object{"positionEncodings": []string{name}}}}, &result)
		same(t, result.Capabilities.PositionEncoding, strings.Replace(name, "unheard-of", "utf-16", 1))
		e.unit = c.unit
		e.open("a.flow", "flow {\r\n  store a \"😀\" X\r\n}\r\n")
		e.replace("a.flow", `" X`, `é" Y`, "Y", "break")
		same(t, e.awaitCodes("a.flow", "break-outside-while")[0].Range, extent{position{1, c.column}, position{1, c.column + 5}})
	}
}

func TestDiagnosticsCarryWhatTheEditorCanShow(t *testing.T) {
	text := `flow { in shop { $p = $secrets.password $_a = infer "x" with ($p) $idle = 1 } }`
	for capabilities, isRich := range map[string]bool{capable: true, `{}`: false} {
		e := start(t, capabilities, map[string]string{"flow.config.yaml": shopConfig})
		e.open("a.flow", text)
		found := e.awaitCodes("a.flow", "secret-in-context", "unused-local")
		same(t, []int{found[0].Severity, found[1].Severity}, []int{1, 2})
		same(t, len(found[0].RelatedInformation) == 2, isRich)
		same(t, strings.HasSuffix(found[0].CodeDescription.Href, "diagnostics.md#secret-in-context"), isRich)
		same(t, len(found[1].Tags) == 1, isRich)
	}
}

func TestAPlainEditorGetsPlainAnswers(t *testing.T) {
	e := start(t, `{}`, map[string]string{"flow.config.yaml": shopConfig})
	e.open("a.flow", "flow {\n  $a = 1\n  in shop { clik { css \"a\" } }\n  \n}")
	at := func(text string) object {
		return e.about("a.flow", "position", e.find("a.flow", text).Start, "newName", "b")
	}
	for method, c := range map[string]struct {
		params     object
		has, lacks string
	}{
		"completion":     {e.about("a.flow", "position", position{3, 2}), `"newText":"while"`, "insertTextFormat"},
		"hover":          {at("flow"), "plaintext", "```"},
		"documentSymbol": {e.about("a.flow"), `"containerName":"flow"`, "children"},
		"rename":         {at("$a"), `"changes"`, "documentChanges"},
		"foldingRange":   {e.about("a.flow"), `"startCharacter":6`, "kind"},
		"codeLens":       {e.about("a.flow"), `"Stop"`, "null"},
	} {
		if got := string(e.try("textDocument/"+method, c.params).Result); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("%s: %s", method, got)
		}
	}
	var commands []object
	e.call("textDocument/codeAction", e.about("a.flow", "range", e.find("a.flow", "clik"), "context", object{"diagnostics": []any{}}), &commands)
	e.call("workspace/executeCommand", commands[0], nil)
	e.awaitMethod("workspace/applyEdit", `"newText":"click"`)
}

func TestAddressesKeepTheirSpelling(t *testing.T) {
	e := start(t, capable, map[string]string{"a b/flow.config.yaml": shopConfig})
	odd := e.uri("") + "/%61%20b/x@(1)%c3%a9.flow"
	e.open(odd, "flow { in shpo { } }")
	e.awaitCodes(odd, "unknown-platform")
	e.replace(odd, "shpo", "shop")
	e.awaitCodes(odd)
}

func TestATextWithNoFile(t *testing.T) {
	e := start(t, capable, map[string]string{"flow.config.yaml": shopConfig})
	e.open("untitled:Untitled-1", "flow { in shpo { } }")
	e.awaitCodes("untitled:Untitled-1", "unknown-platform")

	alone := connect(t, nil)
	alone.call("initialize", object{"capabilities": object{}}, nil)
	alone.open("untitled:Untitled-1", "flow { break }")
	alone.awaitCodes("untitled:Untitled-1", "no-config", "break-outside-while")
}

func TestEachRootHasItsConfiguration(t *testing.T) {
	e := connect(t, map[string]string{"a/flow.config.yaml": shopConfig, "b/flow.config.yaml": "platforms: {}", "b/y.flow": "flow { store found 1 }"})
	e.call("initialize", object{"capabilities": object{}, "workspaceFolders": []object{{"uri": e.uri("a"), "name": "a"}}}, nil)
	e.open("a/x.flow", "flow { in shop { } }")
	e.open("b/x.flow", "flow { in shop { } }")
	e.awaitCodes("a/x.flow")
	e.awaitCodes("b/x.flow", "unknown-platform")
	same(t, string(e.try("workspace/symbol", object{"query": "found"}).Result), "[]")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": e.uri("b"), "name": "b"}}, "removed": []any{}}})
	same(t, strings.Contains(string(e.try("workspace/symbol", object{"query": "found"}).Result), "b/y.flow"), true)
}

func TestFlowsFollowTheirConfigurationAndSchemas(t *testing.T) {
	e := start(t, capable, map[string]string{"flow.config.yaml": shopConfig})
	e.awaitMethod("client/registerCapability", "**/flow.config.yaml")
	e.open("a.flow", "flow { in shop { store a $params.id } }")
	e.awaitCodes("a.flow")

	e.open("flow.config.yaml", shopConfig)
	e.replace("flow.config.yaml", "shop:", "mall:", "url", "ulr")
	e.awaitCodes("a.flow", "unknown-platform")
	e.awaitCodes("flow.config.yaml", "invalid-config")
	e.close("flow.config.yaml")
	e.awaitCodes("flow.config.yaml")
	e.open("b.flow", "flow { in shop { } }")
	e.awaitCodes("b.flow")

	changed := func(name string, kind int) {
		e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(name), "type": kind}}})
	}
	e.save("a.params.schema.json", `{"properties": {}}`)
	changed("a.params.schema.json", 1)
	e.awaitCodes("a.flow", "unknown-param")
	e.save("a.params.schema.json", `{"properties": `)
	changed("a.params.schema.json", 2)
	e.awaitCodes("a.params.schema.json", "invalid-config")
	if err := os.Remove(filepath.Join(e.dir, "a.params.schema.json")); err != nil {
		t.Fatal(err)
	}
	changed("a.params.schema.json", 3)
	e.awaitCodes("a.params.schema.json")
}

func TestAChangeOnDiskIsSeenWithoutAWatcher(t *testing.T) {
	e := start(t, pulling, nil)
	e.open("a.flow", "flow { in shpo { } }")
	same(t, codesOf(e.pull("a.flow")), []string{"no-config"})
	e.save("flow.config.yaml", shopConfig)
	e.replace("a.flow", "{ }", "{}")
	e.awaitMethod("workspace/diagnostic/refresh", "")
	same(t, codesOf(e.pull("a.flow")), []string{"unknown-platform"})
}

func TestClosingOrDeletingClearsFindings(t *testing.T) {
	e := start(t, capable, map[string]string{"flow.config.yaml": shopConfig})
	for _, name := range []string{"closed.flow", "deleted.flow"} {
		e.open(name, "flow { break }")
		e.awaitCodes(name, "break-outside-while")
	}
	e.close("closed.flow")
	e.awaitCodes("closed.flow")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri("deleted.flow"), "type": 3}}})
	e.awaitCodes("deleted.flow")
}

func TestAConfigurationCanBeCreated(t *testing.T) {
	c := start(t, capable, nil)
	same(t, runCase(c, "actions", "a.flow", "quickfix", `fl‸ow { in shop { fill { css "a" } $secrets.pin + $settings.zone } }`), `* Create flow.config.yaml
create flow.config.yaml
flow.config.yaml: platforms:
flow.config.yaml:   shop:
flow.config.yaml:     url: https://example.com
flow.config.yaml:     secrets:
flow.config.yaml:       pin: { env: SHOP_PIN }
flow.config.yaml: settings:
flow.config.yaml:   zone: ""
* Ignore `+"`no-config`"+` on this line
a.flow: // flow-lsp: ignore no-config
`)
}

func TestFindingsAlwaysBelongToTheirVersion(t *testing.T) {
	e := start(t, capable, map[string]string{"flow.config.yaml": shopConfig})
	e.open("a.flow", "flow {\n}")
	const edits = 300
	for range edits {
		e.replace("a.flow", "flow {\n", "flow {\nbreak\n")
	}
	for last := 0; last <= edits; {
		var got published
		if err := json.Unmarshal(e.awaitMethod("textDocument/publishDiagnostics", "a.flow").Params, &got); err != nil {
			t.Fatal(err)
		}
		if got.Version <= last || len(got.Diagnostics) != got.Version-1 {
			t.Fatalf("after version %d came %d, with %d findings", last, got.Version, len(got.Diagnostics))
		}
		last = got.Version
	}
}

func TestHoverShowsWhatNowGivesToday(t *testing.T) {
	got := runCase(start(t, capable, nil), "hover", "a.flow", "", `flow { store a no‸w(years = 1000, unit = "year") }`)
	if !strings.Contains(got, "Now it gives `30") {
		t.Error(got)
	}
}
