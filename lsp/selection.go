package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// maxSelections keeps the answer within the nesting that a JSON decoder takes.
const maxSelections = 100

func (s *server) selectionRanges(_ context.Context, snap *snapshot, params *protocol.SelectionRangeParams) (any, error) {
	ranges := make([]protocol.SelectionRange, len(params.Positions))
	for i, position := range params.Positions {
		offset := snap.offset(position)
		spans := snap.file().Selections(offset)
		if len(spans) == 0 {
			spans = []source.Span{{Start: offset, End: offset}}
		}
		var innermost *protocol.SelectionRange
		for _, span := range spans[max(0, len(spans)-maxSelections):] {
			innermost = &protocol.SelectionRange{Range: snap.rangeOf(span), Parent: innermost}
		}
		ranges[i] = *innermost
	}
	return ranges, nil
}
