package batch

import (
	"context"

	"github.com/flow-lsp/flow-lsp/exec"
)

// person puts the questions of all rows to one person, one at a time.
type person struct {
	turn chan struct{}
	// answers are the values of `prompt` variables, which hold for every row.
	answers map[string]string
}

func newPerson() *person {
	return &person{turn: make(chan struct{}, 1), answers: map[string]string{}}
}

// share has a row's request ask in turn, and say which row it asks about.
func (p *person) share(request *exec.Request, job Job) {
	if ask := request.Ask; ask != nil {
		request.Ask = func(ctx context.Context, message string) error {
			_, err := inTurn(ctx, p, func() (bool, error) { return true, ask(ctx, job.String()+": "+message) })
			return err
		}
	}
	if confirm := request.Confirm; confirm != nil {
		request.Confirm = func(ctx context.Context, message string) (exec.Decision, error) {
			return inTurn(ctx, p, func() (exec.Decision, error) { return confirm(ctx, job.String()+": "+message) })
		}
	}
	if input := request.Input; input != nil {
		request.Input = func(ctx context.Context, message string, sensitive bool) (string, error) {
			return inTurn(ctx, p, func() (_ string, err error) {
				answer, isKnown := p.answers[message]
				if !isKnown {
					if answer, err = input(ctx, message, sensitive); err == nil {
						p.answers[message] = answer
					}
				}
				return answer, err
			})
		}
	}
}

func inTurn[T any](ctx context.Context, p *person, ask func() (T, error)) (answer T, _ error) {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
		return ask()
	case <-ctx.Done():
		return answer, ctx.Err()
	}
}
