package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func (s *server) links(_ context.Context, snap *snapshot, _ *protocol.DocumentLinkParams) (any, error) {
	links := []protocol.DocumentLink{}
	for _, link := range snap.file().Links() {
		target := uri.URI(link.URL)
		if link.Path != "" {
			target = uri.File(link.Path)
		}
		links = append(links, protocol.DocumentLink{Range: snap.rangeOf(link.Span), Target: &target})
	}
	return links, nil
}
