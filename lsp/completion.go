package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

var completionKinds = map[assist.Kind]protocol.CompletionItemKind{
	assist.Keyword: protocol.CompletionItemKindKeyword, assist.Function: protocol.CompletionItemKindFunction,
	assist.Local: protocol.CompletionItemKindVariable, assist.Namespace: protocol.CompletionItemKindModule,
	assist.Platform: protocol.CompletionItemKindClass, assist.Argument: protocol.CompletionItemKindProperty,
	assist.Constant: protocol.CompletionItemKindValue, assist.Step: protocol.CompletionItemKindSnippet,
}

func (s *server) completion(ctx context.Context, snap *snapshot, params *protocol.CompletionParams) (any, error) {
	if opensBlock(snap, params) {
		return &protocol.CompletionList{Items: []protocol.CompletionItem{}}, nil
	}
	found := snap.file().Complete(snap.offset(params.Position))
	list := &protocol.CompletionList{Items: make([]protocol.CompletionItem, len(found))}
	for i, c := range found {
		edit := &protocol.TextEdit{Range: snap.rangeOf(c.Span), NewText: cmp.Or(c.Text, c.Label)}
		item := protocol.CompletionItem{
			Label: c.Label, Kind: cmp.Or(completionKinds[c.Kind], protocol.CompletionItemKindField), TextEdit: edit,
			Documentation: documentation(c.Doc, s.client.markdownInCompletion), SortText: protocol.NewOptional(fmt.Sprintf("%04d", i)),
		}
		if c.Detail != "" {
			item.Detail = protocol.NewOptional(c.Detail)
		}
		if c.Snippet != "" && s.client.snippets {
			edit.NewText, item.InsertTextFormat = c.Snippet, protocol.InsertTextFormatSnippet
		}
		list.Items[i], list.IsIncomplete = item, list.IsIncomplete || c.IsOfMany
	}
	s.offerElements(ctx, cursor{snap, snap.offset(params.Position)}, list)
	return list, nil
}

// opensBlock reports whether typing a `{` asked for the list, and it starts no template. The Enter that follows must not pick an item.
func opensBlock(snap *snapshot, params *protocol.CompletionParams) bool {
	typed := params.Context.TriggerCharacter
	return typed != nil && *typed == "{" && (snap.kind != project.KindYAML || !strings.HasSuffix(snap.text[:snap.offset(params.Position)], "{{"))
}
