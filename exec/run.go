// Package exec runs flows. It prints nothing: all that there is to show comes as events.
package exec

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/clock"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/model"
	"github.com/flow-lsp/flow-lsp/internal/project"
	"github.com/flow-lsp/flow-lsp/internal/secret"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

// run is the state of one call of Run.
type run struct {
	Request
	id      string
	clock   clock.Clock
	events  *stream
	project *project.Project
	file    *ast.File
	vault   *secret.Vault
	model   *model.Model
	// abort ends the run from any goroutine, with the failure that it is given.
	abort context.CancelCauseFunc

	// given holds `$params`, `$metadata` and `$context`.
	given  map[string]value.Value
	scopes []map[string]binding
	store  value.Builder
	// storeTaints has the taint of each key of the store, and taint that of what is being evaluated.
	storeTaints map[string]taint
	taint       taint
	// witness is set while a condition is evaluated that may have to be explained.
	witness *witness
	// lastAsked is when the model last answered.
	lastAsked time.Time
	joiner    value.Joiner
	depth     int

	browser *browsing
	sites   sites
	tabs    map[string]*tab
	// tab is that of the innermost `in`, or nil.
	tab     *tab
	dialogs dialogs
}

// Run checks a flow and, if it has no errors, runs it until it ends or ctx does. Whatever
// goes wrong is in the report, and no browser or server is left running.
//
// Unless listen is nil, it is told of each event in order, never from two goroutines at once.
func Run(ctx context.Context, request Request, listen func(Event)) *Report {
	started := time.Now()
	steps, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r := &run{
		Request:     request,
		id:          strings.ToLower(rand.Text()[:12]),
		clock:       clock.Clock{Pinned: request.Now},
		abort:       abort,
		storeTaints: map[string]taint{},
		tabs:        map[string]*tab{},
	}
	r.events = newStream(listen, abort)

	var result value.Value
	err := guarded(func() (err error) {
		if err = r.prepare(steps); err == nil {
			result, err = r.flow(steps)
		}
		return err
	})
	report := &Report{Status: Passed, Result: value.JSON(result), Store: value.JSON(r.store.Object())}
	switch {
	case err != nil && ctx.Err() != nil:
		report.Status = Cancelled
	case err != nil:
		report.Status = Failed
		r.explain(ctx, err, report)
	}
	if r.browser != nil {
		r.closeBrowser(context.WithoutCancel(ctx))
	}
	r.sites.close()
	report.DurationMs = time.Since(started).Milliseconds()
	r.events.finish(report)
	return report
}

// guarded turns a panic into a failure, so that it costs one run and not the program around it.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Internal, "flow-lsp has a bug, which ended this run: %v", cause)
		}
	}()
	return work()
}

// prepare does all that comes before the first step.
func (r *run) prepare(ctx context.Context) error {
	if err := r.load(); err != nil {
		return err
	}
	mode := model.Mode(cmp.Or(r.Model, string(model.Live)))
	if mode != model.Live && mode != model.Record && mode != model.Replay {
		return fault.New(fault.InvalidParams, "the model's mode must be `live`, `record` or `replay`, not `%s`", mode)
	}
	r.model = r.newModel(mode)
	params, err := r.params()
	if err != nil {
		return err
	}
	metadata, err := textFields(r.Metadata)
	if err != nil {
		return fault.New(fault.InvalidParams, "the metadata cannot be used: %v", err)
	}
	about, err := textFields(map[string]string{"startTime": clock.ISO(r.clock.Now()), "runId": r.id, "flow": filepath.Base(r.Path)})
	if err != nil {
		return fmt.Errorf("making $context: %w", err)
	}
	r.given = map[string]value.Value{"params": params, "metadata": metadata, "context": about}
	return r.startBrowser(ctx)
}

func textFields(fields map[string]string) (value.Value, error) {
	if fields == nil {
		return &value.Object{}, nil
	}
	return value.From(fields)
}
