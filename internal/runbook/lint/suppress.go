package lint

import (
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// suppress applies the ignore comments. A value of several lines can hold none, so one at its start covers all of it.
func suppress(book *runbook.Runbook, findings []finding.Finding) []finding.Finding {
	if !strings.Contains(book.Source, "flow-lsp:") {
		return findings
	}
	type identity struct {
		end     int
		message string
	}
	starts, scalars := map[identity]int{}, source.Join(book.YAML.Root.Scalars())
	for i, f := range findings {
		starts[identity{f.End, f.Message}], findings[i].Start = f.Start, ValueStart(scalars, f.Start)
	}
	findings = finding.Suppress(book.Source, book.YAML.Comments, findings)
	for i, f := range findings {
		if start, wasMoved := starts[identity{f.End, f.Message}]; wasMoved {
			findings[i].Start = start
		}
	}
	return findings
}

// ValueStart returns the start of the scalar that holds an offset, or else the offset. The scalars are in order.
func ValueStart(scalars []source.Span, offset int) int {
	i, _ := slices.BinarySearchFunc(scalars, offset, func(s source.Span, offset int) int { return s.End - 1 - offset })
	if i < len(scalars) {
		return min(scalars[i].Start, offset)
	}
	return offset
}
