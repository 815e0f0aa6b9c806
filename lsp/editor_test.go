package lsp_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.lsp.dev/uri"

	"github.com/flow-lsp/flow-lsp/internal/source"
	"github.com/flow-lsp/flow-lsp/lsp"
)

type object = map[string]any

// capable is an editor that can do everything but pull diagnostics.
const capable = `{
	"window": {"workDoneProgress": true},
	"workspace": {
		"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]},
		"didChangeWatchedFiles": {"dynamicRegistration": true},
		"codeLens": {"refreshSupport": true}, "inlayHint": {"refreshSupport": true}
	},
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true, "codeDescriptionSupport": true, "tagSupport": {"valueSet": [1, 2]}},
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
		"hover": {"contentFormat": ["markdown"]},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
		"rename": {"prepareSupport": true},
		"foldingRange": {"lineFoldingOnly": true}
	}
}`

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	} `json:"error"`
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type extent struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range extent `json:"range"`
}

type textEdit struct {
	Range   extent `json:"range"`
	NewText string `json:"newText"`
}

type diagnostic struct {
	Range              extent `json:"range"`
	Severity           int    `json:"severity"`
	Code               string `json:"code"`
	Message            string `json:"message"`
	Tags               []int  `json:"tags"`
	CodeDescription    struct{ Href string }
	RelatedInformation []struct{ Location location }
}

type published struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

// editor drives a server over pipes, with its own framing, so that it shares no code with what it tests.
type editor struct {
	t        *testing.T
	dir      string
	unit     source.Unit
	toServer *io.PipeWriter
	writing  sync.Mutex
	ended    chan error

	arrived  *sync.Cond
	inbox    []message
	isClosed bool
	// answersItself leaves questions and edits for the test to answer.
	answersItself atomic.Bool

	lastID   int
	texts    map[string]string
	versions map[string]int
}

// connect starts a server for a folder with some files. It is not yet initialised.
func connect(t *testing.T, files map[string]string) *editor {
	t.Helper()
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	e := &editor{
		t: t, dir: t.TempDir(), unit: source.UTF16, toServer: toServer, ended: make(chan error, 1),
		arrived: sync.NewCond(&sync.Mutex{}), texts: map[string]string{}, versions: map[string]int{},
	}
	for name, text := range files {
		e.save(name, text)
	}
	gone := make(chan struct{})
	go func() {
		e.ended <- lsp.Serve(context.Background(), in, out, lsp.Options{})
		out.Close()
		in.Close()
		close(gone)
	}()
	go e.listen(fromServer)
	t.Cleanup(func() {
		toServer.Close()
		<-gone
	})
	return e
}

func start(t *testing.T, capabilities string, files map[string]string) *editor {
	t.Helper()
	e := connect(t, files)
	e.call("initialize", object{"rootUri": e.uri(""), "capabilities": json.RawMessage(capabilities)}, nil)
	e.notify("initialized", object{})
	return e
}

func (e *editor) listen(from io.Reader) {
	reader := bufio.NewReader(from)
	for {
		header, err := textproto.NewReader(reader).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, length)
		_, _ = io.ReadFull(reader, body)
		var m message
		if err == nil && json.Unmarshal(body, &m) != nil {
			e.t.Errorf("the server sent %q", body)
		}
		if strings.Contains(string(m.Params), "has a bug") {
			e.t.Errorf("the server panicked: %s", m.Params)
		}
		isLeftToTest := e.answersItself.Load() && (m.Method == "flow-lsp/input" || m.Method == "workspace/applyEdit" || strings.Contains(string(m.Params), `"Approve"`))
		if m.Method != "" && m.ID != nil && !isLeftToTest {
			go e.send(object{"id": m.ID, "result": nil})
		}
		e.arrived.L.Lock()
		e.inbox, e.isClosed = append(e.inbox, m), err != nil
		e.arrived.Broadcast()
		e.arrived.L.Unlock()
		if err != nil {
			return
		}
	}
}

func (e *editor) sendRaw(body string) {
	e.writing.Lock()
	defer e.writing.Unlock()
	fmt.Fprintf(e.toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, _ := json.Marshal(m)
	e.sendRaw(string(body))
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

// await takes the first message that is wanted out of the inbox, waiting for it if need be.
func (e *editor) await(wanted func(message) bool) message {
	e.t.Helper()
	e.arrived.L.Lock()
	defer e.arrived.L.Unlock()
	for seen := 0; ; e.arrived.Wait() {
		if i := slices.IndexFunc(e.inbox[seen:], wanted); i >= 0 {
			m := e.inbox[seen+i]
			e.inbox = slices.Delete(e.inbox, seen+i, seen+i+1)
			return m
		}
		if seen = len(e.inbox); e.isClosed {
			e.t.Fatal("the server ended")
		}
	}
}

func (e *editor) awaitMethod(method, containing string) message {
	e.t.Helper()
	return e.await(func(m message) bool { return m.Method == method && strings.Contains(string(m.Params), containing) })
}

func (e *editor) begin(method string, params any) int {
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	return e.lastID
}

func (e *editor) answer(id int) message {
	e.t.Helper()
	return e.await(func(m message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(id) })
}

func (e *editor) try(method string, params any) message { return e.answer(e.begin(method, params)) }

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	e.decode(e.try(method, params), result)
}

func (e *editor) decode(m message, result any) {
	e.t.Helper()
	if m.Error != nil {
		e.t.Fatalf("the server answered %+v", *m.Error)
	}
	if result != nil {
		if err := json.Unmarshal(m.Result, result); err != nil {
			e.t.Fatalf("%v in %s", err, m.Result)
		}
	}
}

func (e *editor) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(filepath.Join(e.dir, name)))
}

func (e *editor) nameOf(address string) string {
	name, _ := filepath.Rel(e.dir, uri.URI(address).FsPath())
	return filepath.ToSlash(name)
}

func (e *editor) save(name, text string) {
	e.t.Helper()
	path := filepath.Join(e.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) text(name string) string {
	if text, isOpen := e.texts[name]; isOpen {
		return text
	}
	saved, _ := os.ReadFile(filepath.Join(e.dir, name))
	return string(saved)
}

func (e *editor) open(name, text string) {
	language := strings.TrimPrefix(filepath.Ext(name), ".")
	if strings.HasPrefix(name, "untitled:") {
		language = "flow"
	}
	e.texts[name] = text
	e.versions[name]++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": language, "version": e.versions[name], "text": text}})
}

func (e *editor) close(name string) {
	delete(e.texts, name)
	e.notify("textDocument/didClose", e.about(name))
}

// replace sends one message with a change for each pair of an old and a new text.
func (e *editor) replace(name string, pairs ...string) {
	e.t.Helper()
	var changes []object
	for pair := range slices.Chunk(pairs, 2) {
		changes = append(changes, object{"range": e.find(name, pair[0]), "text": pair[1]})
		e.texts[name] = strings.Replace(e.texts[name], pair[0], pair[1], 1)
	}
	e.versions[name]++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.versions[name]}, "contentChanges": changes})
}

func (e *editor) position(name string, offset int) position {
	at := source.NewLines(e.text(name)).Position(offset, e.unit)
	return position{at.Line, at.Column}
}

func (e *editor) find(name, text string) extent {
	e.t.Helper()
	start := strings.Index(e.text(name), text)
	if start < 0 {
		e.t.Fatalf("%s has no %q", name, text)
	}
	return extent{e.position(name, start), e.position(name, start+len(text))}
}

func (e *editor) span(name string, r extent) source.Span {
	lines := source.NewLines(e.text(name))
	offset := func(p position) int { return lines.Offset(source.Position{Line: p.Line, Column: p.Character}, e.unit) }
	return source.Span{Start: offset(r.Start), End: offset(r.End)}
}

func (e *editor) textAt(name string, r extent) string {
	span := e.span(name, r)
	return e.text(name)[span.Start:span.End]
}

func (e *editor) edited(name string, edits []textEdit) string {
	var converted []source.Edit
	for _, edit := range edits {
		converted = append(converted, source.Edit{Span: e.span(name, edit.Range), Text: edit.NewText})
	}
	return source.Apply(e.text(name), converted)
}

// about returns the params of a request about a file, with more fields as pairs.
func (e *editor) about(name string, pairs ...any) object {
	params := object{"textDocument": object{"uri": e.uri(name)}}
	for pair := range slices.Chunk(pairs, 2) {
		params[pair[0].(string)] = pair[1]
	}
	return params
}

// awaitCodes waits until the present text of a file is published with just these codes.
func (e *editor) awaitCodes(name string, codes ...string) []diagnostic {
	e.t.Helper()
	var got published
	e.await(func(m message) bool {
		got = published{}
		if m.Method != "textDocument/publishDiagnostics" || json.Unmarshal(m.Params, &got) != nil || got.URI != e.uri(name) {
			return false
		}
		_, isOpen := e.texts[name]
		return (!isOpen || got.Version == e.versions[name]) && slices.Equal(codesOf(got.Diagnostics), codes)
	})
	return got.Diagnostics
}

func (e *editor) pull(name string) []diagnostic {
	e.t.Helper()
	var report struct {
		Kind  string
		Items []diagnostic
	}
	if e.call("textDocument/diagnostic", e.about(name), &report); report.Kind != "full" || report.Items == nil {
		e.t.Fatalf("the report is %+v", report)
	}
	return report.Items
}

func codesOf(diagnostics []diagnostic) (codes []string) {
	for _, d := range diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
