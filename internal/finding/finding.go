// Package finding describes what a check reports, in any kind of file.
package finding

import "github.com/flow-lsp/flow-lsp/internal/source"

// Code is the stable name of a kind of finding, such as "undefined-local".
type Code string

// Severity says how much a finding matters.
type Severity string

// Off is only a setting in the configuration: no finding has it.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Hint    Severity = "hint"
	Off     Severity = "off"
)

// Finding is one mistake, or one piece of advice, at one place in a file.
type Finding struct {
	source.Span
	Code     Code
	Severity Severity
	Message  string
	// Related are other places in the same file that explain it, such as the route of a secret.
	Related []Related
	// Fixes are alternatives, the best first.
	Fixes []Fix
}

// Related is a place that helps to explain a finding.
type Related struct {
	source.Span
	Message string
}

// Fix is a set of edits to the finding's file that resolves it.
type Fix struct {
	Title string
	Edits []source.Edit
	// Safe means that it cannot change what a valid flow does, so it may be applied unasked.
	Safe bool
}

// New returns a finding with its code's default severity.
func New(code Code, at source.Span, message string) Finding {
	return Finding{Span: at, Code: code, Severity: code.Default(), Message: message}
}
