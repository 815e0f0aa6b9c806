package runbookfile

import (
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// scope is the names that may be used at an offset.
type scope struct {
	*File
	offset, lineStart int
}

// scopeAt reads the names from the text as it is or, if that does not parse, without what is being typed.
func (f *File) scopeAt(offset int) scope {
	start, end := source.LineStart(f.text, offset), source.LineEnd(f.text, offset)
	line := f.text[start:end]
	dashes := line[:len(line)-len(strings.TrimLeft(line, " -"))]
	padded := func(head string) string {
		return f.text[:start] + head + strings.Repeat(" ", max(0, len(line)-len(head)))
	}
	s := scope{f, offset, start}
	for _, mended := range []string{padded(dashes+"x: x") + f.text[end:], padded("") + f.text[end:], padded(dashes + "x: x"), f.text[:start]} {
		if s.book.Root == nil {
			s.File = Open(runbook.Parse(mended), nil)
		}
	}
	return s
}

// isIn reports whether the cursor's line is one of a step's.
func (s scope) isIn(step *runbook.Step) bool {
	return step.Start <= s.offset && s.lineStart <= step.End
}

// offer returns the variables or the collections that are declared, are set before the cursor or later in a loop around it, the nearest first.
func (s scope) offer(word source.Span, collections bool) (items []assist.Completion) {
	reach := s.offset
	runbook.Walk(s.book.Steps, func(step *runbook.Step) {
		if step.Loop != nil && s.isIn(step) {
			reach = max(reach, step.End)
		}
	})
	// Outside the steps is an `expression` variable, or a text for people, which may name anything.
	if steps := s.book.Steps; len(steps) == 0 || s.offset < steps[0].Start {
		reach = len(s.text)
	}
	seen := map[string]bool{}
	for _, d := range slices.Backward(s.model().Definitions) {
		isVisible := d.Step == nil || d.Loop == nil && d.Start < reach || d.Loop != nil && s.isIn(d.Step)
		if isVisible && d.IsCollection == collections && !seen[d.Name] && (d.Start == d.End || !d.Touches(s.offset)) {
			seen[d.Name] = true
			items = append(items, assist.Completion{Span: word, Label: d.Name, Kind: assist.Local, Detail: summary(d), Doc: s.details(d)})
		}
	}
	return items
}

// declared offers the variables that `dataSource.mapping` does not have yet.
func (s scope) declared(at assist.YAMLCursor) (items []assist.Completion) {
	for _, v := range s.book.Variables {
		if _, isThere := at.Siblings[v.Text]; !isThere && v.Node != nil && v.Source == "data" {
			items = append(items, assist.Completion{Span: at.Word, Label: v.Text, Text: v.Text + ": ", Kind: assist.Local})
		}
	}
	return items
}
