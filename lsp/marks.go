package lsp

import (
	"go.lsp.dev/uri"

	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// mark is what the latest run left on a line: a step's time and value, or a failure or a warning.
type mark struct {
	// lines is what must not be edited for the mark to stay.
	lines   source.Span
	at      source.Span
	label   string
	finding *finding.Finding
}

// marks are shared between snapshots, so they are never changed in place.
type marks []mark

// after returns the marks that an edit leaves, in their new places.
func (ms marks) after(edit source.Change) (kept marks) {
	shift := edit.NewEnd - edit.OldEnd
	for _, m := range ms {
		switch {
		case shift == 0 && edit.Start == edit.OldEnd, edit.Start > m.lines.End:
		case edit.OldEnd < m.lines.Start:
			m.lines = source.Span{Start: m.lines.Start + shift, End: m.lines.End + shift}
			m.at = source.Span{Start: m.at.Start + shift, End: m.at.End + shift}
		default:
			continue
		}
		kept = append(kept, m)
	}
	return kept
}

func (ms marks) hints() (hints []assist.Hint) {
	for _, m := range ms {
		if m.finding == nil {
			hints = append(hints, assist.Hint{Offset: m.at.End, Label: m.label})
		}
	}
	return hints
}

func (ms marks) findings() (findings []finding.Finding) {
	for _, m := range ms {
		if m.finding != nil {
			f := *m.finding
			f.Span = m.at
			findings = append(findings, f)
		}
	}
	return findings
}

// beginRun clears a document's marks. The function that it returns shows new ones, moved by the edits made meanwhile.
func (w *workspace) beginRun(address uri.URI) func(marks) {
	w.mu.Lock()
	defer w.mu.Unlock()
	doc := w.documents[address]
	if doc == nil {
		return func(marks) {}
	}
	setMarks := func(ms marks) {
		next := doc.current.content
		next.marks = ms
		w.replace(doc, next)
	}
	setMarks(nil)
	doc.isRunning = true
	return func(ms marks) {
		w.mu.Lock()
		defer w.mu.Unlock()
		for _, edit := range doc.edits {
			ms = ms.after(edit)
		}
		doc.isRunning, doc.edits = false, nil
		setMarks(ms)
	}
}
