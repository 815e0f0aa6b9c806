// Package analysis finds the mistakes in a flow. It does no I/O.
package analysis

import (
	"slices"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
)

type (
	// Finding is one mistake or piece of advice: a Span, Code, Severity and Message, with Related places and Fixes.
	Finding = finding.Finding
	// Code is the stable name of a kind of finding, such as "undefined-local".
	Code = finding.Code
	// Severity is "error", "warning" or "hint".
	Severity = finding.Severity
)

// Check returns what is wrong with a flow, in the order of its text.
func Check(file *ast.File, env Environment) []Finding {
	p := newPass(file, env)
	p.run()
	findings := slices.DeleteFunc(finding.Suppress(file.Text, file.Comments, p.findings), p.suppressionInDoubt)
	findings = finding.Configure(findings, env.Rules)
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Start - b.Start })
	return findings
}
