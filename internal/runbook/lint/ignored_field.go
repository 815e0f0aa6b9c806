package lint

import (
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
)

// ignoredFields finds the fields that do nothing without another.
func ignoredFields(p *pass, step *runbook.Step) {
	if key := step.Node.Key("steps"); key != nil && step.Loop == nil {
		p.Report(finding.IgnoredField, key.Span, "these `steps` never run, as their step has no `loop`; add one, or move them out")
	}
	if loop := step.Node.Get("loop"); loop.Get("condition") != nil && loop.Get("forEach") == nil {
		for _, name := range []string{"itemVariable", "indexVariable"} {
			if key := loop.Key(name); key != nil {
				p.Report(finding.IgnoredField, key.Span, "`%s` does nothing without `forEach`; a `condition` loop counts its passes in `counterVariable`", name)
			}
		}
	}
	for _, capture := range step.Captures {
		if key := capture.Node.Key("group"); key != nil && capture.Node.Get("pattern") == nil {
			p.Report(finding.IgnoredField, key.Span, "`group` does nothing without `pattern`").Severity = finding.Hint
		}
	}
}
