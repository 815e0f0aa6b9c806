package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// transport joins the two directions. When either ends, so does the server, even with a run in progress.
type transport struct {
	in   io.Reader
	out  io.Writer
	stop context.CancelCauseFunc
}

func (t transport) Read(p []byte) (int, error) {
	n, err := t.in.Read(p)
	if err != nil && n == 0 {
		t.stop(nil)
	}
	return n, err
}

func (t transport) Write(p []byte) (int, error) {
	n, err := t.out.Write(p)
	if err != nil {
		t.stop(nil)
	}
	return n, err
}

func (transport) Close() error { return nil }

// tolerantStream answers a message that is not JSON-RPC with an error, and reads on.
type tolerantStream struct{ jsonrpc2.Stream }

func (s tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		problem, isInFrame := errors.AsType[*jsonrpc2.Error](err)
		if !isInFrame {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, problem)); err != nil {
			return nil, 0, err
		}
	}
}

// codec lets the connection write the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if raw, ok := v.(jsonrpc2.RawMessage); ok {
		return raw, nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// encode is for the fields that the protocol leaves untyped. Our own values always encode.
func encode(v any) protocol.LSPAny {
	data, _ := protocol.Marshal(v)
	return data
}
