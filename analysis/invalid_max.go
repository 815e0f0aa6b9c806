package analysis

import (
	"strings"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// mostPasses is the largest `max`.
const mostPasses = 100

// invalidMax finds a `max` that is not a literal from 1 to 100.
func invalidMax(p *pass, limit *ast.Limit) {
	if passes, ok := p.wholeLiteral(limit.Value); !ok || passes < 1 || passes > mostPasses {
		p.report(finding.InvalidMax, limit.Value, "`max` must be a whole number from 1 to %d, in digits, but is %s", mostPasses, p.quote(limit.Value))
	}
}

func (p *pass) wholeLiteral(x ast.Expr) (float64, bool) {
	number, ok := x.(*ast.Number)
	if !ok || strings.Contains(p.File.Source(x), ".") {
		return 0, false
	}
	return number.Value, true
}
