package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

// run runs a document's present text, and answers with the report.
func (s *server) run(request context.Context, address string, headed bool, token protocol.ProgressToken) (any, error) {
	snap := s.workspace.snapshotOf(address)
	if snap == nil || snap.kind != project.KindFlow {
		return nil, refusal(fmt.Errorf("%s is not a flow", address))
	}
	ctx, cancel := context.WithCancel(request)
	defer cancel()
	r := &run{document: canonical(address), token: token, cancel: cancel}
	if !s.runs.add(r) {
		return nil, refusal(fmt.Errorf("%s is running already; stop it first", filepath.Base(snap.path)))
	}
	defer s.runs.done.Done()
	defer s.runs.remove(r)
	showMarks := s.workspace.beginRun(r.document)
	letNextIn(request)
	s.runChanged()

	progress := s.beginProgress(ctx, r.token, token == nil, "Running "+filepath.Base(snap.path))
	recorder := newMarkRecorder(snap.text)
	report := exec.Run(ctx, s.runRequest(snap, headed), func(event exec.Event) {
		recorder.note(event)
		s.showEvent(event, progress)
	})
	absolutePaths(report)
	showMarks(recorder.finish(report, snap.path))
	progress.end(string(report.Status))
	s.runs.remove(r) // before the editor asks for its lenses again
	s.runChanged()
	s.announce(report, filepath.Base(snap.path))
	encoded, err := json.Marshal(report)
	return jsonrpc2.RawMessage(encoded), err
}

func (s *server) runRequest(snap *snapshot, headed bool) exec.Request {
	request := exec.Request{Path: snap.path, Text: &snap.text, Config: s.options.Config, Headed: headed, Confirm: s.confirm, Input: s.askForVariable}
	params := strings.TrimSuffix(snap.path, filepath.Ext(snap.path)) + ".params.json"
	if _, err := os.Stat(params); err == nil && snap.onDisk {
		request.ParamsFile = params
	}
	if headed {
		request.Ask = s.askUser
	}
	return request
}

// askUser waits for the user to do something in the browser.
func (s *server) askUser(ctx context.Context, message string) error {
	var chosen *protocol.MessageActionItem
	_, err := s.conn.Call(ctx, protocol.MethodWindowShowMessageRequest, &protocol.ShowMessageRequestParams{
		Type: protocol.MessageTypeWarning, Message: message, Actions: []protocol.MessageActionItem{{Title: "Continue"}},
	}, &chosen)
	return err
}

func (s *server) runChanged() {
	s.refresh(protocol.MethodWorkspaceCodeLensRefresh)
	s.changed(true)
}

func (s *server) showEvent(event exec.Event, progress *workProgress) {
	switch event := event.(type) {
	case exec.StepStarted:
		progress.report(fmt.Sprintf("line %d: %s", event.Line, event.Excerpt.Text))
	case exec.StepFinished:
		if !event.HasBody && event.Status == exec.Passed {
			s.log(protocol.MessageTypeInfo, fmt.Sprintf("line %d: %s (%s)", event.Line, event.Excerpt.Text, stepLabel(event.Duration, 1, event.Value)))
		}
	case exec.Warned:
		s.log(protocol.MessageTypeWarning, describeProblem(&event.Problem))
	case exec.Saved:
		s.log(protocol.MessageTypeInfo, "saved "+project.Absolute(event.Path))
	case exec.Finished:
		if event.Report.Error != nil {
			s.log(protocol.MessageTypeError, strings.Join(append([]string{describeProblem(event.Report.Error)}, event.Report.Error.Hints...), "\n"))
		}
	}
}

func describeProblem(problem *exec.Problem) string {
	if problem.Line == 0 {
		return problem.Message
	}
	return fmt.Sprintf("%s:%d: %s", filepath.Base(problem.File), problem.Line, problem.Message)
}

// maxAnnounced is how many bytes of a result a message shows.
const maxAnnounced = 300

// announce tells the user how a run ended, for an editor that does not show the report itself.
func (s *server) announce(report *exec.Report, name string) {
	if s.client.showsRunResults {
		return
	}
	message := &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: name + " was stopped"}
	switch report.Status {
	case exec.Passed:
		result := string(report.Result)
		if len(result) > maxAnnounced {
			result = strings.ToValidUTF8(result[:maxAnnounced], "") + "…"
		}
		message.Message = fmt.Sprintf("%s passed in %s: %s", name, elapsed(time.Duration(report.DurationMs)*time.Millisecond), result)
	case exec.Failed:
		message.Type, message.Message = protocol.MessageTypeError, name+" failed: "+describeProblem(report.Error)
	}
	s.notify(protocol.MethodWindowShowMessage, message)
}

// absolutePaths frees a report of the server's working folder, which the editor does not know.
func absolutePaths(report *exec.Report) {
	paths := []*string{}
	for i := range report.Artifacts {
		paths = append(paths, &report.Artifacts[i].Path)
	}
	for i := range report.Warnings {
		paths = append(paths, &report.Warnings[i].File)
	}
	for i := range report.Diagnostics {
		paths = append(paths, &report.Diagnostics[i].File)
	}
	if report.Error != nil {
		paths = append(paths, &report.Error.File, &report.Error.Screenshot)
	}
	for _, path := range paths {
		if *path != "" {
			*path = project.Absolute(filepath.FromSlash(*path))
		}
	}
}
