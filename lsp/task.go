package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// Notifications for an editor that shows what is going on.
const (
	methodStatus = "flow-lsp/status"
	methodStep   = "flow-lsp/step"
)

type taskKind string

const (
	running   taskKind = "run"
	picking   taskKind = "pick"
	recording taskKind = "record"
)

// task is a run, a pick or a recording, from the side of its command.
type task struct {
	ctx      context.Context
	progress *workProgress
	// hasStage means that the kept browser is this task's to use.
	hasStage bool
	// leave tells the editor that the task is over. end does so too, and lets the server exit.
	leave func(outcome string)
	end   func()
}

// stageUse is how much a task needs the kept browser.
type stageUse int

const (
	noStage stageUse = iota
	stageIfFree
	needsStage
)

var errStageBusy = errors.New("the open browser is busy with another run, pick or recording; stop that first")

// beginTask returns without waiting for anything; call start once the document's present state has been noted.
func (s *server) beginTask(request context.Context, o order, kind taskKind) (t *task, start func(title string, use stageUse) error, err error) {
	ctx, cancel := context.WithCancel(request)
	r := &run{document: canonical(string(o.snap.address)), kind: kind, token: o.token, cancel: cancel}
	if !s.runs.add(r) {
		cancel()
		return nil, nil, fmt.Errorf("%s is running already; stop it first", filepath.Base(o.snap.path))
	}
	t = &task{ctx: ctx}
	release := func() {}
	var leaving sync.Once
	t.leave = func(outcome string) {
		leaving.Do(func() {
			release()
			t.progress.end(outcome)
			s.runs.remove(r) // before the editor asks for its lenses again
			s.statusChanged()
		})
	}
	t.end = func() {
		defer s.runs.done.Done()
		cancel()
		t.leave("")
	}
	return t, func(title string, use stageUse) error {
		letNextIn(request)
		if use != noStage {
			if letGo, isFree := s.stage.Hold(); isFree {
				t.hasStage, release = true, letGo
			} else if use == needsStage {
				return errStageBusy
			}
		}
		s.statusChanged()
		t.progress = s.beginProgress(ctx, r.token, o.token == nil, title)
		return nil
	}, nil
}

type status struct {
	Browser bool         `json:"browser"`
	Tasks   []taskStatus `json:"tasks"`
}

type taskStatus struct {
	URI  string   `json:"uri"`
	Kind taskKind `json:"kind"`
}

// statusChanged is for a task that began or ended, and a kept browser that opened or closed.
func (s *server) statusChanged() {
	s.count.Store(nil)
	s.refresh(protocol.MethodWorkspaceCodeLensRefresh)
	s.changed(true)
	if s.client.showsStatus {
		// The latest status must be the last to arrive.
		s.telling.Lock()
		defer s.telling.Unlock()
		s.notify(methodStatus, &status{Browser: s.stage.IsOpen(), Tasks: s.runs.statuses()})
	}
}

type stepParams struct {
	URI   string          `json:"uri"`
	Range *protocol.Range `json:"range"`
}

// showStep tells where a step of the text that is running stands now. An empty span says that none is running.
func (s *server) showStep(ran *snapshot, step source.Span) {
	if !s.client.showsStatus {
		return
	}
	params := &stepParams{URI: string(ran.address)}
	if now, at, isThere := s.workspace.follow(ran, step); isThere && step.End > 0 {
		params.Range = new(now.rangeOf(at))
	}
	s.notify(methodStep, params)
}
