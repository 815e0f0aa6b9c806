package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// The commands take a document's address as their one argument.
const (
	runCommand       = "flow-lsp.run"
	runHeadedCommand = "flow-lsp.runHeaded"
	stopCommand      = "flow-lsp.stop"
)

func (s *server) codeLenses(_ context.Context, snap *snapshot, _ *protocol.CodeLensParams) (any, error) {
	lenses := []protocol.CodeLens{}
	at, isRunnable := snap.file().Runnable()
	add := func(title, command string) {
		lenses = append(lenses, protocol.CodeLens{
			Range: snap.rangeOf(at), Command: protocol.Command{Title: title, Command: command, Arguments: []protocol.LSPAny{encode(string(snap.address))}},
		})
	}
	isRunning := s.runs.has(canonical(string(snap.address)))
	// An editor that cannot be told to ask again is given all the lenses at once.
	isLive := s.client.refreshes[protocol.MethodWorkspaceCodeLensRefresh]
	if isRunnable && (!isRunning || !isLive) {
		add("Run flow", runCommand)
		add("Run headed", runHeadedCommand)
	}
	if isRunning || isRunnable && !isLive {
		add("Stop", stopCommand)
	}
	return lenses, nil
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	if len(params.Arguments) != 1 {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "`%s` takes one argument", params.Command)
	}
	if params.Command == applyCommand {
		return s.applyEdit(ctx, params.Arguments[0])
	}
	address, err := decode[string](jsonrpc2.RawMessage(params.Arguments[0]))
	if err != nil {
		return nil, err
	}
	switch params.Command {
	case runCommand, runHeadedCommand:
		return s.run(ctx, *address, params.Command == runHeadedCommand, params.WorkDoneToken)
	case stopCommand:
		s.runs.stop(func(r *run) bool { return r.document == canonical(*address) })
		return nil, nil
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "flow-lsp has no command `%s`", params.Command)
}
