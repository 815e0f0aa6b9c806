package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (s *server) hover(_ context.Context, snap *snapshot, params *protocol.HoverParams) (any, error) {
	hover := snap.file().Hover(snap.offset(params.Position))
	if hover == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: markup(hover.Markdown, s.client.markdownInHover), Range: new(snap.rangeOf(hover.Span))}, nil
}
