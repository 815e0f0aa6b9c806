package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (s *server) foldingRanges(_ context.Context, snap *snapshot, _ *protocol.FoldingRangeParams) (any, error) {
	ranges := []protocol.FoldingRange{}
	for _, fold := range snap.file().Folds() {
		extent := snap.rangeOf(fold.Span)
		shown := protocol.FoldingRange{StartLine: extent.Start.Line, EndLine: extent.End.Line}
		switch {
		case fold.IsComment:
			shown.Kind = protocol.FoldingRangeKindComment
		case !fold.HasCloser || shown.EndLine == shown.StartLine:
		case s.client.foldsWholeLines:
			shown.EndLine--
		default:
			shown.StartCharacter, shown.EndCharacter = new(extent.Start.Character+1), new(max(extent.End.Character, 1)-1)
		}
		if shown.StartLine < shown.EndLine {
			ranges = append(ranges, shown)
		}
	}
	return ranges, nil
}
