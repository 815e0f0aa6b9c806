package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/live"
)

// methodInput asks the editor for a line of text. The answer is a string, or null for none.
const methodInput = "flow-lsp/input"

type inputParams struct {
	Message string `json:"message"`
	// Sensitive means that what is typed must not be shown.
	Sensitive bool `json:"sensitive"`
	// Secret names the variable that is wanted, which the editor may have stored.
	Secret  string   `json:"secret,omitzero"`
	Choices []string `json:"choices,omitzero"`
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

func (s *server) askForParam(ctx context.Context, question live.Question) (*string, error) {
	return s.input(ctx, inputParams{Message: question.Message, Sensitive: question.Sensitive, Choices: question.Choices})
}

// askForSecret asks anew in each run, since the stored value may have been changed.
func (s *server) askForSecret(ctx context.Context, variable string) (string, error) {
	answer, err := s.input(ctx, inputParams{Message: "The secret " + variable, Sensitive: true, Secret: variable})
	if err != nil || answer == nil {
		return "", ctx.Err() // An editor's own error might quote the value.
	}
	s.secrets.Store(variable, *answer)
	return *answer, nil
}

// givenSecret returns what the editor last supplied for a variable, or "".
func (s *server) givenSecret(variable string) string {
	given, _ := s.secrets.Load(variable)
	text, _ := given.(string)
	return text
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
