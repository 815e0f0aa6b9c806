package lint

import (
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// duplicateCase finds a case that an earlier one keeps from ever running.
func duplicateCase(p *pass, step *runbook.Step) {
	if step.Branches == nil {
		return
	}
	first := map[string]source.Span{}
	for _, c := range step.Branches.Cases {
		if c.Match == nil {
			continue
		}
		at := p.placeIn(c.Span, c.Match.Span)
		if earlier, isTaken := first[c.Match.Value]; isTaken {
			f := p.Report(finding.DuplicateCase, at, "an earlier case has this `match`, so this one never runs")
			f.Related = []finding.Related{{Span: earlier, Message: "this case runs instead"}}
		} else {
			first[c.Match.Value] = at
		}
	}
}

// placeIn returns the span of a value or, if an alias brings it from elsewhere, the start of the mapping that has it.
func (p *pass) placeIn(mapping, value source.Span) source.Span {
	if mapping.Contains(value) {
		return value
	}
	return p.FirstLine(mapping)
}
