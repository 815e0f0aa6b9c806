// Package analysis finds the mistakes in a flow. It does no I/O.
package analysis

import "github.com/flow-lsp/flow-lsp/internal/finding"

type (
	// Finding is one mistake or piece of advice: a Span, Code, Severity and Message, with Related places and Fixes.
	Finding = finding.Finding
	// Code is the stable name of a kind of finding, such as "undefined-local".
	Code = finding.Code
	// Severity is "error", "warning" or "hint".
	Severity = finding.Severity
)
