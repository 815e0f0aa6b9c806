package analysis

import (
	"strings"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// allHoleSelector finds a selector that a run's input decides entirely.
func allHoleSelector(p *pass, strategy *ast.Strategy) {
	switch kind := strategy.Kind.Text; {
	case !isAllHoles(strategy.Value):
	case kind == "css":
		p.report(finding.AllHoleSelector, strategy.Value,
			"a `css` selector cannot be only holes; write the CSS around the value, as in `\"[data-id='{$params.id}']\"`")
	case kind == "text":
		p.report(finding.AllHoleSelector, strategy.Value,
			"a `text` selector cannot be only holes; add fixed text, or name the element, as in `css \"button:has-text('{$params.label}')\"`")
	}
}

func isAllHoles(s *ast.String) bool {
	hasHole := false
	for _, part := range s.Parts {
		if strings.TrimSpace(part.Text) != "" {
			return false
		}
		hasHole = hasHole || part.Hole != nil
	}
	return hasHole
}
