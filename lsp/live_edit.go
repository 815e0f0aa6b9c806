package lsp

import (
	"context"
	"time"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// syncedWithin is how long an editor may take to answer an edit, and then to tell of the change.
const syncedWithin = 5 * time.Second

// editLatest makes an edit to a document as it is now, and reports whether the editor took it. If a person's
// typing gets in between, the edit is worked out again. It returns once the server has the new text.
func (s *server) editLatest(ctx context.Context, of *snapshot, editOf func(now *snapshot) source.Edit) bool {
	const tries, typingPause = 5, 500 * time.Millisecond
	for range tries {
		now := s.workspace.snapshotOf(string(of.address))
		if now == nil {
			return false
		}
		edit := editOf(now)
		if now.text[edit.Start:edit.End] == edit.Text {
			return true
		}
		edits := s.newWorkspaceEdit()
		edits.add(now.content, []source.Edit{edit})
		var answer *protocol.ApplyWorkspaceEditResult
		asking, cancel := context.WithTimeout(ctx, syncedWithin)
		_, err := s.conn.Call(asking, protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Edit: *edits.WorkspaceEdit}, &answer)
		cancel()
		if err == nil && answer != nil && answer.Applied {
			return s.awaitChange(ctx, now, syncedWithin)
		}
		if err != nil || !s.awaitChange(ctx, now, typingPause) {
			return false
		}
	}
	return false
}

// awaitChange reports whether a document has come to differ from a snapshot within some time.
func (s *server) awaitChange(ctx context.Context, from *snapshot, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if now := s.workspace.snapshotOf(string(from.address)); now == nil || now.text != from.text {
			return now != nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return false
		}
	}
}
