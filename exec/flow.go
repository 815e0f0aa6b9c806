package exec

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/flow-lsp/flow-lsp/analysis"
	"github.com/flow-lsp/flow-lsp/grammar"
	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/clock"
	"github.com/flow-lsp/flow-lsp/internal/console"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

// flowRun is the program of a run of a flow.
type flowRun struct {
	*run
	file *ast.File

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

	tabs map[string]*tab
	// tab is that of the innermost `in`, or nil.
	tab     *tab
	dialogs dialogs
	// console is made when a debugger first evaluates.
	console *console.Flow
}

func newFlowRun(r *run) *flowRun {
	return &flowRun{run: r, storeTaints: map[string]taint{}, tabs: map[string]*tab{}}
}

func (r *flowRun) check() error {
	r.file = grammar.Parse(*r.Text)
	if err := r.admit(analysis.Check(r.file, r.project.Env)); err != nil {
		return err
	}
	// `rules` and comments can hide any finding, but text that the parser could not read is never run.
	var unread []finding.Finding
	for _, mistake := range r.file.Mistakes {
		if code := finding.Code(mistake.Code); code == finding.SyntaxError || code == finding.UnknownStatement {
			unread = append(unread, finding.New(code, mistake.Span, mistake.Message))
		}
	}
	if unread == nil && r.file.Flow() == nil {
		return fault.New(fault.CheckFailed, "%s has no `flow { … }` to run", r.Path)
	}
	return refuse(fault.CheckFailed, r.fileWith(unread))
}

func (r *flowRun) readInput(context.Context) error {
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
	return nil
}

func textFields(fields map[string]string) (value.Value, error) {
	if fields == nil {
		return &value.Object{}, nil
	}
	return value.From(fields)
}

func (r *flowRun) usesBrowser() bool { return holds[*ast.In](r.file) }

func (r *flowRun) stored() *value.Object { return r.store.Object() }
