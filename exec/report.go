package exec

import (
	"encoding/json"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

// Status is how a run ended.
type Status string

// The ends of a run.
const (
	Passed    Status = "passed"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Report is the outcome of a run. Result and Store are the user's data, as they are; in all else secrets are masked.
// Its paths are relative to the working folder, with `/`.
type Report struct {
	Status Status `json:"status"`
	// Result is null unless the run passed.
	Result json.RawMessage `json:"result"`
	Store  json.RawMessage `json:"store"`
	// Error is set if the run failed.
	Error *Problem `json:"error"`
	// Diagnostics are the errors for which the flow or its configuration was refused.
	Diagnostics []Problem  `json:"diagnostics,omitempty"`
	Warnings    []Problem  `json:"warnings"`
	Artifacts   []Artifact `json:"artifacts"`
	DurationMs  int64      `json:"durationMs"`
}

// Refused reports whether the run could not be tried: its flow, input, configuration or browser is at fault.
func (r *Report) Refused() bool {
	if r.Error == nil {
		return false
	}
	switch fault.Code(r.Error.Code) {
	case fault.CheckFailed, fault.InvalidParams, fault.InvalidConfig, fault.BrowserNotFound:
		return true
	}
	return false
}

// Place is a part of a file. Lines and columns count from 1, columns in characters; they are 0 if no part is meant.
type Place struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
	// Start and End are byte offsets.
	Start int `json:"-"`
	End   int `json:"-"`
	// Excerpt is the first line of the place. Only a Problem's has a Before and an After.
	Excerpt Excerpt `json:"-"`
}

// Excerpt is a line of source in three parts, of which Text is the one meant.
type Excerpt struct{ Before, Text, After string }

// Problem is a failure or a warning.
type Problem struct {
	// Code is a stable name, such as "timeout".
	Code    string `json:"code"`
	Message string `json:"message"`
	Place
	// Hints are further lines of help, such as selectors that would have matched.
	Hints []string `json:"hints,omitempty"`
	// URL and Screenshot show the page on which a step failed.
	URL        string `json:"url,omitempty"`
	Screenshot string `json:"screenshot,omitempty"`
	// Trace is the path of the trace of a run that failed.
	Trace string `json:"trace,omitempty"`
}

// Artifact is a file that a run saved.
type Artifact struct {
	// Kind is "download", "export", "screenshot" or "trace".
	Kind string `json:"kind"`
	Path string `json:"path"`
}
