package analysis

import (
	"strings"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/format"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// outsidePlatform finds a use of the page where no page is open. One a line is enough.
func outsidePlatform(p *pass, n ast.Node) {
	start := n.Range().Start
	if !p.inside.lacksPlatform() || start <= p.lineOfOutsidePlatform {
		return
	}
	p.lineOfOutsidePlatform = source.LineEnd(p.File.Text, start)
	word := p.File.Source(n)
	if end := strings.IndexAny(word, " \t\r\n{\"/"); end > 0 {
		word = word[:end]
	}
	r := p.report(finding.OutsidePlatform, firstWord(n, word), "`%s` needs a page; put it inside `in PLATFORM { … }`", word)
	const maxFixes = 3
	_, platforms := p.nearest("", p.platformNames)
	for _, platform := range platforms[:min(len(platforms), maxFixes)] {
		r.fix("Put it in `in "+platform+" { … }`", format.Wrap(p.File.Text, p.stmt.Range(), "in "+platform))
	}
}
