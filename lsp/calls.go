package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// calls are the requests in progress, which the editor may cancel. The library's own
// handler for that derives contexts from pooled ones, and crashes when those are reused.
type calls struct{ cancels sync.Map }

type releaseKey struct{}

// begin returns the context of a request, and what to call at its end. wire is the library's context.
func (c *calls) begin(lifetime, wire context.Context, id jsonrpc2.ID) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.WithValue(lifetime, releaseKey{}, func() { jsonrpc2.Async(wire) }))
	c.cancels.Store(id, cancel)
	return ctx, func() {
		c.cancels.Delete(id)
		cancel()
	}
}

// letNextIn lets the messages after a request be handled while it goes on.
func letNextIn(ctx context.Context) {
	if release, ok := ctx.Value(releaseKey{}).(func()); ok {
		release()
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, ok := s.calls.cancels.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}
