package lint

import (
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
)

// loopAndBranches finds a step with both.
func loopAndBranches(p *pass, step *runbook.Step) {
	if step.Loop == nil || step.Branches == nil {
		return
	}
	earlier, later := step.Loop.Span, step.Branches.Span
	if later.Start < earlier.Start {
		earlier, later = later, earlier
	}
	f := p.Report(finding.LoopAndBranches, later, "a step cannot have both `loop` and `branches`; put one of them on a step inside the other")
	f.Related = []finding.Related{{Span: earlier, Message: "the other is here"}}
}
