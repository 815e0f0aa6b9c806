package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

// workProgress shows a run in the editor. A nil one, for an editor that cannot, does nothing.
type workProgress struct {
	*server
	token protocol.ProgressToken
}

// beginProgress first has the editor agree to a token that is the server's own.
func (s *server) beginProgress(ctx context.Context, token protocol.ProgressToken, isOurs bool, title string) *workProgress {
	if isOurs {
		if !s.client.createsProgress {
			return nil
		}
		if _, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil); err != nil {
			return nil
		}
	}
	p := &workProgress{s, token}
	p.send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true)})
	return p
}

func (p *workProgress) report(message string) {
	p.send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &message})
}

func (p *workProgress) end(message string) {
	p.send(&protocol.WorkDoneProgressEnd{Kind: "end", Message: &message})
}

func (p *workProgress) send(value any) {
	if p != nil {
		p.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: p.token, Value: encode(value)})
	}
}
