package lsp

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// run is a task that is in progress.
type run struct {
	document uri.URI
	kind     taskKind
	token    protocol.ProgressToken
	cancel   context.CancelFunc
}

// runs holds those in progress, at most one for each document.
type runs struct {
	mu      sync.Mutex
	active  []*run
	ended   bool
	started int
	done    sync.WaitGroup
}

// add makes up a token for a run that has none. It fails if the document is running already.
func (rs *runs) add(r *run) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.ended || slices.ContainsFunc(rs.active, func(other *run) bool { return other.document == r.document }) {
		return false
	}
	if rs.started++; r.token == nil {
		r.token = protocol.String(fmt.Sprintf("flow-lsp-run-%d", rs.started))
	}
	rs.active = append(rs.active, r)
	rs.done.Add(1)
	return true
}

func (rs *runs) remove(r *run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.active = slices.DeleteFunc(rs.active, func(other *run) bool { return other == r })
}

// kindOf returns what a document is busy with, or "".
func (rs *runs) kindOf(document uri.URI) taskKind {
	for _, task := range rs.statuses() {
		if task.URI == string(document) {
			return task.Kind
		}
	}
	return ""
}

func (rs *runs) statuses() []taskStatus {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	all := []taskStatus{}
	for _, r := range rs.active {
		all = append(all, taskStatus{string(r.document), r.kind})
	}
	return all
}

func (rs *runs) stop(which func(*run) bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.active {
		if which(r) {
			r.cancel()
		}
	}
}

// wait stops every run, and returns once their browsers are gone.
func (rs *runs) wait() {
	rs.mu.Lock()
	rs.ended = true
	rs.mu.Unlock()
	rs.stop(func(*run) bool { return true })
	rs.done.Wait()
}

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) {
	s.runs.stop(func(r *run) bool { return r.token == params.Token })
}
