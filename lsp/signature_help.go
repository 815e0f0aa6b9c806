package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (s *server) signatureHelp(_ context.Context, snap *snapshot, params *protocol.SignatureHelpParams) (any, error) {
	signature := snap.file().Signature(snap.offset(params.Position))
	if signature == nil {
		return nil, nil
	}
	shown := protocol.SignatureInformation{Label: signature.Label, Documentation: documentation(signature.Doc, s.client.markdownInSignatures)}
	for _, part := range signature.Parts {
		shown.Parameters = append(shown.Parameters, protocol.ParameterInformation{
			Label: protocol.String(part.Label), Documentation: documentation(part.Doc, s.client.markdownInSignatures),
		})
	}
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{shown}, ActiveSignature: new(uint32(0)), ActiveParameter: protocol.NewNullable(uint32(signature.Active)),
	}, nil
}
