package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

func (s *server) formatting(_ context.Context, snap *snapshot, _ *protocol.DocumentFormattingParams) (any, error) {
	formatted, ok := snap.file().Formatted()
	if !ok {
		return nil, nil
	}
	return snap.textEdits(rewrite(snap.text, formatted)), nil
}

// rewrite returns the edits from one text to another. It leaves the lines at both ends alone, and the cursor with them.
func rewrite(before, after string) []source.Edit {
	if before == after {
		return nil
	}
	change := source.Diff(before, after)
	// Whole lines split no character and no CRLF.
	start := strings.LastIndexByte(before[:change.Start], '\n') + 1
	if start == 0 && strings.HasPrefix(before, source.BOM) {
		start = len(source.BOM)
	}
	kept := 0
	if i := strings.IndexByte(before[change.OldEnd:], '\n'); i >= 0 {
		kept = len(before) - change.OldEnd - i - 1
	}
	return source.Replace(source.Span{Start: start, End: len(before) - kept}, after[start:len(after)-kept])
}
