package lsp

import (
	"go.lsp.dev/uri"

	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/live"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// mark is what the latest run left on a line: a step's time and value, or a failure or a warning.
type mark struct {
	// lines is what must not be edited for the mark to stay.
	lines   source.Span
	at      source.Span
	label   string
	finding *finding.Finding
	// lesson is what the run learned that could mend the finding.
	lesson live.Lesson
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
			findings = append(findings, m.placedFinding())
		}
	}
	return findings
}

func (m mark) placedFinding() finding.Finding {
	f := *m.finding
	f.Span = m.at
	return f
}

// addLessons offers what the latest run learned, on its findings in a selection.
func (l *actionList) addLessons(selection source.Span) {
	for _, m := range l.snap.marks {
		if m.finding != nil && m.at.Start <= selection.End && selection.Start <= m.at.End {
			for i, fix := range l.snap.document().Fixes(m.at, m.lesson) {
				l.addQuickFix(m.placedFinding(), fix, i == 0)
			}
		}
	}
}

// follow returns where a span of a text that is running is now, unless it has been edited.
func (w *workspace) follow(ran *snapshot, span source.Span) (now *snapshot, at source.Span, isThere bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	doc := w.documents[canonical(string(ran.address))]
	if doc == nil || !doc.isRunning {
		return ran, span, true
	}
	followed := marks{{lines: span, at: span}}
	for _, edit := range doc.edits {
		if followed = followed.after(edit); len(followed) == 0 {
			return nil, span, false
		}
	}
	return doc.current, followed[0].at, true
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
