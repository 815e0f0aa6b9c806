package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/exec"
)

// methodInput asks the editor for a line of text. The answer is a string, or null for none.
const methodInput = "flow-lsp/input"

type inputParams struct {
	Message string `json:"message"`
	// Sensitive means that what is typed must not be shown.
	Sensitive bool `json:"sensitive"`
}

// input asks the user for a value, if the editor has a way to.
func (s *server) input(ctx context.Context, params inputParams) (answer *string, err error) {
	if s.client.answersInput {
		_, err = s.conn.Call(ctx, methodInput, params, &answer)
	}
	return answer, err
}

func (s *server) askForVariable(ctx context.Context, message string, sensitive bool) (string, error) {
	answer, err := s.input(ctx, inputParams{Message: message, Sensitive: sensitive})
	if answer == nil {
		return "", err
	}
	return *answer, err
}

// confirm asks whether a step may run. To dismiss the question is to abort.
func (s *server) confirm(ctx context.Context, message string) (exec.Decision, error) {
	var chosen *protocol.MessageActionItem
	_, err := s.conn.Call(ctx, protocol.MethodWindowShowMessageRequest, &protocol.ShowMessageRequestParams{
		Type: protocol.MessageTypeWarning, Message: message,
		Actions: []protocol.MessageActionItem{{Title: "Approve"}, {Title: "Skip"}, {Title: "Abort"}},
	}, &chosen)
	if chosen == nil {
		return exec.Abort, err
	}
	return exec.Decision(strings.ToLower(chosen.Title)), err
}
