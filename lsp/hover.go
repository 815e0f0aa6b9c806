package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (s *server) hover(ctx context.Context, snap *snapshot, params *protocol.HoverParams) (any, error) {
	offset := snap.offset(params.Position)
	hover := s.withMatches(ctx, cursor{snap, offset}, snap.file().Hover(offset))
	if hover == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: markup(hover.Markdown, s.client.markdownInHover), Range: new(snap.rangeOf(hover.Span))}, nil
}
