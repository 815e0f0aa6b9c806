package analysis

import (
	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// breakOutsideWhile finds a `break` that has no `while` to leave.
func breakOutsideWhile(p *pass, stmt *ast.Break) {
	switch {
	case p.inside.while != nil || p.inside.unknown:
	case p.inside.forLoop != nil:
		p.report(finding.BreakOutsideWhile, stmt, "`break` only leaves a `while`; in a `for`, put the remaining steps in an `if`")
	default:
		p.report(finding.BreakOutsideWhile, stmt, "`break` has no `while` around it; to end the run, use `terminate`")
	}
}
